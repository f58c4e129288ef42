"""Examples labelled by a better model, for a faster one to learn from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from spacy.tokens import Doc
from tqdm import tqdm

from spacy_disco.features.view import View
from spacy_disco.models.model import Model
from spacy_disco.parsing.decoding import group_softmax, propose, sigmoid
from spacy_disco.parsing.labelling import softmax
from spacy_disco.parsing.text import Text
from spacy_disco.training.examples import Answers, Example


class _Listener(Model):
    """A teacher that notes its own answers while it parses."""

    answers: dict[str, Answers]

    def score(self, question: str, view: View, rows: Any) -> np.ndarray:
        logits = super().score(question, view, rows)
        if question == "senses":
            chances = softmax(logits)
        elif question == "links":
            chances = group_softmax(logits, rows.group)
        else:
            chances = sigmoid(logits)
        self.answers[question] = Answers(rows, chances.astype(np.float32))
        return logits


def taught_examples(student: Model, teacher: Model, docs: Iterable[Doc]) -> Iterator[Example]:
    """The teacher's probabilities for every row that parsing a text asks about."""
    if teacher.labels != student.labels:
        raise ValueError("The teacher was trained on other senses than this corpus has.")
    # Doubtful units are let through, because the student will meet wrong ones.
    decoding = replace(teacher.decoding, unit_threshold=0.2)
    listener = _Listener(
        student.lexicon, teacher.labels, teacher.seen, teacher.clusters, teacher.members, decoding
    )
    for doc in tqdm(docs, "Labelling texts with the teacher", unit="doc"):
        text = Text(doc)
        if len(text):
            view = View(text, teacher.clusters)
            # A text in which no pair is found is never asked about senses.
            listener.answers = {"senses": Answers([], np.zeros((0, len(teacher.labels))))}
            propose(listener, view)
            yield Example(
                View(text, student.clusters, view.conjuncts, view.chains), listener.answers
            )
