"""Noun phrases and pronouns, with the extents that OntoNotes gives them."""

from __future__ import annotations

from spacy_disco.parsing.labels import NOUN_TAGS
from spacy_disco.parsing.text import Text

# Word numbers: start, exclusive end, head.
Mention = tuple[int, int, int]
# Mentions in text order.
Chain = list[Mention]

PRONOUN_TAGS = frozenset({"PRP", "PRP$"})
_INSIDE_A_PHRASE = frozenset({"compound", "nmod", "amod"})
_OUTSIDE = frozenset({"cc", "conj", "punct", "preconj", "intj", "parataxis", "dep", "advmod"})


def mention_heads(text: Text) -> list[int]:
    """Pronouns, head nouns, and names before a common noun: the "Leeds" of "the Leeds office"."""
    tags, deps, heads = text.tags, text.deps, text.heads
    return [
        i
        for i, tag in enumerate(tags)
        if tag in PRONOUN_TAGS
        or (tag in NOUN_TAGS and deps[i] not in _INSIDE_A_PHRASE)
        or (tag == "NNP" and tags[heads[i]] in ("NN", "NNS"))
    ]


def noun_phrase(text: Text, head: int) -> Mention:
    """The head's subtree, without conjuncts or loose words at its edges."""
    tags, deps, (lefts, rights) = text.tags, text.deps, text.edges
    start = last = head
    if tags[head] not in PRONOUN_TAGS:
        for child in text.children[head]:
            dep = deps[child]
            if child > head and dep in ("cc", "conj"):
                break
            if dep not in _OUTSIDE:
                start, last = min(start, lefts[child]), max(last, rights[child])
        while last > head and tags[last] in (",", ".", ":"):
            last -= 1
        if tags[last + 1 : last + 2] == ["-RRB-"] and "-LRB-" in tags[max(start, last - 20) : last]:
            last += 1
    return start, last + 1, head
