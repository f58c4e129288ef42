"""The facts of a sense feature, in words that a user can read."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from spacy_disco.features.view import View

_ANCHORS = {
    "first": "first word of {}",
    "second": "second word of {}",
    "third": "third word of {}",
    "last": "last word of {}",
    "penult": "last word but one of {}",
    "before": "word before {}",
    "after": "word after {}",
    "head": "main word of {}",
    "parent": "word that governs {}",
    "subject": "subject of {}",
    "aux": "auxiliary of {}",
    "negation": "negation in {}",
    "marker": "subordinator of {}",
    "object": "complement in {}",
    "adverb": "adverb in {}",
    "conn": "connective",
    "preconn": "word before the connective",
    "postconn": "word after the connective",
    "connhead": "word that the connective attaches to",
    "previous": "first word of the sentence before",
}
_FLAGS = {
    "swapped": ("Arg1 comes first", "Arg2 comes first"),
    "across": ("within a sentence", "across sentences"),
    "negated1": ("Arg1 is not negated", "Arg1 is negated"),
    "negated2": ("Arg2 is not negated", "Arg2 is negated"),
    "same_first": ("the arguments start differently", "the arguments start alike"),
    "same_head": ("the main words differ", "the main words are the same"),
    "same_subject": ("the subjects are different words", "the subjects are the same word"),
    "reliable": ("the connective has other uses", "the connective has one use"),
}
_EDGES = ("is inside a sentence", "starts a sentence", "starts a paragraph")
_OTHERS = {
    "always": "how common the sense is",
    "distance": "the distance between the arguments",
    "attachment": "how the clauses attach",
    "length1": "the length of Arg1",
    "length2": "the length of Arg2",
    "position": "the place in the paragraph",
    "paragraphs": "paragraph breaks",
}


def describe_facts(
    view: View, names: Sequence[str], facts: Mapping[str, np.ndarray], row: int
) -> str:
    parts = (_describe(view, name, facts, row) for name in names)
    return ", ".join(dict.fromkeys(parts))


def _describe(view: View, name: str, facts: Mapping[str, np.ndarray], row: int) -> str:
    anchor, _, column = name.partition(".")
    value = int(facts[anchor][row])
    if name in _FLAGS:
        return _FLAGS[name][bool(value)]
    if name in ("phrase", "meaning", "kind"):
        start, end = facts["conn"][row], facts["postconn"][row]
        words = " ".join(view.text.words[start:end])
        return f"connective “{words}”" if value else "no connective"
    if not column:
        return _OTHERS.get(name, name)
    what = _ANCHORS.get(anchor.rstrip("12"), anchor).format(f"Arg{anchor[-1]}")
    if not 0 <= value < len(view):
        return f"no {what}"
    word = f"“{view.text.words[value]}”"
    if column in ("tag", "pos"):
        return f"{what} is tagged {view.text.tags[value]} ({word})"
    if column == "dep":
        return f"{what} is attached as {view.text.deps[value]} ({word})"
    if column == "vp":
        return "conjoined verb phrases" if view.column["vp"][value] & 15 else "no conjoined VPs"
    if column == "edge":
        return f"{what} {_EDGES[view.column['edge'][value]]}"
    return f"{what} is {word}" if column == "word" else f"{what} is a word like {word}"
