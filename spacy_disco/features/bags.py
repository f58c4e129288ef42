"""The words of each argument, in no order."""

from __future__ import annotations

import numpy as np

from spacy_disco.features.arguments import argument_facts, spread
from spacy_disco.features.base import Features, family, multiplier
from spacy_disco.features.view import COLUMNS, View
from spacy_disco.parsing.pairs import Pairs

MOST_WORDS = 40
_KINDS = ("word", "cluster", "tag")
_COLUMNS = [[COLUMNS.index(kind)] for kind in _KINDS]
_SALTS = np.array([[multiplier(f"bag {kind} {side}") for side in (1, 2)] for kind in _KINDS])


@family("bags")
def bag_features(view: View, pairs: Pairs) -> Features:
    facts = argument_facts(view, pairs)
    starts = np.concatenate([facts["first1"], facts["first2"]])
    counts = np.minimum(np.concatenate([facts["after1"], facts["after2"]]) - starts, MOST_WORDS)
    arguments, words = spread(starts, counts)
    sides, rows = np.divmod(arguments, len(pairs))
    keys = (view.table[_COLUMNS, words] + 1) * _SALTS[:, sides]
    # A long argument should not outweigh everything else.
    values = np.concatenate([1.5 * counts[arguments] ** -0.5] * len(_KINDS))

    def describe(entry: int) -> str:
        at = entry % len(words)
        return f"Arg{sides[at] + 1} contains “{view.text.words[words[at]]}”"

    return Features(np.concatenate([rows] * len(_KINDS)), keys.ravel(), values, describe)
