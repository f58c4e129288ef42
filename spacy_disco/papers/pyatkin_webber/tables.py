"""Tables 1, 2 and 4 to 8, the ranking of features, and the comparison of whole systems."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

import numpy as np
from sklearn.feature_selection import RFE
from sklearn.svm import LinearSVC

from spacy_disco import senses
from spacy_disco.evaluation.report import markdown_table
from spacy_disco.models.columns import side_by_side
from spacy_disco.models.paper import EXPLICIT, IMPLICIT, NO, ONE_VS_REST
from spacy_disco.papers import published
from spacy_disco.papers.instances import Instances
from spacy_disco.papers.pyatkin_webber import system
from spacy_disco.papers.pyatkin_webber.corpus import (
    ADVERBIAL,
    CONJUNCTION,
    INFERENCE,
    Answer,
    balanced,
)
from spacy_disco.papers.pyatkin_webber.system import FeatureSet, Settings
from spacy_disco.papers.scores import FOLDS, Scores, difference, plain, score, with_interval
from spacy_disco.training.classifiers import choose_columns

RANKED = 20
Labels = dict[int, frozenset[str]]
Found = TypeVar("Found")


def sense_counts(answers: Iterable[Answer]) -> str:
    """Table 1."""
    single = {
        CONJUNCTION: "Explicit conjunction",
        ADVERBIAL: "Explicit adverbial",
        INFERENCE: "Implicit (punctuation)",
    }
    counts: Counter[str] = Counter()
    for answer in answers:
        sources = {sense.source for sense in answer.senses}
        if len(answer.senses) == 1:
            counts[single.get(min(sources), "Other")] += 1
        elif len(sources) == 2 and CONJUNCTION in sources:
            counts[f"Explicit + {min(sources - {CONJUNCTION})}"] += 1
        else:
            counts["Other"] += 1
    paper = published.PYATKIN_WEBBER_1 | {"Other": 0}
    rows = [[kind, str(counts[kind]), str(count)] for kind, count in paper.items()]
    return markdown_table(["Pairs", "Here", "Paper"], rows)


class Tables:
    def __init__(self, data: Instances[Answer], settings: Settings) -> None:
        self.data, self.settings = data, settings
        self.answers = balanced(data.answers, settings.least_count, settings.most_conjunctions)

    def _cross_validate(
        self, rows: Iterable[int], run: Callable[[list[int], list[int]], Iterable[Found]]
    ) -> dict[int, Found]:
        """What `run(train, test)` finds for each row. No document is in two folds."""
        fold_of = {row: self.data.documents[row] % FOLDS for row in rows}
        found: dict[int, Found] = {}
        for fold in set(fold_of.values()):
            test = [row for row, own in fold_of.items() if own == fold]
            train = [row for row, own in fold_of.items() if own != fold]
            found.update(zip(test, run(train, test), strict=True))
        return found

    def _score(self, gold: Labels, found: Labels, only: str | None = None) -> Scores:
        rows = list(gold)
        return score(list(gold.values()), [found[r] for r in rows], self.data.documents[rows], only)

    def _labels(self, kind: str, with_no: bool = False) -> Labels:
        labels = {row: system.first_or_no(getattr(a, kind)) for row, a in self.answers.items()}
        return {row: own for row, own in labels.items() if with_no or NO not in own}

    def _single(self, gold: Labels, features: FeatureSet) -> Labels:
        def run(train: list[int], test: list[int]) -> list[frozenset[str]]:
            labels = {row: gold[row] for row in train}
            classifier = system.fit_classifier(self.data, labels, features, self.settings)
            return [
                own or frozenset([NO]) for own in system.predict({"": classifier}, self.data, test)
            ]

        return self._cross_validate(gold, run)

    def _majorities(self) -> dict[int, Callable[[str], str]]:
        """For each row, the majority senses of the other folds."""
        return self._cross_validate(
            self.answers,
            lambda train, test: [system.fit_majority([self.answers[r] for r in train])] * len(test),
        )

    def senses_used(self) -> str:
        counts = [
            Counter(min(own) for own in self._labels(k).values()) for k in (EXPLICIT, IMPLICIT)
        ]
        labels = (counts[0] + counts[1]).most_common()
        rows = [[label, *(str(own[label]) for own in counts)] for label, _ in labels]
        return markdown_table(
            [f"Senses of {len(self.answers)} pairs", "Explicit", "Implicit"], rows
        )

    def baselines(self) -> str:
        """Table 2, which is told the relations that a pair has. So are the classifiers here."""
        majority = self._majorities()
        explicit, implicit = (
            self._single(self._labels(kind), getattr(self.settings, kind))
            for kind in (EXPLICIT, IMPLICIT)
        )
        table = []
        for name, paper in published.PYATKIN_WEBBER_2.items():
            relations = [
                (row, sense, signal)
                for row, answer in self.answers.items()
                for sense in answer.senses
                for signal in [system.signal(answer, sense)]
                if name in ("Total", "Explicit" if signal else "Implicit")
            ]
            if not relations:
                continue
            gold = [[sense.label] for _, sense, _ in relations]
            documents = self.data.documents[[row for row, _, _ in relations]]
            guessed = [[majority[row](signal)] for row, _, signal in relations]
            p, r, f, accuracy = score(gold, guessed, documents)
            learned = [
                (explicit if sense.source == CONJUNCTION else implicit)[row]
                for row, sense, _ in relations
            ]
            gain = difference(score(gold, learned, documents).f, f)
            table.append([name, *map(plain, (accuracy, p, r)), with_interval(f), paper, gain])
        header = "Relations", "Acc.", "P", "R", "F", "Paper", "Classifiers' gain"
        return markdown_table(header, table)

    def feature_sets(self, sets: Mapping[str, FeatureSet]) -> str:
        """Tables 4 to 6."""
        golds = [self._labels(EXPLICIT), self._labels(IMPLICIT), self._labels(IMPLICIT, True)]
        rows = []
        for name, features in {"Conn/Adv": {}, **sets}.items():
            *apart, with_no = (self._score(gold, self._single(gold, features)) for gold in golds)
            cells = [
                cell
                for p, _, f, accuracy in apart
                for cell in (" / ".join(map(plain, (accuracy, p))), with_interval(f))
            ]
            paper = published.PYATKIN_WEBBER_FEATURES.get(name, "")
            rows.append([name, *cells, with_interval(with_no.f), paper])
        kinds = (
            f"{kind} {what}" for kind in ("Explicit", "Implicit") for what in ("Acc. / P", "F")
        )
        return markdown_table(["Features", *kinds, "F with NO", "Paper F"], rows)

    def comparisons(self, scopes: Mapping[str, FeatureSet]) -> str:
        """Table 7."""

        def coarse(labels: Labels) -> Labels:
            return {row: frozenset([senses.sense_at(min(own), 2)]) for row, own in labels.items()}

        gold = self._labels(EXPLICIT)
        found = [coarse(self._single(gold, features)) for features in scopes.values()]
        rows = []
        for label, paper in published.PYATKIN_WEBBER_7.items():
            cells = (with_interval(self._score(coarse(gold), own, label).f) for own in found)
            rows.append(
                [label, str(sum(label in own for own in coarse(gold).values())), *cells, paper]
            )
        return markdown_table(["F", "Pairs", *scopes, "Paper"], rows)

    def eliminated(self, features: FeatureSet) -> str:
        """The features that recursive elimination keeps to the last, the heaviest first."""
        rows = []
        for family, weighting in features.items():
            for kind in (EXPLICIT, IMPLICIT):
                gold = self._labels(kind)
                blocks = self.data.blocks([family], np.array(list(gold)))
                columns = choose_columns(family, weighting, blocks[family])
                ranking = RFE(
                    LinearSVC(dual=True, random_state=0), n_features_to_select=RANKED, step=0.05
                )
                ranking.fit(side_by_side([columns], blocks), [min(own) for own in gold.values()])
                kept = columns.places_in(blocks[family])[0][ranking.support_]
                order = np.argsort(-np.square(ranking.estimator_.coef_).sum(axis=0))
                names = [blocks[family].describe(i).partition(": ")[2] for i in kept[order]]
                rows.append(f"- `{family}`, {kind}: {'; '.join(names)}")
        return "\n".join(rows)

    def _system(self, settings: Settings) -> Labels:
        def run(train: list[int], test: list[int]) -> list[frozenset[str]]:
            fitted = system.fit_system(self.data, {r: self.answers[r] for r in train}, settings)
            return system.predict(fitted, self.data, test)

        return self._cross_validate(self.answers, run)

    def systems(self) -> str:
        """Section 6."""
        majority, settings = self._majorities(), self.settings
        both = {**settings.explicit, **settings.implicit}
        found = {
            "Majority": {
                r: system.majority_labels(majority[r], a) for r, a in self.answers.items()
            },
            "Two classifiers": self._system(settings),
            "Two classifiers, same features": self._system(
                replace(settings, explicit=both, implicit=both)
            ),
            "One-vs-rest": self._system(replace(settings, strategy=ONE_VS_REST)),
        }
        gold = {row: answer.labels for row, answer in self.answers.items()}
        several = {row: labels for row, labels in gold.items() if len(labels) > 1}
        rows = []
        for name, labels in found.items():
            p, r, f, _ = self._score(gold, labels)
            gain = (
                "" if name == "Majority" else difference(f, self._score(gold, found["Majority"]).f)
            )
            exact = plain(self._score(several, labels).accuracy) if several else "-"
            paper = published.PYATKIN_WEBBER_SYSTEMS[name]
            rows.append([name, plain(p), plain(r), with_interval(f), gain, exact, paper])
        exact = f"Exact on {len(several)} multi-sense"
        return markdown_table(["System", "P", "R", "F", "Gain", exact, "Paper"], rows)

    def parses(self, parsed: Instances[Answer]) -> str:
        """Table 8, on the pairs that are also found in the automatic parses."""
        row_of = {answer.key: row for row, answer in enumerate(parsed.answers)}
        shared = {row: row_of[a.key] for row, a in self.answers.items() if a.key in row_of}
        sides = {"gold": (self.data, {row: row for row in shared}), "parses": (parsed, shared)}
        gold = {row: self.answers[row].labels for row in shared}
        rows, first = [], None
        for name, paper in published.PYATKIN_WEBBER_8.items():

            def run(train: list[int], test: list[int], name: str = name) -> list[frozenset[str]]:
                (source, source_row), (target, target_row) = (sides[s] for s in name.split("/"))
                answers = {source_row[row]: self.answers[row] for row in train}
                fitted = system.fit_system(source, answers, self.settings)
                return system.predict(fitted, target, [target_row[row] for row in test])

            p, r, f, _ = self._score(gold, self._cross_validate(shared, run))
            change = "" if first is None else difference(f, first)
            first = f if first is None else first
            rows.append([name, plain(p), plain(r), with_interval(f), change, paper])
        title = f"Train/test, on {len(shared)} of {len(self.answers)} pairs"
        return markdown_table([title, "P", "R", "F", "Change", "Paper"], rows)
