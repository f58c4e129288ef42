"""From a pair of stretches to the arguments that users see."""

from __future__ import annotations

from spacy_disco.parsing.connectives import Connective
from spacy_disco.parsing.labels import FINITE_TAGS, SUBJECT_DEPS
from spacy_disco.parsing.pairs import Pair
from spacy_disco.parsing.text import Run, Text

_CLOSERS = {"(": ")", "[": "]", "{": "}", '"': '"', "'": "'"}
_OPENERS = {closer: opener for opener, closer in _CLOSERS.items()}
_KEPT_AT_START, _KEPT_AT_END = frozenset("$£€#@"), frozenset("?%")


def arg2_is_left(text: Text, pair: Pair, connective: Connective | None) -> bool:
    """Arg2 is the clause that holds the connective or, with none, the subordinate one."""
    if connective:
        return connective.anchor[0] < pair.left_end
    start, end = pair.left_start, pair.left_end
    if text.tags[start] not in ("TO", "VBG", "VBN") or text.norms[end - 1] in ".?!":
        return False
    for i in range(start, min(start + 3, end)):
        if text.deps[i] == "advcl" and pair.right_start <= text.heads[i] < pair.right_end:
            has_subject = any(text.deps[child] in SUBJECT_DEPS for child in text.children[i])
            return text.tags[i] not in FINITE_TAGS and not has_subject
    return False


def argument(text: Text, stretches: list[Run], connectives: list[Run]) -> list[Run]:
    """The stretches without their connectives, and without punctuation at any edge."""
    pieces = []
    for start, end in stretches:
        for cut_start, cut_end in connectives:
            if start <= cut_start < end:
                pieces.append((start, cut_start))
                start = min(cut_end, end)
        pieces.append((start, end))
    trimmed = (_trim(text, start, end) for start, end in pieces)
    return [(start, end) for start, end in trimmed if start < end]


def _trim(text: Text, start: int, end: int) -> Run:
    norms = text.norms
    first, last = start, end
    while first < last and not _is_word(norms[first]):
        first += 1
    while first < last and not _is_word(norms[last - 1]):
        last -= 1
    if first == last:
        return first, last
    # A bracket or quotation mark stays only if its partner lies among the words.
    inside = norms[first:last]
    while first > start and (
        norms[first - 1] in _KEPT_AT_START or _lacks(inside, norms[first - 1], _CLOSERS)
    ):
        first -= 1
        inside.append(norms[first])
    while last < end and (norms[last] in _KEPT_AT_END or _lacks(inside, norms[last], _OPENERS)):
        inside.append(norms[last])
        last += 1
    return first, last


def _is_word(norm: str) -> bool:
    return norm.isalnum() or any(map(str.isalnum, norm))


def _lacks(inside: list[str], mark: str, partners: dict[str, str]) -> bool:
    if mark in "*_`":
        return mark in inside
    partner = partners.get(mark)
    if partner == mark:
        return inside.count(mark) % 2 == 1
    return partner is not None and inside.count(partner) > inside.count(mark)
