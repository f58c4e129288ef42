"""The papers' classifiers by name. All are linear, so each ends up as weights and a bias."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from scipy import sparse
from scipy.special import xlogy
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC

from spacy_disco.models.columns import WEIGHTINGS, Block, Classifier, Columns, side_by_side

# From features, yes-or-no answers and the rows' weights, to feature weights and a bias.
Learner = Callable[[sparse.csr_matrix, np.ndarray, np.ndarray], tuple[np.ndarray, float]]

# The share by which Winnow changes a weight, how far a right answer must win, and how much of
# that share it keeps from one pass to the next.
_WINNOW_RATE, _WINNOW_MARGIN, _WINNOW_COOLING, _WINNOW_PASSES = 0.5, 0.1, 0.5, 6


def naive_bayes(x: sparse.csr_matrix, y: np.ndarray, w: np.ndarray) -> tuple[np.ndarray, float]:
    fitted = MultinomialNB().fit(x, y, w)
    return np.diff(fitted.feature_log_prob_, axis=0)[0], np.diff(fitted.class_log_prior_)[0]


def _linear(estimator: LogisticRegression | LinearSVC) -> Learner:
    def fit(x: sparse.csr_matrix, y: np.ndarray, w: np.ndarray) -> tuple[np.ndarray, float]:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)
            estimator.fit(x, y, w)
        return estimator.coef_[0], estimator.intercept_[0]

    return fit


def balanced_winnow(x: sparse.csr_matrix, y: np.ndarray, w: np.ndarray) -> tuple[np.ndarray, float]:
    """Littlestone (1988): a weight for each answer, multiplied up or down after a near miss."""
    x = sparse.hstack([x, np.ones((len(y), 1))], "csr")
    # Promotion and demotion mirror each other, so the two weights are exp(s) and exp(-s).
    steps = np.zeros(x.shape[1])
    columns, values = (np.split(part, x.indptr[1:-1]) for part in (x.indices, x.data))
    signs, shares = np.where(y, 1, -1).tolist(), (w / w.max()).tolist()
    for done in range(_WINNOW_PASSES):
        rate = np.log1p(_WINNOW_RATE * _WINNOW_COOLING**done)
        for row in np.random.default_rng(done).permutation(len(y)).tolist():
            own = np.exp(signs[row] * steps[columns[row]])
            if own @ values[row] <= (1 + _WINNOW_MARGIN) * (values[row] / own).sum():
                steps[columns[row]] += signs[row] * rate * shares[row]
    weights = 2 * np.sinh(steps)
    return weights[:-1], weights[-1]


LEARNERS: dict[str, Learner] = {
    "naive_bayes": naive_bayes,
    "maxent": _linear(LogisticRegression(solver="liblinear", dual=True, random_state=0, tol=0.1)),
    "svm": _linear(LinearSVC(dual=True, random_state=0, tol=0.1)),
    "winnow": balanced_winnow,
}


def get_learner(name: str) -> Learner:
    if name not in LEARNERS:
        raise ValueError(f"There is no classifier {name!r}. Use one of {', '.join(LEARNERS)}.")
    return LEARNERS[name]


def mutual_information(both: np.ndarray, present: np.ndarray, yes: int, total: int) -> np.ndarray:
    """Between binary features and a label, from the rows that have both, each, and in all."""
    cells = np.array([both, present - both, yes - both, total - present - yes + both]) / total
    feature, label = present / total, yes / total

    def entropy(*shares: np.ndarray | float) -> np.ndarray:
        return -xlogy(shares, shares).sum(axis=0)

    return entropy(feature, 1 - feature) + entropy(label, 1 - label) - entropy(*cells)


def choose_columns(
    family: str, weighting: str, block: Block, cutoff: int = 0, kept: np.ndarray | None = None
) -> Columns:
    """The features that more than `cutoff` rows have, among those `kept`."""
    if weighting not in WEIGHTINGS:
        raise ValueError(f"{family} has the weighting {weighting!r}, not one of {WEIGHTINGS}.")
    counts = block.matrix.getnnz(axis=0)
    chosen = (counts > cutoff) & (True if kept is None else kept)
    factors = np.ones(chosen.sum())
    if weighting == "tfidf":
        factors += np.log((1 + block.matrix.shape[0]) / (1 + counts[chosen]))
    return Columns(family, weighting, block.keys[chosen], factors)


def most_informative(block: Block, answers: np.ndarray, count: int) -> np.ndarray:
    """A mask of the features that say most about the answers."""
    both, present = block.matrix[answers].getnnz(axis=0), block.matrix.getnnz(axis=0)
    information = mutual_information(both, present, answers.sum(), len(answers))
    return np.isin(np.arange(len(present)), np.argsort(-information, kind="stable")[:count])


def fit_each_label(
    learner: str,
    features: Mapping[str, str],
    blocks: Mapping[str, Block],
    answers: Sequence[frozenset[str]],
) -> Classifier:
    """One label against the rest, for every label that some row has."""
    columns = [choose_columns(name, how, blocks[name]) for name, how in features.items()]
    matrix, labels = side_by_side(columns, blocks), sorted(frozenset().union(*answers))
    weights, bias = np.zeros((matrix.shape[1], len(labels))), np.ones(len(labels))
    for i, label in enumerate(labels):
        y = np.array([label in own for own in answers])
        if not y.all():
            weights[:, i], bias[i] = get_learner(learner)(matrix, y, np.ones(len(y)))
    return Classifier(columns, labels, weights, bias)
