"""The syntax of the arguments (Pitler et al. 2009; Lin et al. 2009; Pyatkin & Webber 2017)."""

from __future__ import annotations

from statistics import mean

from spacy_disco.features.strings import alone_and_crossed, by_argument, string_family, verbs
from spacy_disco.features.view import View

_DEGREES = {"JJR": "has a comparative", "JJS": "has a superlative"}


@string_family("grammar.rules")
def production_rules(view: View, *arguments: range) -> list[str]:
    """A head's tag rewrites as the labels of its dependents, with * for the head itself."""
    text = view.text

    def rules(arg: range) -> set[str]:
        found = set()
        for head in arg:
            if below := [i for i in text.children[head] if i in arg and text.deps[i] != "punct"]:
                labels = ("*" if i == head else text.deps[i] for i in sorted([head, *below]))
                found.add(f"{text.tags[head]} → {' '.join(labels)}")
        return found

    first, second = map(rules, arguments)
    return by_argument(first, second) + [f"both {rule}" for rule in first & second]


@string_family("grammar.vp_length")
def verb_phrase_length(view: View, *arguments: range) -> list[str]:
    """The mean length of a verb with its auxiliaries and the verbs that it takes."""
    text = view.text

    def length(verb: int) -> int:
        return 1 + sum(text.deps[i] in ("aux", "auxpass", "xcomp") for i in text.children[verb])

    lengths = ([length(verb) for verb in verbs(view, arg)] or [0] for arg in arguments)
    return alone_and_crossed(*([f"has VPs of length {round(mean(own))}"] for own in lengths))


@string_family("grammar.modality")
def modality(view: View, *arguments: range) -> list[str]:
    text = view.text
    modals = [{text.norms[i] for i in arg if text.tags[i] == "MD"} for arg in arguments]
    presence = (["has a modal" if own else "has no modal"] for own in modals)
    return alone_and_crossed(*presence) + alone_and_crossed(*modals)


@string_family("grammar.degree")
def degree(view: View, *arguments: range) -> list[str]:
    tags = view.text.tags
    return by_argument(
        *({_DEGREES[tags[i]] for i in arg if tags[i] in _DEGREES} for arg in arguments)
    )
