"""Scores with 95% bootstrap intervals.

Whole documents are resampled, because the pairs of one document are not independent.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.preprocessing import MultiLabelBinarizer

SAMPLES, FOLDS = 2000, 4


class Scores(NamedTuple):
    """Each is the figure on the corpus, followed by the figure on each resampling of it."""

    precision: np.ndarray
    recall: np.ndarray
    f: np.ndarray
    # The share of pairs that have exactly the right labels.
    accuracy: np.ndarray


def score(
    gold: Sequence[Collection[str]],
    found: Sequence[Collection[str]],
    documents: np.ndarray,
    only: str | None = None,
) -> Scores:
    """Means over the labels, weighted by their support, or else the scores of one label.

    The same documents give the same resamplings, so the difference of two scores is paired.
    """
    labels = MultiLabelBinarizer().fit([*gold, *found, [only or ""]])
    wanted, given = labels.transform(gold), labels.transform(found)
    names, numbers = np.unique(documents, return_inverse=True)
    shares = np.full(len(names), 1 / len(names))
    draws = np.random.default_rng(0).multinomial(len(names), shares, SAMPLES)
    times = np.vstack([np.ones(len(names)), draws])
    member = np.eye(len(names))[:, numbers]
    right, support, answers = (times @ (member @ t) for t in (wanted * given, wanted, given))
    weights = support * (labels.classes_ == only if only else 1)

    def mean(hits: np.ndarray, total: np.ndarray) -> np.ndarray:
        return (weights * hits / np.maximum(total, 1)).sum(1) / np.maximum(weights.sum(1), 1)

    exact = times @ (member @ (wanted == given).all(axis=1)) / (times @ member.sum(axis=1))
    return Scores(
        mean(right, answers), mean(right, support), mean(2 * right, support + answers), exact
    )


def plain(samples: np.ndarray) -> str:
    return f"{100 * samples[0]:.1f}"


def with_interval(samples: np.ndarray, sign: str = "") -> str:
    low, high = 100 * np.percentile(samples[1:], [2.5, 97.5])
    return f"{100 * samples[0]:{sign}.1f} [{low:{sign}.1f}, {high:{sign}.1f}]"


def difference(samples: np.ndarray, baseline: np.ndarray) -> str:
    return with_interval(samples - baseline, "+")
