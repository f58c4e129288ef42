"""Two classifiers that may each answer NO, and the systems that they are compared with."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from spacy_disco.models.columns import Classifier
from spacy_disco.models.paper import EXPLICIT, IMPLICIT, NO, ONE_VS_REST
from spacy_disco.papers.instances import Instances
from spacy_disco.papers.pyatkin_webber.corpus import ADVERBIAL, CONJUNCTION, Answer, Sense
from spacy_disco.training.classifiers import fit_each_label

TWO_CLASSIFIERS = "two_classifiers"
# Each family with its weighting.
FeatureSet = Mapping[str, str]


@dataclass(frozen=True, kw_only=True)
class Settings:
    strategy: str
    classifier: str
    # The conjunction and the adverbials, which every classifier has.
    always: FeatureSet
    explicit: FeatureSet
    implicit: FeatureSet
    least_count: int
    most_conjunctions: int

    def __post_init__(self) -> None:
        if self.strategy not in (TWO_CLASSIFIERS, ONE_VS_REST):
            raise ValueError(
                f"There is no strategy {self.strategy!r}. Use {TWO_CLASSIFIERS} or {ONE_VS_REST}."
            )


def fit_classifier(
    data: Instances[Answer],
    labels: Mapping[int, frozenset[str]],
    own: FeatureSet,
    settings: Settings,
) -> Classifier:
    features = {**settings.always, **own}
    blocks = data.blocks(features, np.array(list(labels)))
    return fit_each_label(settings.classifier, features, blocks, list(labels.values()))


def first_or_no(labels: list[str]) -> frozenset[str]:
    return frozenset(labels[:1] or [NO])


def fit_system(
    data: Instances[Answer], answers: Mapping[int, Answer], settings: Settings
) -> dict[str, Classifier]:
    if settings.strategy == ONE_VS_REST:
        labels = {row: answer.labels for row, answer in answers.items()}
        features = {**settings.explicit, **settings.implicit}
        return {ONE_VS_REST: fit_classifier(data, labels, features, settings)}
    return {
        name: fit_classifier(
            data,
            {row: first_or_no(getattr(answer, name)) for row, answer in answers.items()},
            getattr(settings, name),
            settings,
        )
        for name in (EXPLICIT, IMPLICIT)
    }


def predict(
    classifiers: Mapping[str, Classifier], data: Instances[Answer], rows: Sequence[int]
) -> list[frozenset[str]]:
    """The labels of all classifiers together, less NO."""
    found: list[set[str]] = [set() for _ in rows]
    for name, classifier in classifiers.items():
        blocks = data.blocks([part.family for part in classifier.columns], np.array(rows))
        margins = classifier.margins(blocks)
        least = 0 if name == ONE_VS_REST else margins.max(axis=1, keepdims=True)
        for row, label in zip(*np.nonzero(margins >= least), strict=True):
            found[row].add(classifier.labels[label])
    return [frozenset(labels - {NO}) for labels in found]


def fit_majority(answers: Sequence[Answer]) -> Callable[[str], str]:
    """A connective's commonest sense, or else the commonest implicit sense."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for answer in answers:
        for sense in answer.senses:
            counts[signal(answer, sense)][sense.label] += 1
    fallback = counts.get("") or sum(counts.values(), Counter())
    return lambda connective: counts.get(connective, fallback).most_common(1)[0][0]


def signal(answer: Answer, sense: Sense) -> str:
    return {CONJUNCTION: answer.conjunction, ADVERBIAL: sense.connective}.get(sense.source, "")


def majority_labels(sense_of: Callable[[str], str], answer: Answer) -> frozenset[str]:
    """A sense for the conjunction or the bare comma, and one for each adverbial."""
    adverbials = [sense.connective for sense in answer.senses if sense.source == ADVERBIAL]
    connectives = list(filter(None, [answer.conjunction, *adverbials])) or [""]
    return frozenset(map(sense_of, connectives))
