"""The coreference patterns of Rutherford & Xue (2014). Similar words share a cluster."""

from __future__ import annotations

from collections import Counter

import numpy as np

from spacy_disco.clusters import hash_string
from spacy_disco.features.arguments import argument_facts
from spacy_disco.features.base import Features, family
from spacy_disco.features.view import View, dep_mask
from spacy_disco.parsing.pairs import Pairs

_VERB_ARGUMENT = dep_mask("nsubj", "nsubjpass", "dobj", "dative", "attr")
_COUNTS = ("no", "one", "two", "three or more")
# Longer arguments are read only so far, which keeps the work for a pair bounded.
MOST_WORDS = 80


def chain_numbers(view: View) -> list[int]:
    """For each word, the chain of the mention that it heads, counted from 1; otherwise 0."""
    if "chain_numbers" not in view.cache:
        numbers = [0] * len(view.heads)
        for number, chain in enumerate(view.chains, 1):
            for _, _, head in chain:
                numbers[head] = number
        view.cache["chain_numbers"] = numbers
    return view.cache["chain_numbers"]


def _classes(view: View) -> tuple[list[int], list[tuple[int, int] | None]]:
    """Each word's cluster and, for a verb's argument, its entity or cluster with the verb's."""
    if "coreference" not in view.cache:
        chains, cluster = chain_numbers(view), view.column["cluster"].tolist()
        uses: list[tuple[int, int] | None] = [None] * len(view)
        for i in np.flatnonzero(_VERB_ARGUMENT[view.column["dep"]]).tolist():
            noun, verb = -chains[i] or cluster[i], cluster[view.text.heads[i]]
            uses[i] = (noun, verb) if noun and verb else None
        view.cache["coreference"] = cluster, uses
    return view.cache["coreference"]


@family("coreference")
def coreference_features(view: View, pairs: Pairs) -> Features:
    facts = argument_facts(view, pairs)
    chains, words = chain_numbers(view), view.text.words
    cluster, uses = _classes(view)
    names = ("first", "after", "subject", "head")
    table = np.array([facts[name + side] for side in "12" for name in names] + [facts["across"]])
    found: list[tuple[int, str, tuple[int, ...]]] = []
    for row in np.flatnonzero(pairs.connective < 0).tolist():
        start1, end1, subject1, verb1, start2, end2, subject2, verb2, across = table[
            :, row
        ].tolist()
        arg1 = slice(start1, min(end1, start1 + MOST_WORDS))
        arg2 = slice(start2, min(end2, start2 + MOST_WORDS))
        mentioned = Counter(filter(None, chains[arg1]))
        links = sum([mentioned[chain] for chain in chains[arg2] if chain in mentioned])
        place = "across sentences" if across else "in the sentence"
        found.append((row, f"{_COUNTS[min(links, 3)]} coreferent pair(s) of mentions {place}", ()))
        if not set(filter(None, uses[arg1])).isdisjoint(uses[arg2]):
            found.append((row, "similar nouns with similar verbs", ()))
        if subject1 >= 0 <= subject2:
            if subject1 == subject2:
                found.append((row, "shared subject “{}”", (subject1,)))
            elif chains[subject1] == chains[subject2] > 0:
                found.append((row, "coreferent subjects “{}” and “{}”", (subject1, subject2)))
            elif cluster[subject1] == cluster[subject2] > 0:
                found.append((row, "similar subjects “{}” and “{}”", (subject1, subject2)))
            else:
                found.append((row, "different subjects “{}” and “{}”", (subject1, subject2)))
        if cluster[verb1] == cluster[verb2] > 0:
            found.append((row, "similar main verbs “{}” and “{}”", (verb1, verb2)))

    def describe(entry: int) -> str:
        _, pattern, anchors = found[entry]
        return pattern.format(*(words[i] for i in anchors))

    keys = np.array([hash_string(pattern) for _, pattern, _ in found], np.uint64).view(np.int64)
    return Features(np.array([row for row, _, _ in found], int), keys, None, describe)
