"""What is chosen on development data: the members' shares, the calibration and the threshold."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression

from spacy_disco.evaluation.scorer import Gold, Item, match, nearly_same, same_relation
from spacy_disco.models.model import NEVER, QUESTIONS, Member, Model
from spacy_disco.parsing.decoding import propose, records_of, scores_of
from spacy_disco.relations import Relation
from spacy_disco.senses import NOREL
from spacy_disco.training.examples import Example

# With fewer proposals than this, a calibration would be noise.
FEWEST_TO_CALIBRATE = 50
UNCALIBRATED_LEAST_SCORE = 0.15


def tune(model: Model, dev: Sequence[Example]) -> None:
    for question in QUESTIONS:
        _tune_shares(model, question, dev)
    _calibrate(model, dev)


def _tune_shares(model: Model, question: str, dev: Sequence[Example]) -> None:
    asked = [(e.view, *e.answers[question]) for e in dev if len(e.answers[question].rows)]
    if not asked:
        return
    members = model.members
    alone = [replace(model, members=[Member(member.scorer, {question: 1})]) for member in members]
    logits = np.array(
        [np.concatenate([m.score(question, view, rows) for view, rows, _ in asked]) for m in alone]
    )
    targets = np.concatenate([right for _, _, right in asked])
    if question == "senses":
        marked = np.concatenate([rows.connective >= 0 for _, rows, _ in asked])
        # Only the choice among senses counts here; whether a pair is related is calibrated later.
        logits[:, :, model.labels.index(NOREL)] = NEVER
        targets = targets * (logits[0] > NEVER)
        shares, explicit = (
            _likeliest_factors(logits[:, part], partial(_label_loss, targets[part]))
            for part in (~marked, marked)
        )
        for member, ratio in zip(members, explicit / shares, strict=True):
            member.explicit = round(float(ratio), 3)
    else:
        groups = np.arange(len(targets))
        if question == "links":
            firsts = [np.diff(rows.group, prepend=-1) > 0 for _, rows, _ in asked]
            groups = np.cumsum(np.concatenate(firsts))
        shares = _likeliest_factors(logits, partial(_choice_loss, targets, groups))
    for member, share in zip(members, shares, strict=True):
        member.shares[question] = round(float(share), 3)


def _label_loss(targets: np.ndarray, logits: np.ndarray) -> float:
    return -np.sum(targets * log_softmax(logits, axis=1)) if len(targets) else 0.0


def _choice_loss(targets: np.ndarray, groups: np.ndarray, logits: np.ndarray) -> float:
    return np.log1p(np.bincount(groups, np.exp(np.minimum(logits, 50)))).sum() - logits @ targets


def _likeliest_factors(logits: np.ndarray, loss: Callable[[np.ndarray], float]) -> np.ndarray:
    """One for each member. A weak pull to the start keeps a tiny corpus from overdoing them."""
    start = np.full(len(logits), 1 / len(logits))

    def total(factors: np.ndarray) -> float:
        return loss(np.tensordot(factors, logits, 1)) + 5 * np.sum((factors - start) ** 2)

    return minimize(total, start, bounds=[(0.05, 4)] * len(start)).x


def _calibrate(model: Model, dev: Sequence[Example]) -> None:
    model.decoding.calibration, model.decoding.least_score = None, 0.0
    docs: list[tuple[Gold, list[Item]]] = []
    evidence = []
    for example in dev:
        view, proposals = example.view, propose(model, example.view)
        records = records_of(model, view, proposals, scores_of(model, proposals.evidence))
        gold = Gold(view.text.doc)
        found = (Relation.from_record(view.text.doc, record) for record in records if record)
        docs.append((gold, list(map(gold.item, found))))
        evidence.append(proposals.evidence[[record is not None for record in records]])
    nearly, exactly = (
        np.concatenate([match(gold.items, found, same) >= 0 for gold, found in docs])
        for same in (nearly_same, same_relation)
    )
    table = np.concatenate(evidence)
    if len(table) < FEWEST_TO_CALIBRATE or len(set(nearly.tolist())) < 2:
        model.decoding.least_score = UNCALIBRATED_LEAST_SCORE
        return
    fitted = LogisticRegression(C=1.0, fit_intercept=False, max_iter=1000).fit(table, nearly)
    model.decoding.calibration = fitted.coef_[0].round(4).tolist()
    # F1 gains from a relation exactly when its chance is above half of the F1 itself, which is a
    # steadier guide than the peak of a curve.
    scores, wanted = scores_of(model, table), sum(len(gold.items) for gold, _ in docs)
    for _ in range(5):
        kept = scores >= model.decoding.least_score
        half = (nearly[kept].sum() + exactly[kept].sum()) / max(1, 2 * (wanted + kept.sum()))
        model.decoding.least_score = round(float(half), 3)
