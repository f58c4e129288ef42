"""Tables 2 and 3, the comparison of classifiers, and other forms of the Brown pairs."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from spacy_disco.evaluation.report import markdown_table
from spacy_disco.papers.instances import Instances
from spacy_disco.papers.published import RUTHERFORD_XUE_2, RUTHERFORD_XUE_3
from spacy_disco.papers.rutherford_xue.system import (
    TASKS,
    TOP_SENSES,
    Answer,
    Settings,
    fit_task,
    task_rows,
)
from spacy_disco.papers.scores import FOLDS, Scores, difference, plain, score, with_interval
from spacy_disco.training.classifiers import LEARNERS

BROWN_PAIRS = "Brown cluster pairs"


def _folds(data: Instances[Answer]) -> list[Instances[Answer]]:
    """The training and test documents dealt out afresh. Dev stays as it is, for tuning."""

    def dealt(fold: int) -> list[Answer]:
        splits = np.where(data.documents % FOLDS == fold, "test", "train").tolist()
        return [
            answer if answer.split == "dev" else answer._replace(split=split)
            for answer, split in zip(data.answers, splits, strict=True)
        ]

    return [replace(data, answers=dealt(fold)) for fold in range(FOLDS)]


class Tables:
    """A test set is too small to tell most systems apart, so changes are cross-validated too."""

    def __init__(self, data: Instances[Answer], settings: Settings) -> None:
        self.data, self.settings, self.folds = data, settings, _folds(data)
        self._results: dict[tuple[str, bool, str], Scores] = {}

    def _score(self, task: str, rows: np.ndarray, gold: np.ndarray, found: np.ndarray) -> Scores:
        wanted, given = ([[task] if yes else [] for yes in y] for y in (gold, found))
        return score(wanted, given, self.data.documents[rows], only=task)

    def _run(self, task: str, crossed: bool = False, **changes: Any) -> Scores:
        settings = replace(self.settings, **changes)
        if (key := (task, crossed, repr(settings))) not in self._results:
            parts = []
            for data in self.folds if crossed else [self.data]:
                rows, gold = task_rows(data, task, "test")
                blocks = data.blocks(settings.features.values(), rows)
                parts.append((rows, gold, fit_task(data, task, settings).margins(blocks)[:, 0] > 0))
            self._results[key] = self._score(task, *map(np.concatenate, zip(*parts, strict=True)))
        return self._results[key]

    def _mean(self, crossed: bool, **changes: Any) -> np.ndarray:
        return np.mean([self._run(task, crossed, **changes).f for task in TOP_SENSES], axis=0)

    def _change(self, changes: dict[str, Any], against: dict[str, Any]) -> str:
        """In the cross-validated mean F of the four top senses."""
        if replace(self.settings, **changes) == replace(self.settings, **against):
            return ""
        return difference(self._mean(True, **changes), self._mean(True, **against))

    def _without(self, name: str) -> dict[str, Any]:
        return {"features": {n: f for n, f in self.settings.features.items() if n != name}}

    def results(self) -> str:
        table = []
        for task in TASKS:
            rows, gold = task_rows(self.data, task, "test")
            ours, always = self._run(task), self._score(task, rows, gold, np.ones_like(gold))
            counts = (f"{y.sum()}/{len(y)}" for y in (task_rows(self.data, task, "train")[1], gold))
            table.append(
                [
                    task,
                    *counts,
                    plain(ours.precision),
                    plain(ours.recall),
                    with_interval(ours.f),
                    plain(always.f),
                    difference(ours.f, always.f),
                    RUTHERFORD_XUE_2[task],
                ]
            )
        header = "Task", "Train", "Test", "P", "R", "F", "Always yes", "Gain", "Paper P / R / F"
        return markdown_table(header, table)

    def classifiers(self) -> str:
        table = []
        for name in LEARNERS:
            each = (plain(self._run(task, classifier=name).f) for task in TASKS)
            mean = plain(self._mean(True, classifier=name))
            table.append([name, *each, mean, self._change({"classifier": name}, {})])
        return markdown_table(["Classifier", *TASKS, "CV mean", "CV change"], table)

    def ablation(self) -> str:
        full = [self._run(task).f for task in TOP_SENSES]
        table = [["Nothing", *map(plain, full), "", ""]]
        for name in self.settings.features:
            changes = self._without(name)
            each = (self._run(task, **changes).f for task in TOP_SENSES)
            cells = [
                f"{plain(f)} ({100 * (f[0] - whole[0]) / (whole[0] or 1):+.1f}%)"
                for f, whole in zip(each, full, strict=True)
            ]
            table.append([name, *cells, self._change(changes, {}), RUTHERFORD_XUE_3.get(name, "")])
        return markdown_table(["Left out", *TOP_SENSES, "CV change", "Paper, % change"], table)

    def brown_variants(self, variants: Mapping[str, Mapping[str, Any]]) -> str:
        trials = {"None": self._without(BROWN_PAIRS)}
        for name, variant in variants.items():
            family = variant["family"]
            trials[name] = {
                "features": {**self.settings.features, BROWN_PAIRS: family},
                "keep": {family: variant["keep"]} if "keep" in variant else {},
            }
        table = [
            [
                name,
                *(plain(self._run(task, True, **changes).f) for task in TOP_SENSES),
                plain(self._mean(True, **changes)),
                self._change(changes, trials["None"]),
            ]
            for name, changes in trials.items()
        ]
        header = "Cluster pairs", *(f"CV {task}" for task in TOP_SENSES), "CV mean", "CV change"
        return markdown_table(header, table)
