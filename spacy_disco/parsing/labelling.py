"""From a model's logits to the sense and type of a pair."""

from __future__ import annotations

import numpy as np

from spacy_disco import senses
from spacy_disco.models.model import NEVER, Model
from spacy_disco.parsing.connectives import Connective
from spacy_disco.parsing.lexicon import Kind

# How many senses `rel.scores` holds.
LIKELIEST = 5

Ranked = tuple[tuple[str, float], ...]


def softmax(logits: np.ndarray) -> np.ndarray:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def label_chances(model: Model, logits: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each label's chance given that the pair is related, and the chance that it is."""
    unrelated = model.labels.index(senses.NOREL)
    related = 1 - softmax(logits)[:, unrelated]
    return softmax(np.where(np.arange(len(model.labels)) == unrelated, 3 * NEVER, logits)), related


def likeliest(model: Model, chances: np.ndarray) -> list[Ranked]:
    order = np.argsort(-chances, axis=1, kind="stable")[:, :LIKELIEST]
    values = chances[np.arange(len(order))[:, None], order].round(4).tolist()
    labels = model.labels
    return [
        tuple([(labels[i], p) for i, p in zip(best, row, strict=True) if p])
        for best, row in zip(order.tolist(), values, strict=True)
    ]


def relation_type(sense: str, connective: Connective | None) -> str:
    if connective:
        return senses.ALTLEX if connective.entry.kind == Kind.ALTLEX else senses.EXPLICIT
    return sense if sense in senses.SENSELESS else senses.IMPLICIT
