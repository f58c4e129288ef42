"""What a feature family is, and the register of their names."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, NamedTuple

import numpy as np

from spacy_disco.clusters import hash_string
from spacy_disco.features.view import View


class Features(NamedTuple):
    """Parallel arrays, with one entry for each feature of each row."""

    rows: np.ndarray
    # 64-bit hashes, of which a model keeps the upper half.
    keys: np.ndarray
    # None where every value is 1.
    values: np.ndarray | None
    # An entry in readable words.
    describe: Callable[[int], str]
    # Whether `rows` just counts through all the rows, again and again.
    is_grid: bool = False


# Takes the rows of one question: word numbers, connectives or Pairs.
Family = Callable[[View, Any], Features]

_FAMILIES: dict[str, Family] = {}


def family(name: str) -> Callable[[Family], Family]:
    def register(function: Family) -> Family:
        _FAMILIES[name] = function
        return function

    return register


def get_family(name: str) -> Family:
    """A family named `x` or `x.y` is defined in the module `features/x.py`."""
    module = name.partition(".")[0]
    if name not in _FAMILIES:
        modules = {found.name for found in iter_modules(import_module(__package__).__path__)}
        if module in modules:
            import_module(f"{__package__}.{module}")
    if name not in _FAMILIES:
        raise ValueError(f"There is no feature family named {name!r}.")
    return _FAMILIES[name]


def multiplier(name: str) -> np.int64:
    """An odd number to hash with. Sums and products of int64 arrays wrap around."""
    return np.uint64(hash_string(name) | 1).view(np.int64)
