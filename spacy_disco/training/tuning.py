"""What is chosen on development data: the members' shares, the calibration and the threshold."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression

from spacy_disco.evaluation.scorer import Gold, Item, match, nearly_same, same_relation
from spacy_disco.models.model import QUESTIONS, Member, Model
from spacy_disco.parsing.decoding import propose, records_of, scores_of
from spacy_disco.relations import Relation
from spacy_disco.training.examples import Example

# With fewer proposals than this, a calibration would be noise.
FEWEST_TO_CALIBRATE = 50


def tune(model: Model, dev: Sequence[Example]) -> None:
    for question in QUESTIONS:
        _tune_shares(model, question, dev)
    _calibrate(model, dev)


def _tune_shares(model: Model, question: str, dev: Sequence[Example]) -> None:
    """The factors on the members' logits that make the right answers likeliest."""
    members = [member for member in model.members if question in member.shares]
    asked = [(e.view, *e.answers[question]) for e in dev if len(e.answers[question].rows)]
    if not asked:
        return
    alone = [replace(model, members=[Member(member.scorer, {question: 1})]) for member in members]
    logits = np.array(
        [np.concatenate([m.score(question, view, rows) for view, rows, _ in asked]) for m in alone]
    )
    targets = np.concatenate([right for _, _, right in asked])
    if question == "senses":
        marked = np.concatenate([rows.connective >= 0 for _, rows, _ in asked]).astype(int)
        targets = targets * model.allowed[marked]
    elif question == "links":
        groups = np.cumsum(np.concatenate([np.diff(r.group, prepend=-1) > 0 for _, r, _ in asked]))
    else:
        groups = np.arange(len(targets))
    start = np.append(np.full(len(members), 1 / len(members)), 1)

    def loss(factors: np.ndarray) -> float:
        total = np.tensordot(factors[:-1], logits, 1)
        # A weak pull towards the start keeps a tiny corpus from making the model overconfident.
        penalty = 5 * np.sum((factors - start) ** 2)
        if question == "senses":
            total = np.where(model.allowed[marked], total * factors[-1] ** marked[:, None], -1e4)
            return penalty - np.sum(targets * log_softmax(total, axis=1))
        odds = np.bincount(groups, np.exp(np.minimum(total, 50)))
        return penalty + np.log1p(odds).sum() - total @ targets

    *shares, explicit = minimize(loss, start, bounds=[(0.01, 4)] * len(start)).x.round(3).tolist()
    for member, share in zip(members, shares, strict=True):
        member.shares[question] = share
    if question == "senses":
        model.decoding.sharpness = (1.0, explicit)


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
    if len(table) >= FEWEST_TO_CALIBRATE and len(set(nearly.tolist())) == 2:
        fitted = LogisticRegression(C=1.0, fit_intercept=False, max_iter=1000).fit(table, nearly)
        model.decoding.calibration = fitted.coef_[0].round(4).tolist()
    # F1 gains from a relation exactly when its chance is above half of the F1 itself, which is a
    # steadier guide than the peak of a curve.
    scores, wanted = scores_of(model, table), sum(len(gold.items) for gold, _ in docs)
    for _ in range(5):
        kept = scores >= model.decoding.least_score
        half = (nearly[kept].sum() + exactly[kept].sum()) / max(1, 2 * (wanted + kept.sum()))
        model.decoding.least_score = round(float(half), 3)
