"""Why a relation has its sense."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from spacy_disco import senses
from spacy_disco.features.view import View
from spacy_disco.models.model import NEVER, Model
from spacy_disco.parsing.classifying import Request, reading_of
from spacy_disco.parsing.labelling import softmax
from spacy_disco.parsing.pairs import pairs_to_label
from spacy_disco.relations import Relation

OPAQUE = "the encoder's reading of the passage, which cannot be broken down"


class Evidence(NamedTuple):
    text: str
    # What it adds to the log odds of the sense against its likeliest rivals.
    weight: float

    def __str__(self) -> str:
        return f"{self.weight:+.2f} {self.text}"


def explain(model: Model, view: View, relation: Relation) -> list[Evidence]:
    if relation.sense not in model.labels:
        raise ValueError(f"This model does not know the sense {relation.sense!r}.")
    label = model.labels.index(relation.sense)
    request = Request(relation.arg1, relation.arg2, relation.connective, relation.type)
    pair = pairs_to_label([reading_of(model, view, request)])
    logits = model.score("senses", view, pair)
    logits[0, [label, model.labels.index(senses.NOREL)]] = 2 * NEVER
    contrast = -softmax(logits)[0]
    contrast[label] = 1
    totals: dict[str, float] = defaultdict(float)
    for member in (member for member in model.members if "senses" in member.shares):
        if hasattr(member.scorer, "evidence"):
            share = member.shares["senses"] * (member.explicit if pair.connective[0] >= 0 else 1)
            for text, part in member.scorer.evidence(view, pair):
                totals[text] += share * float(part @ contrast)
        else:
            totals[OPAQUE] += float(member.score("senses", view, pair)[0] @ contrast)
    found = (Evidence(text, round(weight, 3)) for text, weight in totals.items() if weight > 5e-4)
    return sorted(found, key=lambda evidence: -evidence.weight)
