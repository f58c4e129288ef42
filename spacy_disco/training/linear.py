"""Fitting linear models over hashed features."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from spacy_disco.models.linear import STEPS, Hidden, LinearScorer, Weights, extract
from spacy_disco.models.model import NEVER
from spacy_disco.parsing.decoding import group_softmax
from spacy_disco.parsing.labelling import softmax
from spacy_disco.training.examples import Example
from spacy_disco.training.hidden import fit_hidden

PLAIN_WORDS_STEP = 4


@dataclass(frozen=True, kw_only=True)
class LinearSettings:
    """For one question."""

    features: list[str]
    # The inverse of the L2 penalty, as in scikit-learn.
    c: float = 0.1
    # Features that occur less often are not fitted.
    min_count: int = 2
    # Features whose weights all end up smaller are not kept.
    min_weight: float = 1 / STEPS
    iterations: int = 100
    # The size of a hidden layer, and how often a feature must occur to feed it.
    hidden: int = 0
    hidden_min_count: int = 50
    hidden_epochs: int = 3
    hidden_rate: float = 0.04
    hidden_dropout: float = 0.15
    hidden_share: float = 0.6


@dataclass
class Design:
    """The rows of one question over a corpus."""

    keys: np.ndarray
    matrix: sparse.csr_matrix
    targets: np.ndarray
    weights: np.ndarray
    # For links, each row's choice; for senses, whether it has a connective.
    groups: np.ndarray


def design_matrix(question: str, examples: Sequence[Example], settings: LinearSettings) -> Design:
    keys, values, counts, targets, weights, groups = [], [], [], [], [], []
    choices = 0
    for example in examples:
        rows, right = example.answers[question]
        weight = np.full(len(rows), example.weight, np.float32)
        if question == "units":
            # Most words plainly start no unit, says a teacher; a sample of them stands for all.
            plain = (right > 0) & (right < 0.01)
            weight[plain] *= PLAIN_WORDS_STEP
            sampled = ~plain | (rows % PLAIN_WORDS_STEP == 0)
            rows, right, weight = rows[sampled], right[sampled], weight[sampled]
        if not len(rows):
            continue
        found = extract(settings.features, example.view, rows, by_type=question == "senses")
        order = np.argsort(found.rows, kind="stable")
        keys.append(found.keys[order])
        values.append(np.ones(len(order), "f4") if found.values is None else found.values[order])
        counts.append(np.bincount(found.rows, minlength=len(rows)))
        targets.append(right)
        weights.append(weight)
        # Over a large corpus, the cached facts would take more memory than the matrix.
        example.view.cache.clear()
        if question == "links":
            groups.append(choices + rows.group)
            choices = groups[-1].max() + 1
        else:
            groups.append(rows.connective >= 0 if question == "senses" else np.zeros(len(rows)))
    if not keys:
        raise ValueError(f"The training corpus has no examples of {question}.")
    every = np.concatenate(keys)
    distinct, frequency = np.unique(every, return_counts=True)
    kept = np.append(np.int32(0), distinct[frequency >= settings.min_count])
    columns = Weights([], kept, np.zeros(0)).find(every)
    starts = np.append(0, np.cumsum(np.concatenate(counts)))
    entries = np.concatenate(values, dtype=np.float32) * (columns > 0)
    matrix = sparse.csr_matrix((entries, columns, starts), (len(starts) - 1, len(kept)))
    matrix.eliminate_zeros()
    return Design(kept, matrix, *map(np.concatenate, (targets, weights, groups)))


def _logistic(
    matrix: sparse.csr_matrix, targets: np.ndarray, weights: np.ndarray, settings: LinearSettings
) -> np.ndarray:
    """Logits for each feature and label. A row counts once for each label, by its chance."""
    rows, labels = np.nonzero(targets > 0.02)
    table = np.zeros((matrix.shape[1], targets.shape[1]), np.float32)
    if len(set(labels.tolist())) < 2:
        table[:, labels[:1]] = 1
        return table
    used = np.flatnonzero(matrix.getnnz(axis=0))
    classifier = LogisticRegression(C=settings.c, fit_intercept=False, max_iter=settings.iterations)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        classifier.fit(matrix[:, used][rows], labels, targets[rows, labels] * weights[rows])
    # With two classes, scikit-learn gives the weights of the second only.
    table[np.ix_(used, classifier.classes_[-len(classifier.coef_) :])] = classifier.coef_.T
    return table


def _fit_yes_or_no(design: Design, settings: LinearSettings) -> np.ndarray:
    both = np.array([1 - design.targets, design.targets]).T
    table = _logistic(design.matrix, both, design.weights, settings)
    return table[:, 1] - table[:, 0]


def _fit_senses(design: Design, settings: LinearSettings) -> np.ndarray:
    """Pairs with a connective and pairs without share no feature, so they are fitted apart."""
    explicit, implicit = (
        _logistic(design.matrix[part], design.targets[part], design.weights[part], settings)
        for part in (design.groups, ~design.groups)
    )
    return explicit + implicit


def _fit_choices(design: Design, settings: LinearSettings) -> np.ndarray:
    """A softmax over the options of each choice, which scikit-learn does not offer."""
    matrix, targets, groups = design.matrix, design.targets, design.groups
    choice_weights = np.zeros(groups.max() + 1)
    choice_weights[groups] = design.weights

    def loss(table: np.ndarray) -> tuple[float, np.ndarray]:
        logits = (matrix @ table.astype(np.float32)).astype(float)
        totals = np.log1p(np.bincount(groups, np.exp(np.minimum(logits, 50))))
        value = totals @ choice_weights - logits @ (targets * design.weights)
        errors = (group_softmax(logits, groups) - targets) * design.weights
        gradient = matrix.T @ errors.astype(np.float32)
        return value + table @ table / (2 * settings.c), gradient + table / settings.c

    options = {"maxiter": settings.iterations}
    return minimize(loss, np.zeros(matrix.shape[1]), jac=True, method="L-BFGS-B", options=options).x


_FITS: dict[str, Callable[[Design, LinearSettings], np.ndarray]] = {
    "units": _fit_yes_or_no,
    "connectives": _fit_yes_or_no,
    "links": _fit_choices,
    "senses": _fit_senses,
}


def _fit_layer(
    question: str, design: Design, feeds: np.ndarray, settings: LinearSettings
) -> tuple[np.ndarray, np.ndarray]:
    groups = design.groups if question == "links" else np.arange(len(design.targets))

    if question == "senses":
        allowed = np.array(
            [design.targets[part].any(0) for part in (~design.groups, design.groups)]
        )

    def errors(logits: np.ndarray, rows: np.ndarray) -> np.ndarray:
        if question == "senses":
            chances = softmax(np.where(allowed[design.groups[rows].astype(int)], logits, NEVER))
            return (chances - design.targets[rows]) * design.weights[rows, None]
        choices = np.cumsum(np.diff(groups[rows], prepend=-1) != 0)
        chances = group_softmax(logits[:, 0], choices)
        return ((chances - design.targets[rows]) * design.weights[rows])[:, None]

    inward, outward = fit_hidden(
        design.matrix[:, feeds],
        np.flatnonzero(np.diff(groups, prepend=-1)),
        errors,
        size=settings.hidden,
        outputs=design.targets[0].size,
        epochs=settings.hidden_epochs,
        rate=settings.hidden_rate,
        dropout=settings.hidden_dropout,
    )
    steps = np.clip(np.round(inward * STEPS), -127, 127).astype(np.int8)
    return np.vstack([np.zeros_like(steps[:1]), steps]), outward.reshape(
        -1, *design.targets.shape[1:]
    )


def fit_weights(question: str, examples: Sequence[Example], settings: LinearSettings) -> Weights:
    design = design_matrix(question, examples, settings)
    table = _FITS[question](design, settings)
    kept = np.abs(table).reshape(len(table), -1).max(axis=1) >= settings.min_weight
    kept[0], table[0], hidden = True, 0, None
    if settings.hidden:
        feeds = design.matrix.getnnz(axis=0) >= settings.hidden_min_count
        inward, outward = _fit_layer(question, design, feeds, settings)
        kept |= feeds
        # The two are fitted apart and averaged, which does better than either.
        table *= 1 - settings.hidden_share
        rows = np.cumsum(feeds[kept], dtype=np.int32) * feeds[kept]
        hidden = Hidden(rows, inward, outward * settings.hidden_share)
    rounded = (np.round(table[kept] * STEPS) / STEPS).astype(np.float32)
    return Weights(settings.features, design.keys[kept], rounded, hidden)


def fit_linear(examples: Sequence[Example], settings: Mapping[str, LinearSettings]) -> LinearScorer:
    questions = tqdm(settings, "Fitting linear models")
    return LinearScorer({q: fit_weights(q, examples, settings[q]) for q in questions})
