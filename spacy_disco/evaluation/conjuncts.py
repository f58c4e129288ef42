"""Conjoined VPs against those of gold trees."""

from __future__ import annotations

from collections.abc import Iterable

from spacy.scorer import PRFScore

from spacy_disco.parsing.conjuncts import Conjuncts
from spacy_disco.parsing.text import Run, Text

# The least word F1 between a right VP and the gold one.
LEAST_OVERLAP = 0.5


def _words(text: Text, run: Run) -> set[int]:
    """As character offsets, which mean the same under any tokenization. Punctuation has none."""
    return {text.starts[i] for i in range(*run) if any(map(str.isalnum, text.words[i]))}


def _head(gold: Text, word: int) -> int:
    """Where the treebank's own head starts: in "is old" that is not the copula."""
    token = gold.doc[gold.tokens[word]]
    return (token.head if token.dep_ == "cop" else token).idx


def score_conjuncts(
    texts: Iterable[tuple[Text, list[Conjuncts], Text, list[Conjuncts]]],
) -> PRFScore:
    """From each parsed text with its pairs, and its gold tree with its pairs.

    A pair is right if each VP holds the gold head, and the right one has roughly the gold extent.
    """
    total = PRFScore()
    for parsed, found, gold, wanted in texts:
        unused = [(parsed.chars([p.left, p.right]), _words(parsed, p.right)) for p in found]
        for pair in wanted:
            heads = _head(gold, pair.left_head), _head(gold, pair.right_head)
            extent = _words(gold, pair.right)
            for i, (ranges, words) in enumerate(unused):
                has_heads = all(a <= head < b for head, (a, b) in zip(heads, ranges, strict=True))
                if has_heads and 2 * len(words & extent) >= LEAST_OVERLAP * (
                    len(words) + len(extent)
                ):
                    del unused[i]
                    total.tp += 1
                    break
            else:
                total.fn += 1
        total.fp += len(unused)
    return total
