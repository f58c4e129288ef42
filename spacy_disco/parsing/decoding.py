"""The one way from a text to its relations, for every model.

words -> clause units -> connectives -> candidate pairs -> senses -> scores
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np

from spacy_disco.features.view import View
from spacy_disco.models.model import Model
from spacy_disco.parsing.arguments import arg2_is_left, argument
from spacy_disco.parsing.candidates import candidate_links
from spacy_disco.parsing.connectives import Connective, choose, opens_clause
from spacy_disco.parsing.labelling import label_chances, likeliest, relation_type
from spacy_disco.parsing.labels import VERB_TAGS
from spacy_disco.parsing.lexicon import Kind
from spacy_disco.parsing.pairs import Pair, Pairs, Reading, pairs_to_label
from spacy_disco.parsing.prose import prose_sentences
from spacy_disco.parsing.text import Run, Text
from spacy_disco.storage import Record, text_order

# A pair with no connective that is less likely than this is not worth labelling.
LEAST_LINK = 0.1
# Eight terms for each of three kinds of relation.
EVIDENCE = 24
SURE_CONNECTIVE, SURE_ALTLEX = 0.8, 0.9


class Links(NamedTuple):
    pairs: Pairs
    chances: np.ndarray
    # For each word, the chance that a unit starts at it.
    boundary: np.ndarray
    # For each pair, the chance that its connective is one.
    certainty: np.ndarray


@dataclass
class Proposals:
    """Every relation that the parser considers, with the evidence that its score is made from."""

    readings: list[Reading]
    # Each reading's label probabilities, given that it is a relation.
    chances: np.ndarray
    evidence: np.ndarray
    # By first word: sure connectives that open a clause, like "so", but tie it to something else.
    openers: dict[int, Run]


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * logits)


def group_softmax(logits: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each row's chance among the rows of its group and one more option, none, with logit 0."""
    odds = np.exp(np.minimum(logits, 50))
    return odds / (1 + np.bincount(groups, odds))[groups]


def inner_words(view: View) -> np.ndarray:
    """The words at which a unit may start, or not. A sentence always starts one."""
    return np.flatnonzero(view.column["edge"][: len(view)] == 0)


def find_connectives(model: Model, view: View) -> tuple[list[Connective], list[float]]:
    candidates = model.matcher(view.text)
    chances = sigmoid(model.score("connectives", view, candidates)).tolist()
    for i, candidate in enumerate(candidates):
        # GDTB labels few AltLexes, so a model cannot learn that "That is why" always is one.
        if candidate.entry.kind == Kind.ALTLEX and opens_clause(view.text, candidate):
            chances[i] = max(chances[i], SURE_ALTLEX * candidate.entry.reliable)
    chosen = choose(candidates, chances, model.decoding.connective_threshold)
    return [candidates[i] for i in chosen], [chances[i] for i in chosen]


def find_links(model: Model, view: View) -> Links:
    words = inner_words(view)
    boundary = np.ones(len(view) + 1)
    boundary[words] = sigmoid(model.score("units", view, words))
    connectives, certainty = find_connectives(model, view)
    is_start = boundary[:-1] >= model.decoding.unit_threshold
    for connective in connectives:
        # A conjunction opens its clause, perhaps after a modifier, as in "just because".
        start = connective.anchor[0]
        is_opener = connective.entry.kind < Kind.ADVERBIAL or (
            connective.entry.kind == Kind.ALTLEX and opens_clause(view.text, connective)
        )
        if is_opener and not is_start[max(0, start - 1)]:
            is_start[start] = True
    links = candidate_links(view.text, np.flatnonzero(is_start).tolist(), connectives)
    chances = group_softmax(model.score("links", view, links), links.group)
    return Links(links, chances, boundary, np.array([*certainty, 1.0])[links.connective])


def propose(model: Model, view: View) -> Proposals:
    links, chances, boundary, certainty = find_links(model, view)
    readings, rows = _readings(view, links, chances) if len(links) else ([], [])
    if not readings:
        return Proposals([], np.zeros((0, len(model.labels))), np.zeros((0, EVIDENCE)), {})

    pairs = pairs_to_label(readings)
    labels, related = label_chances(model, model.score("senses", view, pairs))
    own = certainty[rows]
    sure = boundary[pairs.bounds].prod(axis=1)
    logs = np.log(np.array([chances[rows], labels.max(axis=1), related, own, sure]) + 1e-4)
    across = view.sentence[pairs.bounds[:, 0]] < view.sentence[pairs.bounds[:, 2]]
    terms = np.vstack([logs, np.exp(logs[:3].sum(axis=0)), across, np.ones(len(rows))]).T
    # Explicit relations, Implicit ones beside them and the rest are each calibrated apart.
    kind = np.where(pairs.connective >= 0, 0, 1 + (pairs.beside >= 0))
    evidence = terms[:, None, :] * (kind[:, None] == np.arange(3))[:, :, None]
    sure_ones = (reading.connective for reading in compress(readings, own >= SURE_CONNECTIVE))
    openers = {
        marker.anchor[0]: marker.anchor
        for marker in sure_ones
        if marker and marker.entry.kind in (Kind.COORDINATOR, Kind.ADVERBIAL)
    }
    return Proposals(readings, labels, evidence.reshape(-1, EVIDENCE), openers)


