"""Senses for arguments that the caller gives."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from spacy_disco import senses
from spacy_disco.extents import Extent, overlap
from spacy_disco.features.view import View
from spacy_disco.models.model import NEVER, Model
from spacy_disco.parsing.arguments import argument
from spacy_disco.parsing.connectives import Connective
from spacy_disco.parsing.decoding import find_connectives
from spacy_disco.parsing.labelling import label_chances, likeliest, relation_type
from spacy_disco.parsing.lexicon import Kind
from spacy_disco.parsing.pairs import Reading, enclosing_pair, pairs_to_label
from spacy_disco.parsing.text import Run, Text
from spacy_disco.relations import Relation

_MARKED_TYPES = (senses.EXPLICIT, senses.ALTLEX, "AltLexC")
# How far into its argument an adverbial connective is looked for, in words.
ADVERBIAL_REACH = 12


class Request(NamedTuple):
    arg1: Extent
    arg2: Extent
    connective: Extent | None
    type: str | None

    @classmethod
    def of(cls, pair: Sequence[Any]) -> Request:
        if not isinstance(pair, (tuple, list)) or not 2 <= len(pair) <= 4:
            raise ValueError(
                "classify takes a list of (arg1, arg2), (arg1, arg2, connective) or "
                "(arg1, arg2, connective, type), where each extent is a Span or a list of Spans."
            )
        (arg1, arg2), (marker, kind) = pair[:2], (*pair[2:], None, None)[:2]
        request = cls(
            Extent.of(arg1),
            Extent.of(arg2),
            Extent.of(marker) if marker else None,
            senses.canonical_type(kind) if kind else None,
        )
        if any(extent.doc is not request.arg1.doc for extent in request[1:3] if extent):
            raise ValueError("A pair's arguments and connective must come from one Doc.")
        return request


def _runs(text: Text, extent: Extent) -> list[Run]:
    """An extent of nothing but line markup stands for the word next to it."""
    nearest = min(bisect_left(text.starts, extent.start_char), len(text) - 1)
    return text.word_runs(extent.ranges) or [(nearest, nearest + 1)]


class _Finder:
    """The connectives of a text, found only if some request needs them."""

    def __init__(self, model: Model, view: View) -> None:
        self.model, self.view = model, view

    def _near(self, start: int, end: int) -> list[Connective]:
        if (self.model.matcher, "found") not in self.view.cache:
            found = find_connectives(self.model, self.view)[0]
            self.view.cache[self.model.matcher, "found"] = {c.anchor[0]: c for c in found}
        by_start = self.view.cache[self.model.matcher, "found"]
        return [by_start[i] for i in range(start, end) if i in by_start]

    def between(self, arg1: list[Run], arg2: list[Run]) -> Connective | None:
        """The connective that opens Arg2, or else an adverbial early in it."""
        start, end = arg2[0][0], arg2[-1][1]
        earliest = max([start - 4, *(b for _, b in arg1 if b <= start)])
        text, sentence = self.view.text, self.view.sentence
        opening = next((i for i in range(start, end) if text.words[i][:1].isalnum()), start)
        for connective in self._near(earliest, min(end, start + ADVERBIAL_REACH)):
            first, kind = connective.anchor[0], connective.entry.kind
            if sentence[first] != sentence[start] or any(a <= first < b for a, b in arg1):
                continue
            # In "A. Because B, C", the subordinator joins B to C, not A to them both.
            is_own = text.edges[0][text.heads[first]] <= opening and not (
                kind in (Kind.SUBORDINATOR, Kind.PREPOSITION)
                and sentence[arg1[0][0]] < sentence[start]
                and text.deps[text.heads[first]] == "advcl"
            )
            if is_own if first <= opening else kind >= Kind.ADVERBIAL:
                return connective
        return None


def reading_of(model: Model, view: View, request: Request) -> Reading:
    text = view.text
    arg1, arg2 = _runs(text, request.arg1), _runs(text, request.arg2)
    marker = None
    if request.connective:
        marker = model.matcher.given(text, _runs(text, request.connective))
    elif request.type is None or request.type in _MARKED_TYPES:
        marker = _Finder(model, view).between(arg1, arg2)
    pair, swapped = enclosing_pair(arg1, arg2, marker, text.norms)
    opener = model.matcher.given(text, [(pair.right_start, pair.right_start + 1)])
    if opener.entry.kind == Kind.COORDINATOR and not view.column["edge"][pair.right_start]:
        marker = marker or (None if swapped else opener)
    if request.type in (None, *_MARKED_TYPES):
        return Reading(pair, swapped, marker)
    return Reading(pair, swapped, None, marker)


def classify(model: Model, view: View, requests: Sequence[Request]) -> list[Relation]:
    """All requests are about the view's Doc."""
    text = view.text
    readings = [reading_of(model, view, request) for request in requests]
    logits = model.score("senses", view, pairs_to_label(readings))
    senseless = np.isin(model.labels, senses.SENSELESS)
    typed = np.array([request.type is not None for request in requests])
    logits[np.ix_(typed, senseless)] = 2 * NEVER
    chances, related = label_chances(model, logits)
    relations = []
    for request, reading, ranked, chance in zip(
        requests, readings, likeliest(model, chances), related.tolist(), strict=True
    ):
        if request.type in senses.SENSELESS:
            ranked, chance = ((request.type, 1.0),), 1.0
        elif chance < 0.5:
            # NoRel has to beat all the senses together, not just the likeliest.
            ranked, chance = ((senses.NOREL, round(1 - chance, 4)),), 1.0
        sense, chance = ranked[0][0], round(chance * ranked[0][1], 4)
        kind = request.type or relation_type(sense, reading.connective)
        extents = [request.arg1.ranges, request.arg2.ranges]
        marker = request.connective.ranges if request.connective else ()
        if reading.connective and not marker:
            marker = text.chars(reading.connective.runs)
        for i, extent in enumerate((request.arg1, request.arg2)):
            if kind == senses.EXPLICIT and reading.connective and overlap(marker, extents[i]):
                words = argument(text, _runs(text, extent), list(reading.connective.runs))
                extents[i] = text.chars(words) or extents[i]
        record = (*extents, marker), (kind, sense, chance, ranked, None)
        relations.append(Relation.from_record(text.doc, record))
    return relations
