"""Linear models over hashed features, applied with NumPy."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from spacy_disco.features.base import Features, get_family, multiplier
from spacy_disco.features.view import View
from spacy_disco.models.archive import Arrays
from spacy_disco.parsing.pairs import Pairs

# Weights are saved as whole multiples of 1 / STEPS, because small integers compress well.
STEPS = 64
_EXPLICIT_SALT = multiplier("explicit")


def extract(families: Sequence[str], view: View, rows: Any, by_type: bool) -> Features:
    """The features of several families, with 32-bit keys.

    With `by_type`, pairs that have a connective and pairs that have none share no feature.
    """
    parts = [get_family(name)(view, rows) for name in families]
    numbers, keys, values, _ = parts[0]
    if len(parts) > 1:
        numbers = np.concatenate([part.rows for part in parts])
        keys = np.concatenate([part.keys for part in parts])
        values = np.concatenate(
            [np.ones(len(part.keys)) if part.values is None else part.values for part in parts],
            dtype=np.float32,
        )
    if by_type:
        keys = keys + (_EXPLICIT_SALT * (rows.connective >= 0))[numbers]

    def describe(entry: int) -> str:
        for part in parts:
            if entry < len(part.keys):
                break
            entry -= len(part.keys)
        return part.describe(entry)

    return Features(numbers, (keys >> 32).astype(np.int32), values, describe)


def slot_count(features: int) -> int:
    return 1 << max(8, (6 * features).bit_length())


@dataclass
class Weights:
    """One question's weights. Row 0 is zero, and stands for every unknown feature."""

    families: list[str]
    # Sorted, from row 1 on.
    keys: np.ndarray
    # (features,) for a yes-or-no question, and (features, labels) for senses.
    table: np.ndarray

    @cached_property
    def _slots(self) -> tuple[np.ndarray, np.ndarray]:
        """A hash table with no probing: the few keys that lose their slot are searched for."""
        slots = np.zeros(slot_count(len(self.keys)), np.int32)
        wanted = self.keys[1:] & (len(slots) - 1)
        slots[wanted] = np.arange(1, len(self.keys))
        slots[wanted[slots[wanted] != np.arange(1, len(self.keys))]] = -1
        return slots, np.flatnonzero(np.append(False, slots[wanted] < 0))

    def find(self, keys: np.ndarray) -> np.ndarray:
        slots, crowded = self._slots
        found = slots.take(keys & (len(slots) - 1))
        shared = np.flatnonzero(found < 0)
        if len(shared):
            found[shared] = crowded[np.searchsorted(self._crowded_keys, keys[shared])]
        found *= self.keys.take(found) == keys
        return found

    @cached_property
    def _crowded_keys(self) -> np.ndarray:
        # Without the last, a search past the end lands on it.
        return self.keys[self._slots[1][:-1]]

    def features(self, view: View, rows: Any) -> Features:
        return extract(self.families, view, rows, by_type=self.table.ndim == 2)

    def score(self, view: View, rows: Any) -> np.ndarray:
        numbers, keys, values, _ = self.features(view, rows)
        found = self.find(keys)
        if self.table.ndim == 1:
            weights = self.table.take(found)
            return np.bincount(numbers, weights if values is None else weights * values, len(rows))
        known = np.flatnonzero(found)
        known = known[np.argsort(numbers[known].astype(np.int16), kind="stable")]
        weights = self.table.take(found[known], axis=0)
        factors = np.ones(len(known), np.float32) if values is None else values[known]
        edges = np.searchsorted(numbers[known], np.arange(len(rows) + 1)).tolist()
        return np.array([factors[a:b] @ weights[a:b] for a, b in pairwise(edges)])


class LinearScorer:
    kind = "linear"

    def __init__(self, weights: Mapping[str, Weights]) -> None:
        self.weights = dict(weights)

    def score(self, question: str, view: View, rows: Any) -> np.ndarray:
        return self.weights[question].score(view, rows)

    def evidence(self, view: View, pair: Pairs) -> Iterator[tuple[str, np.ndarray]]:
        """Each known feature of one pair in words, with what it adds to each label's logit."""
        weights = self.weights["senses"]
        _, keys, values, describe = weights.features(view, pair)
        found = weights.find(keys)
        for entry in np.flatnonzero(found).tolist():
            value = 1 if values is None else values[entry]
            yield describe(entry), weights.table[found[entry]] * value

    def save(self) -> tuple[dict[str, Any], Arrays]:
        arrays = {}
        for question, weights in self.weights.items():
            arrays[f"{question}.keys"] = np.diff(weights.keys, prepend=np.int32(0))
            arrays[f"{question}.table"] = np.round(weights.table * STEPS).astype(np.int16)
        return {"families": {q: w.families for q, w in self.weights.items()}}, arrays

    @classmethod
    def load(cls, settings: Mapping[str, Any], arrays: Arrays) -> LinearScorer:
        return cls(
            {
                question: Weights(
                    families,
                    np.cumsum(arrays[f"{question}.keys"], dtype=np.int32),
                    arrays[f"{question}.table"].astype(np.float32) / STEPS,
                )
                for question, families in settings["families"].items()
            }
        )
