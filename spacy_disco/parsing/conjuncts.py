"""Neighbouring sister verb phrases."""

from __future__ import annotations

from typing import NamedTuple

from spacy_disco.parsing.labels import SUBJECT_DEPS, VERB_TAGS
from spacy_disco.parsing.text import Run, Text


class Conjuncts(NamedTuple):
    """Two bare VPs, in word numbers."""

    left: Run
    right: Run
    conjunction: Run | None
    left_head: int
    right_head: int


def find_conjuncts(text: Text) -> list[Conjuncts]:
    """Every pair, in the order of the right conjuncts."""
    found = []
    for right, dep in enumerate(text.deps):
        left = text.heads[right]
        if dep != "conj" or left > right or not {text.tags[left], text.tags[right]} <= VERB_TAGS:
            continue
        if any(text.deps[child] in SUBJECT_DEPS for child in text.children[right]):
            continue
        start, end = max(left + 1, text.edges[0][right]), text.edges[1][right] + 1
        conjunction = (start - 1, start) if text.deps[start - 1] == "cc" else None
        left_end = conjunction[0] if conjunction else start
        found.append(Conjuncts((left, left_end), (start, end), conjunction, left, right))
    return found
