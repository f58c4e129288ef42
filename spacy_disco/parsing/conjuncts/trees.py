"""Sister verbs, read from a tree that is taken to be right."""

from __future__ import annotations

from spacy_disco.parsing.conjuncts.pairs import Link, conjunction_ending_at, has_subject
from spacy_disco.parsing.labels import VERB_TAGS
from spacy_disco.parsing.text import Text


def links_in_tree(text: Text) -> list[Link]:
    lefts, rights = text.edges
    links = []
    for right, dep in enumerate(text.deps):
        left = text.heads[right]
        if dep != "conj" or left > right:
            continue
        left_verb, right_verb = _verb_of(text, left), _verb_of(text, right)
        if left_verb is None or right_verb is None or has_subject(text, right_verb):
            continue
        if left_verb >= right:
            continue
        # The rest of a list hangs on this conjunct, and is no part of it.
        own = [i for i in text.children[right] if text.deps[i] not in ("cc", "conj", "punct")]
        start = max(left_verb + 1, min([right, *(lefts[i] for i in own)]))
        end = max([right, *(rights[i] for i in own)]) + 1
        last = start - 1
        while last > left_verb and text.deps[last] == "punct":
            last -= 1
        conjunction = conjunction_ending_at(text, last)
        if conjunction and conjunction[0] <= left_verb:
            conjunction = None
        links.append(Link(left_verb, right_verb, conjunction, (start, end)))
    return links


def _verb_of(text: Text, head: int) -> int | None:
    """The word itself, or the gerund under a preposition: "by asking and by listening"."""
    if text.tags[head] in VERB_TAGS:
        return head
    below = text.children[head] if text.tags[head] == "IN" else ()
    return next((i for i in below if text.deps[i] == "pcomp" and text.tags[i] == "VBG"), None)
