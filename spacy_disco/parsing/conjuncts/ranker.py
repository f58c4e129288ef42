"""A network with one hidden layer, which scores rows of plain values."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import chain, cycle, repeat
from pathlib import Path

import numpy as np
import srsly

Row = tuple[Hashable, ...]
FORMAT = 1
_BATCH = 256


@dataclass(frozen=True)
class Ranker:
    # For each column, the row of `hidden` that stands for each value. Row 0 is any other value.
    values: list[dict[Hashable, int]]
    hidden: np.ndarray
    output: np.ndarray

    def numbers(self, rows: Sequence[Row]) -> np.ndarray:
        found = map(dict.get, cycle(self.values), chain.from_iterable(rows), repeat(0))
        return np.fromiter(found, np.intp).reshape(len(rows), len(self.values))

    def scores(self, rows: Sequence[Row]) -> list[float]:
        scores: list[float] = []
        for start in range(0, len(rows), _BATCH):
            sums = self.hidden[self.numbers(rows[start : start + _BATCH]).T].sum(axis=0)
            scores += (np.maximum(sums, 0) @ self.output).tolist()
        return scores

    def to_disk(self, stem: Path) -> None:
        values = [list(column.items()) for column in self.values]
        srsly.write_json(stem.with_suffix(".json"), {"format": FORMAT, "values": values}, indent=0)
        hidden = self.hidden.astype(np.float16)
        np.savez_compressed(stem.with_suffix(".npz"), hidden=hidden, output=self.output)

    @classmethod
    def from_disk(cls, stem: Path) -> Ranker:
        saved = srsly.read_json(stem.with_suffix(".json"))
        assert isinstance(saved, dict) and saved["format"] == FORMAT
        with np.load(stem.with_suffix(".npz")) as arrays:
            hidden, output = arrays["hidden"].astype(np.float32), arrays["output"]
        values = [
            {tuple(value) if isinstance(value, list) else value: row for value, row in column}
            for column in saved["values"]
        ]
        return cls(values, hidden, output)
