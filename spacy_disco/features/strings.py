"""Families that are easiest to state as strings, one pair at a time.

They are too slow for the shipped model, and serve the papers' systems.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import product

import numpy as np

from spacy_disco.clusters import hash_words
from spacy_disco.features.arguments import argument_facts
from spacy_disco.features.base import Features, family
from spacy_disco.features.view import View
from spacy_disco.parsing.pairs import Pairs

# From the word numbers of Arg1 and Arg2 to names, or to a value for each name.
Namer = Callable[[View, range, range], Iterable[str] | Mapping[str, float]]
EXTERNAL = ".external"


def string_family(name: str) -> Callable[[Namer], Namer]:
    """Registers `name`, and `name.external`, which reads the sentence around the arguments."""

    def register(namer: Namer) -> Namer:
        family(name)(lambda view, pairs: _features(name, namer, view, _internal(view, pairs)))
        family(name + EXTERNAL)(
            lambda view, pairs: _features(name + EXTERNAL, namer, view, _external(view, pairs))
        )
        return namer

    return register


def _internal(view: View, pairs: Pairs) -> Iterator[tuple[range, range]]:
    facts = argument_facts(view, pairs)
    table = np.array([facts[name] for name in ("first1", "after1", "first2", "after2")])
    return ((range(a, b), range(c, d)) for a, b, c, d in table.T.tolist())


def _external(view: View, pairs: Pairs) -> Iterator[tuple[range, range]]:
    sentences = view.text.sentences
    for start, *_, end in pairs.bounds.tolist():
        before, after = sentences[view.sentence[start]], sentences[view.sentence[end - 1]]
        yield range(before[0], start), range(end, after[1])


def _features(
    name: str, namer: Namer, view: View, arguments: Iterable[tuple[range, range]]
) -> Features:
    counts = [Counter(namer(view, arg1, arg2)) for arg1, arg2 in arguments]
    names = [f"{name}: {feature}" for row in counts for feature in row]
    rows = np.repeat(np.arange(len(counts)), [len(row) for row in counts])
    values = np.array([value for row in counts for value in row.values()], np.float32)
    return Features(rows, hash_words(names).view(np.int64), values, names.__getitem__)


def by_argument(first: Iterable[object], second: Iterable[object]) -> list[str]:
    return [*(f"Arg1 {value}" for value in first), *(f"Arg2 {value}" for value in second)]


def crossed(first: Iterable[object], second: Iterable[object]) -> list[str]:
    return [f"Arg1 {a}, Arg2 {b}" for a, b in product(first, second)]


def alone_and_crossed(first: Iterable[object], second: Iterable[object]) -> list[str]:
    first, second = list(first), list(second)
    return by_argument(first, second) + crossed(first, second)


def lemma(view: View, word: int) -> str:
    text = view.text
    return text.doc[text.tokens[word]].lemma_.lower() or text.norms[word]


def verbs(view: View, words: range) -> list[int]:
    tags, deps = view.text.tags, view.text.deps
    return [i for i in words if tags[i].startswith("VB") and not deps[i].startswith("aux")]
