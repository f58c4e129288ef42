"""A table of argument pairs: the rows that models score for links and for senses."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from spacy_disco.parsing.connectives import Connective
from spacy_disco.parsing.text import Run

NONE = -1


class Pair(NamedTuple):
    """Two stretches of words in text order, connectives and punctuation included.

    When the right one interrupts the left one, the left goes on from `right_end` to `tail_end`.
    Otherwise those two are equal.
    """

    left_start: int
    left_end: int
    right_start: int
    right_end: int
    tail_end: int

    @property
    def left(self) -> list[Run]:
        tail = [(self.right_end, self.tail_end)] if self.tail_end > self.right_end else []
        return [(self.left_start, self.left_end), *tail]

    @property
    def right(self) -> list[Run]:
        return [(self.right_start, self.right_end)]


@dataclass
class Pairs:
    # One Pair a row.
    bounds: np.ndarray
    connectives: list[Connective]
    # For each row, the connective whose relation it is, or NONE.
    connective: np.ndarray
    # Senses only: whether Arg2 is the left stretch, and, for a row without a connective of its
    # own, one that joins the same two arguments.
    swapped: np.ndarray
    beside: np.ndarray
    # Links only: where clause units start, and the choice that each row is an option in.
    unit_starts: np.ndarray = field(default_factory=lambda: np.zeros(0, int))
    group: np.ndarray = field(default_factory=lambda: np.zeros(0, int))

    def __len__(self) -> int:
        return len(self.bounds)

    def __getitem__(self, rows: slice | np.ndarray) -> Pairs:
        """Some rows, with only the connectives and units that they need."""
        bounds, markers = self.bounds[rows], np.array([self.connective[rows], self.beside[rows]])
        used = np.unique(markers[markers != NONE])
        connective, beside = np.where(markers == NONE, NONE, np.searchsorted(used, markers))
        connectives = [self.connectives[i] for i in used]
        part = Pairs(bounds, connectives, connective, self.swapped[rows], beside)
        if len(self.group):
            first, last = np.searchsorted(self.unit_starts, [bounds.min(), bounds.max()])
            part.unit_starts = self.unit_starts[max(0, first - 1) : last + 2]
            part.group = self.group[rows]
        return part


class Reading(NamedTuple):
    """A pair whose sense is asked for."""

    pair: Pair
    swapped: bool = False
    connective: Connective | None = None
    beside: Connective | None = None


def pairs_to_label(readings: Sequence[Reading]) -> Pairs:
    connectives: list[Connective] = []
    rows = []
    for pair, swapped, own, beside in readings:
        number = len(connectives)
        if marker := own or beside:
            connectives.append(marker)
        rows.append((*pair, number if own else NONE, swapped, number if beside else NONE))
    table = np.array(rows, np.int64).reshape(-1, 8)
    return Pairs(table[:, :5], connectives, table[:, 5], table[:, 6], table[:, 7])


def enclosing_pair(
    arg1: list[Run], arg2: list[Run], marker: Connective | None, words: list[str]
) -> tuple[Pair, bool]:
    """Given arguments in the shape that the parser's own have, and whether Arg2 comes first."""
    if marker and not arg1[0][0] <= marker.anchor[0] < arg1[0][1]:
        arg2 = sorted([*arg2, marker.anchor])
    swapped = arg2[0][0] < arg1[0][0]
    left, right = (arg2, arg1) if swapped else (arg1, arg2)
    right_start, right_end = right[0][0], right[-1][1]
    left_end = max(min(end, right_start) for start, end in left if start <= right_start)
    tail_end = max(left[-1][1], right_end)

    def with_punctuation(end: int, limit: int) -> int:
        while end < limit and words[end] in ",;:.?!" and words[end - 1] not in ".?!":
            end += 1
        return end

    left_end = with_punctuation(max(left_end, left[0][0] + 1), right_start)
    # What stands between two neighbouring arguments, such as "and then", opens the right one.
    if 0 < right_start - left_end <= 2:
        right_start = left_end
    if tail_end == right_end:
        right_end = tail_end = with_punctuation(right_end, len(words))
    return Pair(left[0][0], left_end, right_start, right_end, tail_end), swapped