def _readings(view: View, links: Pairs, chances: np.ndarray) -> tuple[list[Reading], list[int]]:
    """The best pair of each choice. Every pair is also read without its connective."""
    order = np.lexsort((-chances, links.group))
    best = order[np.concatenate([[True], links.group[1:] != links.group[:-1]])]
    best = best[(links.connective[best] >= 0) | (chances[best] >= LEAST_LINK)]
    prose = np.array(prose_sentences(view.text))
    best = best[prose[view.sentence[links.bounds[best, :3:2]]].all(axis=1)]
    readings, rows = [], []
    splits: set[int] = set()
    # Connectives come first, so that their pairs stand for the places where they meet.
    for row, bounds, number in zip(
        best.tolist(), links.bounds[best].tolist(), links.connective[best].tolist(), strict=True
    ):
        pair = Pair(*bounds)
        connective = links.connectives[number] if number >= 0 else None
        swapped = arg2_is_left(view.text, pair, connective)
        if connective:
            readings.append(Reading(pair, swapped, connective))
            rows.append(row)
        if pair.left_end == pair.right_start and pair.right_start not in splits:
            splits.add(pair.right_start)
            readings.append(Reading(pair, swapped, None, connective))
            rows.append(row)
    return readings, rows


def scores_of(model: Model, evidence: np.ndarray) -> np.ndarray:
    """Without a calibration, the score is the product of the first four chances."""
    if model.decoding.calibration is None:
        return np.minimum(1, np.exp(evidence @ np.tile([1, 1, 1, 1, 0, 0, 0, 0], 3)))
    return sigmoid(evidence @ model.decoding.calibration)


def records_of(
    model: Model, view: View, proposals: Proposals, scores: np.ndarray
) -> list[Record | None]:
    """A record for each proposal, or None where it scores too low or an argument has no word."""
    text = view.text
    kept = (scores >= model.decoding.least_score).tolist()
    markers: dict[Pair, list[Connective]] = {}
    for reading in proposals.readings:
        if reading.connective:
            markers.setdefault(reading.pair, []).append(reading.connective)
    records: list[Record | None] = [None] * len(kept)
    ranked = likeliest(model, proposals.chances)
    stated = {
        (reading.pair.right_start, senses[0][0])
        for reading, senses in compress(zip(proposals.readings, ranked, strict=True), kept)
        if reading.connective
    }
    for i, (pair, swapped, connective, _) in compress(enumerate(proposals.readings), kept):
        sense = ranked[i][0][0]
        if not connective and (pair.right_start, sense) in stated:
            continue
        # Linked relations have identical arguments, so each leaves out the others' connectives.
        own = {run for marker in markers.get(pair, ()) for run in marker.runs}
        leading = map(proposals.openers.get, (pair.left_start, pair.right_start))
        cuts = sorted(own.union(filter(None, leading)))
        left, right = (text.chars(argument(text, side, cuts)) for side in (pair.left, pair.right))
        if left and right:
            marker = text.chars(connective.runs) if connective else ()
            extents = (right, left, marker) if swapped else (left, right, marker)
            kind = relation_type(sense, connective)
            records[i] = extents, (kind, sense, round(float(scores[i]), 4), ranked[i], None)
    return records


def _is_fragment(text: Text) -> bool:
    """A heading or a "Yes, please": too short for two clauses, and common enough to skip."""
    is_short = len(text) < 3 or (len(text) < 6 and VERB_TAGS.isdisjoint(text.tags))
    return is_short and len(text.sentence_starts) < 2


def parse(model: Model, view: View) -> list[Record]:
    if _is_fragment(view.text):
        return []
    proposals = propose(model, view)
    if not proposals.readings:
        return []
    records = records_of(model, view, proposals, scores_of(model, proposals.evidence))
    return sorted(filter(None, records), key=text_order)
