"""The landmarks of Arg1 and Arg2, which the sense features share."""

from __future__ import annotations

import numpy as np

from spacy_disco.features.connectives import FIELDS, connective_table
from spacy_disco.features.view import NO_WORD, ROLES, View, bucket
from spacy_disco.parsing.pairs import Pairs


def argument_facts(view: View, pairs: Pairs) -> dict[str, np.ndarray]:
    """Anchors and values for each pair. A name that ends in 1 is about Arg1."""
    known, facts = view.cache.get("argument_facts", (None, {}))
    if known is pairs:
        return facts
    left_start, left_end, right_start, right_end, tail_end = pairs.bounds.T
    # An interrupted argument is represented by the longer of its halves.
    use_tail = tail_end - right_end > left_end - left_start
    left = np.where(use_tail, [right_end, tail_end], [left_start, left_end])
    right = np.array([right_start, right_end])
    starts, ends = np.where(pairs.swapped, [right, left], [left, right]).swapaxes(0, 1)
    marker = np.maximum(pairs.connective, pairs.beside)
    facts = dict(zip(FIELDS, connective_table(pairs.connectives)[:, marker], strict=True))

    heads = view.head_of(starts.T.ravel(), ends.T.ravel()).reshape(-1, 2).T
    dependents = view.dependents[:, heads]
    # A conjoined verb shares the subject and the auxiliary of the one before.
    shares = (dependents[0, 1] == NO_WORD) & (view.column["vp"][heads[1]] & 8 > 0)
    dependents[:2, 1] = np.where(shares, dependents[:2, 0], dependents[:2, 1])
    both = {
        "first": starts,
        "second": starts + 1,
        "third": starts + 2,
        "last": ends - 1,
        "penult": ends - 2,
        "before": starts - 1,
        "after": ends,
        "head": heads,
        "parent": view.heads[heads],
        "length": bucket(ends - starts),
        "negated": dependents[2] != NO_WORD,
        **dict(zip(ROLES, dependents, strict=True)),
    }
    for name, (first, second) in both.items():
        facts[name + "1"], facts[name + "2"] = first, second

    word, sentence = view.column["word"], view.sentence
    distance = sentence[right_start] - sentence[left_start]
    previous = view.sentence_starts[sentence[left_start] - 1]
    facts |= {
        "always": np.zeros_like(marker),
        "preconn": facts["conn"] - 1,
        "connhead": view.heads[facts["conn"]],
        "previous": previous,
        "swapped": pairs.swapped,
        "across": distance > 0,
        "distance": np.minimum(distance, 2),
        "attachment": (facts["parent2"] == heads[0]) + 2 * (facts["parent1"] == heads[1]),
        "same_first": word[starts[0]] == word[starts[1]],
        "same_head": word[heads[0]] == word[heads[1]],
        "same_subject": word[dependents[0, 0]] == word[dependents[0, 1]],
    }
    view.cache["argument_facts"] = pairs, facts
    return facts


def spread(starts: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Ranges laid end to end: for each entry, which range it is in, and its number."""
    rows = np.repeat(np.arange(len(starts)), counts)
    return rows, np.arange(len(rows)) + (starts + counts - np.cumsum(counts))[rows]


def argument_words(
    view: View, pairs: Pairs, side: int, among: np.ndarray, most: int
) -> tuple[np.ndarray, np.ndarray]:
    """Where Arg1's or Arg2's words begin in the sorted word numbers `among`, and how many."""
    facts = argument_facts(view, pairs)
    first, after = np.searchsorted(among, [facts[f"first{side}"], facts[f"after{side}"]])
    return first, np.minimum(after - first, most)
