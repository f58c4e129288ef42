"""Brown clusters: a bit path for each word, whose prefixes are coarser classes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from spacy.strings import hash_string  # type: ignore[attr-defined]


def hash_words(words: Iterable[str]) -> np.ndarray:
    return np.array(list(map(hash_string, words)), np.uint64)


@dataclass(frozen=True)
class Clusters:
    """Words are kept as 40-bit hashes, which load at once and hardly ever collide."""

    keys: np.ndarray
    # For each key, its row in `paths`. Row 0 is the empty path of an unknown word.
    classes: np.ndarray
    paths: np.ndarray

    @classmethod
    def from_paths(cls, path_of: Mapping[str, str]) -> Clusters:
        paths, classes = np.unique(["", *path_of.values()], return_inverse=True)
        keys = hash_words(path_of) >> np.uint64(24)
        order = np.argsort(keys)
        return cls(keys[order], classes[1:][order].astype(np.int32), paths)

    def lookup(self, forms: np.ndarray, norms: np.ndarray) -> np.ndarray:
        """The class of each hashed word as it is written or, failing that, of its norm."""
        keys = np.array([forms, norms], np.uint64) >> np.uint64(24)
        at = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        written, normal = self.classes[at] * (self.keys[at] == keys)
        return np.where(written, written, normal)

    def prefix_codes(self, bits: int | None) -> np.ndarray:
        """For each class, a number that stands for the first bits of its path; 0 if unknown."""
        if bits not in self._codes:
            codes = [
                int("1" + path.ljust(bits or 0, "0")[:bits][:62], 2) if path else 0
                for path in self.paths.tolist()
            ]
            self._codes[bits] = np.array(codes, np.int64)
        return self._codes[bits]

    @cached_property
    def _codes(self) -> dict[int | None, np.ndarray]:
        return {}

    def to_arrays(self) -> dict[str, np.ndarray]:
        # The steps between sorted keys compress much better than the keys.
        steps = np.diff(self.keys, prepend=np.uint64(0))
        return {"steps": steps, "classes": self.classes, "paths": self.paths}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Clusters:
        return cls(np.cumsum(arrays["steps"]), arrays["classes"], arrays["paths"])


def read_paths(path: str | Path) -> dict[str, str]:
    """Word -> bit path, from lines of `path word [count]`, gzipped if the name ends in .gz."""
    from smart_open import open as open_any

    path_of = {}
    try:
        with open_any(Path(path), encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                fields = line.split()
                if len(fields) == 1 or (fields and fields[0].strip("01")):
                    raise ValueError(
                        f"{path}, line {number}: expected a path of 0s and 1s and then a word, "
                        f"not {line.strip()!r}."
                    )
                if fields:
                    path_of[fields[1]] = fields[0]
    except UnicodeDecodeError as error:
        raise ValueError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    if not path_of:
        raise ValueError(f"{path} holds no Brown clusters.")
    return path_of
