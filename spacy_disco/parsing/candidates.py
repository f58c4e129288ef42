"""The pairs of arguments that a model may choose from.

There is one choice to make for each connective, and one for each place where two units meet.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from functools import lru_cache

import numpy as np

from spacy_disco.parsing.connectives import Connective
from spacy_disco.parsing.lexicon import Kind
from spacy_disco.parsing.pairs import NONE, Pairs
from spacy_disco.parsing.text import Text

# In units. These bounds keep the work linear, however long a sentence is.
LONGEST = 5
LONGEST_TO_SENTENCE_EDGE = 9
# In sentences.
FURTHEST_ARG1 = 3
LONGEST_ANSWER = 3

Shape = tuple[int, int, int, int, int]


def _lengths(room: int, longest: int = LONGEST) -> list[int]:
    to_edge = [room] if longest < room <= LONGEST_TO_SENTENCE_EDGE else []
    return [*range(1, min(room, longest) + 1), *to_edge]


def _touching(before: int, after: int, split: int = 0) -> list[Shape]:
    lefts, rights = _lengths(before + split), _lengths(after - split)
    return [(split - a, split, split, split + b, split + b) for a in lefts for b in rights]


@lru_cache(maxsize=2048)
def _shapes(kind: int, before: int, after: int) -> np.ndarray:
    """Pairs inside a sentence, counted from a unit that has so many before it and from it on."""
    shapes = _touching(before, after)
    if kind in (Kind.ADVERBIAL, Kind.ALTLEX):
        # An adverbial can stand deep in its argument: "and he said | it was also late".
        shapes += [shape for shape in _touching(before, after, -1) if shape[3] > 0]
    elif kind in (Kind.SUBORDINATOR, Kind.PREPOSITION):
        for length in range(1, min(after - 1, 4) + 1):
            rest = _lengths(after - length, 4)
            shapes += [(0, length, length, length + b, length + b) for b in rest]
            if length <= 3:
                shapes += [
                    (-a, 0, 0, length, length + b) for a in _lengths(before, 2) for b in rest
                ]
    if kind and before > 1:
        # Arg1 with a relative clause or an aside between it and Arg2.
        shapes += [
            (-1 - a, -1, 0, b, b) for a in _lengths(before - 1, 1) for b in _lengths(after, 2)
        ]
    return np.array(shapes, np.int64).reshape(-1, 5)


def candidate_links(text: Text, unit_starts: list[int], connectives: list[Connective]) -> Pairs:
    """Every sentence must start a unit."""
    count = len(unit_starts)
    sentences = [bisect_left(unit_starts, start) for start in text.sentence_starts] + [count]
    paragraph_ends = [*text.paragraph_starts[1:], len(text)]
    room = LONGEST_TO_SENTENCE_EDGE + 2
    blocks: list[np.ndarray] = []
    # For each block: the unit that it is counted from, its connective and its group.
    labels: list[tuple[int, int, int]] = []
    across: list[tuple[int, ...]] = []

    def add_inside(unit: int, sentence: int, kind: int, connective: int, group: int) -> None:
        before, after = unit - sentences[sentence], sentences[sentence + 1] - unit
        blocks.append(_shapes(kind, min(before, room), min(after, room)))
        labels.append((unit, connective, group))

    def add_across(left: int, right: int, end: int, connective: int, group: int) -> None:
        across.append((*sentences[left : left + 2], sentences[right], end, end, connective, group))

    for number, connective in enumerate(connectives):
        unit = bisect_right(unit_starts, connective.anchor[0]) - 1
        sentence = bisect_right(sentences, unit) - 1
        kind = connective.entry.kind
        add_inside(unit, sentence, kind, number, number)
        if kind >= Kind.ADVERBIAL or unit <= sentences[sentence] + 1:
            for left in range(max(0, sentence - FURTHEST_ARG1), sentence):
                add_across(left, sentence, sentences[sentence + 1], number, number)

    for sentence, first in enumerate(sentences[:-1]):
        for unit in range(first + 1, sentences[sentence + 1]):
            add_inside(unit, sentence, 0, NONE, len(connectives) + unit)
        if not sentence:
            continue
        ends = {sentences[sentence + 1]}
        start = unit_starts[first]
        if "?" in text.norms[max(0, start - 2) : start]:
            paragraph_end = paragraph_ends[bisect_right(paragraph_ends, start)]
            last = bisect_left(unit_starts, paragraph_end)
            ends |= {
                min(end, last) for end in sentences[sentence + 1 : sentence + 1 + LONGEST_ANSWER]
            }
            ends |= {last} if last - first <= 4 * LONGEST_TO_SENTENCE_EDGE else set()
        for end in sorted(ends):
            add_across(sentence - 1, sentence, end, NONE, len(connectives) + first)

    table = np.array(across, np.int64).reshape(-1, 7)
    if blocks:
        repeated = np.repeat(np.array(labels), [len(block) for block in blocks], axis=0)
        inside = np.hstack([np.concatenate(blocks) + repeated[:, :1], repeated[:, 1:]])
        table = np.concatenate([inside, table])
    table = table[np.argsort(table[:, 6], kind="stable")]
    edges = np.array([*unit_starts, len(text)])
    unused = np.full(len(table), NONE)
    return Pairs(edges[table[:, :5]], connectives, table[:, 5], unused, unused, edges, table[:, 6])
