"""One classifier for each top sense against all others, reweighted and pruned on dev."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from spacy_disco import senses
from spacy_disco.features.view import View
from spacy_disco.models.columns import Classifier, side_by_side
from spacy_disco.papers.instances import Instances
from spacy_disco.parsing.pairs import Reading, enclosing_pair
from spacy_disco.training.classifiers import choose_columns, get_learner, most_informative
from spacy_disco.training.examples import gold_relations

TOP_SENSES = ("Comparison", "Contingency", "Expansion", "Temporal")
WITH_ENTREL = "Expansion+EntRel"
TASKS = (*TOP_SENSES[:3], WITH_ENTREL, TOP_SENSES[3])


@dataclass(frozen=True, kw_only=True)
class Settings:
    classifier: str
    # Families, under the names that the ablation gives them.
    features: Mapping[str, str]
    # The tasks whose classifiers go into a pipeline.
    tasks: Sequence[str]
    # Tried on dev: a feature must occur in more pairs than the cut-off, and all positive pairs
    # together weigh so many times as much as all negative ones.
    cutoffs: Sequence[int]
    class_weights: Sequence[float]
    # For some families, how many features are kept, by mutual information.
    keep: Mapping[str, int] = field(default_factory=dict)


class Answer(NamedTuple):
    # Top senses, or EntRel.
    labels: frozenset[str]
    split: str


def implicit_pairs(view: View) -> dict[Reading, frozenset[str]]:
    """Implicit relations and EntRels.

    PDTB-2, which the paper used, has none beside an overt connective, where the sense is nearly
    always the same. Those are left out.
    """
    text = view.text
    labels, overt = defaultdict(set), set()
    for relation in gold_relations(text.doc):
        arg1, arg2 = (text.word_runs(relation[part]) for part in ("arg1", "arg2"))
        if not (arg1 and arg2):
            continue
        reading = Reading(*enclosing_pair(arg1, arg2, None, text.norms))
        if relation.type == senses.EXPLICIT:
            overt.add(reading.pair)
        elif relation.type in (senses.IMPLICIT, senses.ENTREL):
            labels[reading].add(relation.sense_at(1))
    return {r: frozenset(own) for r, own in labels.items() if r.pair not in overt}


def collect(splits: Mapping[str, Sequence[View]]) -> Instances[Answer]:
    split_of = {view: split for split, views in splits.items() for view in views}
    return Instances.collect(
        split_of,
        lambda view: [(r, Answer(own, split_of[view])) for r, own in implicit_pairs(view).items()],
    )


def task_rows(data: Instances[Answer], task: str, split: str) -> tuple[np.ndarray, np.ndarray]:
    """The pairs of a task, and which are positive. EntRels take part in their own task only."""
    if task not in TASKS:
        raise ValueError(f"There is no task {task!r}. Use one of {', '.join(TASKS)}.")
    rows = [
        row
        for row, (labels, own) in enumerate(data.answers)
        if own == split and (task == WITH_ENTREL or labels != {senses.ENTREL})
    ]
    answers = np.array([not data.answers[row].labels.isdisjoint(task.split("+")) for row in rows])
    if answers.all() or not answers.any():
        raise ValueError(f"The {split} set needs Implicit relations with and without {task}.")
    return np.array(rows), answers


def fit_task(data: Instances[Answer], task: str, settings: Settings) -> Classifier:
    learner, families = get_learner(settings.classifier), list(settings.features.values())
    (train_rows, y), (dev_rows, dev_y) = (task_rows(data, task, s) for s in ("train", "dev"))
    train, dev = data.blocks(families, train_rows), data.blocks(families, dev_rows)
    kept = {name: most_informative(train[name], y, count) for name, count in settings.keep.items()}
    best, best_f = None, -1.0
    for cutoff in settings.cutoffs:
        columns = [choose_columns(f, "binary", train[f], cutoff, kept.get(f)) for f in families]
        x, dev_x = side_by_side(columns, train), side_by_side(columns, dev)
        for factor in settings.class_weights if x.shape[1] else ():
            weights, bias = learner(x, y, np.where(y, factor * (~y).sum() / y.sum(), 1))
            margins = dev_x @ weights + bias
            f = 2 * (dev_y & (margins > 0)).sum() / (dev_y.sum() + (margins > 0).sum())
            if f > best_f:
                # On one scale, so that a pipeline can compare the margins of different tasks.
                scale = margins.std() or 1
                scaled = weights[:, None] / scale, np.array([bias / scale])
                best, best_f = Classifier(columns, [task.partition("+")[0]], *scaled), f
    if best is None:
        raise ValueError("No feature occurs more often than the cut-offs. Lower paper.cutoffs.")
    return best
