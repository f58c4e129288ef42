"""Precision, recall and F1 of predicted relations against gold ones.

Extents are compared as sets of words, a word being a run of letters or digits, so neither
punctuation nor the tokenizer moves a score. NoRel does not count, nor do the words of gold
Explicit connectives inside an argument.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import maximum_bipartite_matching
from spacy.scorer import PRFScore
from spacy.tokens import Doc

from spacy_disco import senses
from spacy_disco.components.extensions import RELATIONS, get_relations
from spacy_disco.corpora import GENRE
from spacy_disco.extents import Ranges
from spacy_disco.relations import Relation

Words = frozenset[int]
THRESHOLDS = (0.0, 0.3, 0.5, 0.7)


class Item(NamedTuple):
    type: str
    sense: str
    connective: Words
    arg1: Words
    arg2: Words
    score: float

    @property
    def level2(self) -> str:
        return senses.sense_at(self.sense, 2)


class Gold:
    """A gold Doc's relations, and the way to put others on the same footing."""

    def __init__(self, doc: Doc, attr: str = RELATIONS) -> None:
        self._starts = [word.start() for word in re.finditer(r"[^\W_]+", doc.text)]
        self.relations = [r for r in get_relations(doc, attr) or () if r.type != senses.NOREL]
        explicit = (r["connective"] for r in self.relations if r.type == senses.EXPLICIT)
        self._ignored = self._words(tuple(pair for ranges in explicit for pair in ranges))
        self.items = self.distinct(self.relations)

    def _words(self, ranges: Ranges) -> Words:
        bounds = ((bisect_left(self._starts, a), bisect_left(self._starts, b)) for a, b in ranges)
        return frozenset(word for start, end in bounds for word in range(start, end))

    def content(self, argument: Ranges) -> Words:
        return self._words(argument) - self._ignored

    def item(self, relation: Relation) -> Item:
        connective = self._words(relation["connective"] if relation.type == senses.EXPLICIT else ())
        arg1, arg2 = (self.content(relation[arg]) for arg in ("arg1", "arg2"))
        kind = relation.type.removesuffix("C")
        return Item(kind, relation.sense, connective, arg1, arg2, relation.score)

    def distinct(self, relations: Iterable[Relation]) -> list[Item]:
        return list(dict.fromkeys(self.item(r) for r in relations if r.type != senses.NOREL))


def _overlap(a: Words, b: Words) -> float:
    return 2 * len(a & b) / max(1, len(a) + len(b))


def same_arguments(gold: Item, found: Item, least: float = 1) -> bool:
    return min(_overlap(gold.arg1, found.arg1), _overlap(gold.arg2, found.arg2)) >= least


def same_relation(gold: Item, found: Item, least: float = 1) -> bool:
    return same_arguments(gold, found, least) and gold.level2.lower() == found.level2.lower()


def nearly_same(gold: Item, found: Item) -> bool:
    return same_relation(gold, found, 0.7)


def identical(gold: Item, found: Item) -> bool:
    same_label = (gold.type, gold.sense.lower()) == (found.type, found.sense.lower())
    return same_label and same_arguments(gold, found)


MEASURES: dict[str, Callable[[Item, Item], bool]] = {
    "arguments": same_arguments,
    "parse": same_relation,
    "parse_overlap": nearly_same,
    "parse_strict": identical,
}


def match(
    gold: Sequence[Item], found: Sequence[Item], same: Callable[[Item, Item], bool]
) -> np.ndarray:
    """For each found item, its gold item in a largest one-to-one matching, or -1."""
    by_word = defaultdict(list)
    for number, item in enumerate(gold):
        for word in item.arg2:
            by_word[word].append(number)
    edges = [
        (row, column)
        for row, item in enumerate(found)
        for column in {number for word in item.arg2 for number in by_word[word]}
        if same(gold[column], item)
    ]
    if not edges:
        return np.full(len(found), -1)
    graph = csr_matrix((np.ones(len(edges)), np.array(edges).T), (len(found), len(gold)))
    return maximum_bipartite_matching(graph, perm_type="column")


def _count(tally: PRFScore, right: int, gold: int, found: int) -> None:
    tally.tp += right
    tally.fn += gold - right
    tally.fp += found - right


def _prf(tally: PRFScore) -> dict[str, Any]:
    support = tally.tp + tally.fn
    scores = {"p": tally.precision, "r": tally.recall, "f": tally.fscore}
    return (scores if len(tally) else dict.fromkeys(scores)) | {"n": support}


def score_docs(
    gold_docs: Iterable[Doc], predicted_docs: Iterable[Doc], attr: str = RELATIONS
) -> dict[str, Any]:
    """Shares from 0 to 1, or None where there is nothing to score. `attr` holds the predictions."""
    totals = {name: PRFScore() for name in ("connective", *MEASURES)}
    parts: dict[str, dict[str, PRFScore]] = {
        name: defaultdict(PRFScore) for name in ("type", "sense", "genre")
    }
    judged: list[tuple[Item, bool]] = []
    for gold_doc, doc in zip(gold_docs, predicted_docs, strict=True):
        if gold_doc.text != doc.text:
            raise ValueError(f"The two texts differ: {gold_doc[:8].text!r}, {doc[:8].text!r}.")
        gold = Gold(gold_doc)
        wanted, found = gold.items, gold.distinct(get_relations(doc, attr) or ())
        marked = [{item.connective for item in side if item.connective} for side in (wanted, found)]
        _count(totals["connective"], len(marked[0] & marked[1]), *map(len, marked))
        right = {name: match(wanted, found, same) >= 0 for name, same in MEASURES.items()}
        for name, matched in right.items():
            _count(totals[name], int(matched.sum()), len(wanted), len(found))
        judged += zip(found, right["parse_overlap"].tolist(), strict=True)
        if genre := gold_doc.user_data.get(GENRE):
            _count(parts["genre"][genre], int(right["parse"].sum()), len(wanted), len(found))
        for part, field in (("type", "type"), ("sense", "level2")):
            for label in {getattr(item, field) for item in (*wanted, *found)}:
                sides = [
                    [i for i in side if getattr(i, field) == label] for side in (wanted, found)
                ]
                hits = int((match(sides[0], sides[1], same_relation) >= 0).sum())
                _count(parts[part][label], hits, *map(len, sides))
    scores = {f"{name}_{k}": _prf(tally)[k] for name, tally in totals.items() for k in "prf"}
    for part, tallies in parts.items():
        scores[f"parse_per_{part}"] = {label: _prf(tallies[label]) for label in sorted(tallies)}
    return scores | {
        "score_error": _calibration_error(judged),
        "precision_at_score": _precision_at_score(judged),
    }


def _calibration_error(judged: list[tuple[Item, bool]]) -> float | None:
    """Expected calibration error over ten bins."""
    gaps = np.zeros(10)
    for item, right in judged:
        gaps[min(9, int(10 * item.score))] += item.score - right
    return float(np.abs(gaps).sum()) / len(judged) if judged else None


def _precision_at_score(judged: list[tuple[Item, bool]]) -> dict[str, dict[str, Any]]:
    """For each sense and threshold, the share that is nearly right, and of how many."""
    table: dict[str, dict[str, Any]] = {}
    for label in (*sorted({item.level2 for item, _ in judged}), "all"):
        own = [(item.score, right) for item, right in judged if label in (item.level2, "all")]
        kept = {str(t): [right for score, right in own if score >= t] for t in THRESHOLDS}
        table[label] = {
            threshold: {"p": float(np.mean(rights)) if rights else None, "n": len(rights)}
            for threshold, rights in kept.items()
        }
    return table
