"""Brown cluster pairs (Rutherford & Xue 2014): each cluster in Arg1 with each cluster in Arg2."""

from __future__ import annotations

import numpy as np

from spacy_disco.features.arguments import argument_words, spread
from spacy_disco.features.base import Features, family, multiplier
from spacy_disco.features.view import View, tag_mask
from spacy_disco.parsing.labels import NOUN_TAGS, VERB_TAGS
from spacy_disco.parsing.pairs import Pairs

CONTENT = tag_mask(*NOUN_TAGS, *VERB_TAGS, "JJ", "JJR", "JJS", "RB", "RBR", "RBS", "CD")
_LEFT, _RIGHT = multiplier("brown 1"), multiplier("brown 2")


def cluster_pairs(
    view: View, pairs: Pairs, *, bits: int | None, content_only: bool, most: int
) -> Features:
    """The product of the first `most` clustered words of each argument, for Implicit rows."""
    if ("brown", content_only) not in view.cache:
        usable = CONTENT[view.column["tag"][: len(view)]] if content_only else True
        view.cache["brown", content_only] = np.flatnonzero((view.classes > 0) & usable)
    among = view.cache["brown", content_only]
    first1, count1 = argument_words(view, pairs, 1, among, most)
    first2, count2 = argument_words(view, pairs, 2, among, most)
    counts = count1 * count2 * (pairs.connective < 0)
    rows, number = spread(np.zeros_like(counts), counts)
    nth1, nth2 = np.divmod(number, count2[rows])
    words1, words2 = among[first1[rows] + nth1], among[first2[rows] + nth2]
    codes = view.clusters.prefix_codes(bits)
    keys = codes[view.classes[words1]] * _LEFT + codes[view.classes[words2]] * _RIGHT

    def describe(entry: int) -> str:
        first, second = view.text.words[words1[entry]], view.text.words[words2[entry]]
        return f"Brown cluster pair “{first}” (Arg1) and “{second}” (Arg2)"

    return Features(rows, keys, counts[rows] ** -0.5, describe)


@family("brown")
def brown_features(view: View, pairs: Pairs) -> Features:
    return cluster_pairs(view, pairs, bits=8, content_only=True, most=8)
