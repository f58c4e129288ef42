"""Feature families as sparse matrices, and linear classifiers over some of their columns."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from spacy_disco.features.base import get_family
from spacy_disco.features.view import View
from spacy_disco.models.archive import Arrays
from spacy_disco.parsing.pairs import Pairs

# How a family's values reach a classifier.
WEIGHTINGS = ("binary", "tfidf", "raw")


class Block(NamedTuple):
    """One family on some pairs: a row for each pair, and a column for each key."""

    keys: np.ndarray
    matrix: sparse.csr_matrix
    # A column in words.
    describe: Callable[[int], str]

    def take(self, rows: np.ndarray) -> Block:
        return self._replace(matrix=self.matrix[rows])


def extract_block(family: str, texts: Sequence[tuple[View, Pairs]]) -> Block:
    parts = [get_family(family)(view, pairs) for view, pairs in texts]
    first_rows = np.cumsum([0, *(len(pairs) for _, pairs in texts)])
    first_entries = np.cumsum([0, *(len(part.keys) for part in parts)])
    rows = np.concatenate([p.rows + first for p, first in zip(parts, first_rows, strict=False)])
    values = np.concatenate([np.ones(len(p.keys)) if p.values is None else p.values for p in parts])
    keys, entries, columns = np.unique(
        np.concatenate([part.keys for part in parts]), return_index=True, return_inverse=True
    )

    def describe(column: int) -> str:
        part = int(np.searchsorted(first_entries, entries[column], "right")) - 1
        return parts[part].describe(int(entries[column] - first_entries[part]))

    shape = first_rows[-1], len(keys)
    return Block(keys, sparse.csr_matrix((values, (rows, columns)), shape, np.float64), describe)


class Columns(NamedTuple):
    """The features of one family that a classifier reads."""

    family: str
    weighting: str
    keys: np.ndarray
    # Inverse document frequencies, or ones.
    factors: np.ndarray

    def places_in(self, block: Block) -> tuple[np.ndarray, np.ndarray]:
        """The block's columns that are among these, and where."""
        _, theirs, ours = np.intersect1d(block.keys, self.keys, True, return_indices=True)
        return theirs, ours

    def __call__(self, block: Block) -> sparse.csr_matrix:
        theirs, ours = self.places_in(block)
        found = block.matrix[:, theirs]
        columns = ours[found.indices]
        values = np.ones(found.nnz) if self.weighting == "binary" else found.data
        if self.weighting == "tfidf":
            values = values * self.factors[columns]
            rows = np.repeat(np.arange(found.shape[0]), np.diff(found.indptr))
            values /= np.sqrt(np.bincount(rows, values**2))[rows]
        return sparse.csr_matrix((values, columns, found.indptr), (found.shape[0], len(self.keys)))


def side_by_side(columns: Sequence[Columns], blocks: Mapping[str, Block]) -> sparse.csr_matrix:
    return sparse.hstack([part(blocks[part.family]) for part in columns], "csr")


@dataclass(frozen=True)
class Classifier:
    columns: list[Columns]
    labels: list[str]
    # (features, labels) and (labels,).
    weights: np.ndarray
    bias: np.ndarray

    def margins(self, blocks: Mapping[str, Block]) -> np.ndarray:
        return side_by_side(self.columns, blocks) @ self.weights + self.bias

    def best(self, blocks: Mapping[str, Block]) -> list[str]:
        return [self.labels[i] for i in self.margins(blocks).argmax(axis=1)]

    def to_arrays(self) -> Arrays:
        return {
            "families": np.array([part[:2] for part in self.columns]),
            "ends": np.cumsum([len(part.keys) for part in self.columns]),
            "keys": np.concatenate([part.keys for part in self.columns]),
            "factors": np.concatenate([part.factors for part in self.columns]),
            "labels": np.array(self.labels),
            "weights": self.weights,
            "bias": self.bias,
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Classifier:
        keys, factors = (
            np.split(arrays[name], arrays["ends"][:-1]) for name in ("keys", "factors")
        )
        parts = zip(arrays["families"].tolist(), keys, factors, strict=True)
        columns = [Columns(family, weighting, k, f) for (family, weighting), k, f in parts]
        return cls(columns, arrays["labels"].tolist(), arrays["weights"], arrays["bias"])
