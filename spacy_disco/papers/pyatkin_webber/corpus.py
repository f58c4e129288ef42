"""Conjoined VPs with the senses that a corpus gives them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from spacy_disco import senses
from spacy_disco.corpora import DOC_ID
from spacy_disco.features.view import View
from spacy_disco.models.paper import vp_pair
from spacy_disco.parsing.conjuncts import Conjuncts
from spacy_disco.parsing.pairs import Pair, Reading
from spacy_disco.parsing.text import Run
from spacy_disco.training.examples import gold_relations

CONJUNCTION_SENSE = "Expansion.Conjunction"
# What carries a sense.
CONJUNCTION, ADVERBIAL, ALTLEX, INFERENCE = "conjunction", "Adverbial", "AltLex", "Implicit"


class Sense(NamedTuple):
    label: str
    source: str
    # The conjunction or adverbial that the corpus marks for it.
    connective: str


class Answer(NamedTuple):
    senses: tuple[Sense, ...]
    conjunction: str
    # The same for one pair under any analysis of its text.
    key: tuple[object, int]

    @property
    def labels(self) -> frozenset[str]:
        return frozenset(sense.label for sense in self.senses)

    @property
    def explicit(self) -> list[str]:
        return [sense.label for sense in self.senses if sense.source == CONJUNCTION]

    @property
    def implicit(self) -> list[str]:
        """Adverbials and AltLex count here, so that one can be found beside a conjunction."""
        return [sense.label for sense in self.senses if sense.source != CONJUNCTION]


def labelled_vps(view: View, annotated_spans: bool = False) -> list[tuple[Reading, Answer]]:
    """The pairs that have a sense, with the extents of their VPs or of the corpus's arguments."""
    text, found = view.text, []
    relations = []
    for relation in gold_relations(text.doc):
        first, second = sorted(text.word_runs(relation[part]) for part in ("arg1", "arg2"))
        if first and relation.type not in senses.SENSELESS:
            relations.append((relation, first, second))
    for vps in view.conjuncts:
        own = [row for row in relations if _joins(vps, *row[1:])]
        if not own:
            continue
        _, first, second = own[0]
        pair = vp_pair(vps)
        if annotated_spans:
            start = min(pair.right_start, second[0][0])
            pair = Pair(first[0][0], min(first[-1][1], start), start, second[-1][1], second[-1][1])
        labels = []
        for relation, _, _ in own:
            marker = text.word_runs(relation["connective"])
            source = {senses.EXPLICIT: ADVERBIAL, senses.IMPLICIT: INFERENCE}.get(
                relation.type, ALTLEX
            )
            if source == ADVERBIAL and vps.conjunction and _holds(marker, vps.conjunction[0]):
                source = CONJUNCTION
            phrase = relation.connective.text.lower() if relation.connective else ""
            labels.append(Sense(relation.sense, source, phrase))
        conjunction = " ".join(text.norms[slice(*vps.conjunction)]) if vps.conjunction else ""
        key = text.doc.user_data.get(DOC_ID), text.starts[vps.right_head]
        found.append((Reading(pair), Answer(tuple(dict.fromkeys(labels)), conjunction, key)))
    return found


def _holds(runs: list[Run], word: int) -> bool:
    return any(start <= word < end for start, end in runs)


def _joins(vps: Conjuncts, first: list[Run], second: list[Run]) -> bool:
    meets = second[0][0] >= vps.left[1]
    return meets and _holds(first, vps.left_head) and _holds(second, vps.right_head)


def balanced(
    answers: Sequence[Answer], least_count: int, most_conjunctions: int
) -> dict[int, Answer]:
    """The pairs to use, by row: without rare senses, and with only so many plain Conjunctions."""
    counts = Counter(label for answer in answers for label in answer.labels)

    def common() -> Iterator[tuple[int, Answer]]:
        for row, answer in enumerate(answers):
            if own := tuple(s for s in answer.senses if counts[s.label] >= least_count):
                yield row, answer._replace(senses=own)

    kept = dict(common())
    if not kept:
        raise ValueError(
            f"No sense of conjoined VPs occurs {least_count} times. Lower least_count."
        )
    plain = [row for row, answer in kept.items() if answer.labels == {CONJUNCTION_SENSE}]
    dropped = set(np.random.default_rng(0).permutation(plain)[most_conjunctions:].tolist())
    return {row: answer for row, answer in kept.items() if row not in dropped}
