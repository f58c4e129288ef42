"""Linear models over hashed features, applied with NumPy."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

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
    numbers, keys, values, _, is_grid = parts[0]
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

    return Features(
        numbers, (keys >> 32).astype(np.int32), values, describe, is_grid and len(parts) == 1
    )


def slot_count(features: int) -> int:
    return 1 << max(8, (6 * features).bit_length())


class Hidden(NamedTuple):
    """One ReLU layer beside the linear weights, fed by the commoner features."""

    # For each feature, its row of `inward`; row 0 is zero.
    rows: np.ndarray
    # int8, in steps of 1 / STEPS.
    inward: np.ndarray
    outward: np.ndarray


@dataclass
class Weights:
    """One question's weights. Row 0 is zero, and stands for every unknown feature."""

    families: list[str]
    # Sorted, from row 1 on.
    keys: np.ndarray
    # (features,) for a yes-or-no question, and (features, labels) for senses.
    table: np.ndarray
    hidden: Hidden | None = None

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
        shared = (found < 0).nonzero()[0]
        if len(shared):
            found[shared] = crowded[self._crowded_keys.searchsorted(keys[shared])]
        found *= self.keys.take(found) == keys
        return found

    @cached_property
    def _crowded_keys(self) -> np.ndarray:
        # Without the last, a search past the end lands on it.
        return self.keys[self._slots[1][:-1]]

    def features(self, view: View, rows: Any) -> Features:
        return extract(self.families, view, rows, by_type=self.table.ndim == 2)

    def score(self, view: View, rows: Any) -> np.ndarray:
        features = self.features(view, rows)
        found = self.find(features.keys)
        logits = _sums(self.table, found, features, len(rows))
        if self.hidden:
            layer = _sums(self.hidden.inward, self.hidden.rows.take(found), features, len(rows))
            logits += np.maximum(layer, 0).astype(np.float32) @ self.hidden.outward / STEPS
        return logits


def _sums(table: np.ndarray, found: np.ndarray, features: Features, count: int) -> np.ndarray:
    """For each of `count` rows, the sum of its features' entries in a table."""
    numbers, _, values, _, is_grid = features
    if is_grid:
        wide = np.int16 if table.dtype == np.int8 else None
        return table.take(found.reshape(-1, count), axis=0).sum(axis=0, dtype=wide)
    if table.ndim == 1:
        return np.bincount(numbers, table.take(found) * (1 if values is None else values), count)
    known = np.flatnonzero(found)
    known = known[np.argsort(numbers[known].astype(np.int16), kind="stable")]
    weights = table.take(found[known], axis=0).astype(np.float32, copy=False)
    factors = np.ones(len(known), np.float32) if values is None else values[known]
    edges = np.searchsorted(numbers[known], np.arange(count + 1)).tolist()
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
        _, keys, values, describe, _ = weights.features(view, pair)
        found = weights.find(keys)
        scale = 1 if values is None else values[:, None]
        logits = weights.table[found] * scale
        if weights.hidden:
            # The layer has no bias, so among its active units it is exactly linear.
            inward = weights.hidden.inward[weights.hidden.rows[found]] * scale
            logits += (inward * (inward.sum(axis=0) > 0)) @ weights.hidden.outward / STEPS
        return ((describe(entry), logits[entry]) for entry in np.flatnonzero(found).tolist())

    def save(self) -> tuple[dict[str, Any], Arrays]:
        arrays = {}
        for question, weights in self.weights.items():
            arrays[f"{question}.keys"] = np.diff(weights.keys, prepend=np.int32(0))
            arrays[f"{question}.table"] = np.round(weights.table * STEPS).astype(np.int16)
            if weights.hidden:
                arrays[f"{question}.feeds"] = weights.hidden.rows > 0
                arrays[f"{question}.inward"] = weights.hidden.inward
                arrays[f"{question}.outward"] = weights.hidden.outward
        return {"families": {q: w.families for q, w in self.weights.items()}}, arrays

    @classmethod
    def load(cls, settings: Mapping[str, Any], arrays: Arrays) -> LinearScorer:
        weights = {}
        for question, families in settings["families"].items():
            keys = np.cumsum(arrays[f"{question}.keys"], dtype=np.int32)
            table = np.divide(arrays[f"{question}.table"], STEPS, dtype=np.float32)
            weights[question] = Weights(families, keys, table)
            if (feeds := arrays.get(f"{question}.feeds")) is not None:
                layers = (arrays[f"{question}.{name}"] for name in ("inward", "outward"))
                weights[question].hidden = Hidden(np.cumsum(feeds, dtype=np.int32) * feeds, *layers)
        return cls(weights)
