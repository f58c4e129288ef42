"""Figure 1: the cluster pairs that say most about each sense."""

from __future__ import annotations

from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy import sparse

from spacy_disco.evaluation.report import markdown_table
from spacy_disco.features.arguments import argument_facts, spread
from spacy_disco.papers.instances import Instances
from spacy_disco.papers.rutherford_xue.system import TOP_SENSES, Answer, task_rows
from spacy_disco.training.classifiers import mutual_information

# The paper draws 40 pairs, and takes a cluster that is in six of the top 3,000 for a stop word.
EDGES, RANKED, STOP_COUNT = 40, 3000, 6
# In a small corpus, thousands of pairs that occur once would tie.
LEAST_EXAMPLES = 2

# Arg1's cluster, Arg2's cluster, and how many positive pairs have both.
Edge = tuple[int, int, int]


def _cluster_matrix(data: Instances[Answer], side: int) -> sparse.csr_matrix:
    """Which clusters each pair has in one of its arguments."""
    parts = []
    for view, pairs in data.texts:
        facts = argument_facts(view, pairs)
        rows, words = spread(facts[f"first{side}"], facts[f"after{side}"] - facts[f"first{side}"])
        classes, shape = view.classes[words], (len(pairs), len(view.clusters.paths))
        parts.append(sparse.csr_matrix((classes > 0, (rows, classes)), shape))
    return (sparse.vstack(parts, "csr") > 0).astype(np.int32)


def informative_pairs(data: Instances[Answer]) -> dict[str, list[Edge]]:
    """For each top sense, the best pairs that speak for it rather than against it."""
    first, second = _cluster_matrix(data, 1), _cluster_matrix(data, 2)
    found = {}
    for task in TOP_SENSES:
        rows, y = task_rows(data, task, "train")
        present = (first[rows].T @ second[rows]).tocoo()
        both = (first[rows[y]].T @ second[rows[y]]).toarray()[present.row, present.col]
        information = mutual_information(both, present.data, y.sum(), len(y))
        order, ends = np.argsort(-information, kind="stable"), np.array([present.row, present.col])
        appearances = np.bincount(ends[:, order[:RANKED]].ravel(), minlength=first.shape[1])
        usable = (appearances[ends].max(axis=0) < STOP_COUNT) & (both >= LEAST_EXAMPLES)
        usable &= both > present.data * y.mean()
        best = order[usable[order]][:EDGES]
        found[task] = np.array([present.row[best], present.col[best], both[best]]).T.tolist()
    return found


def sample_words(data: Instances[Answer]) -> dict[int, str]:
    """Each cluster's commonest words in the corpus."""
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for view, _ in data.texts:
        for cluster, word in zip(view.classes.tolist(), view.text.words, strict=True):
            counts[cluster][word] += 1
    return {cluster: ", ".join(w for w, _ in own.most_common(3)) for cluster, own in counts.items()}


def _draw_task(axes: Axes, edges: list[Edge], words: dict[int, str]) -> None:
    """Clusters stand in the order of their paths, so neighbours are similar."""
    heights = []
    for side in (0, 1):
        clusters = sorted({edge[side] for edge in edges})
        heights.append(dict(zip(clusters, np.linspace(1, 0, len(clusters)), strict=True)))
        for cluster, height in heights[side].items():
            label, align = words[cluster].replace("$", r"\$"), ("right", "left")[side]
            axes.text(1.06 * side - 0.03, height, label, ha=align, va="center", size=8)
    for first, second, _ in edges:
        colour = "tab:red" if first == second else "tab:blue"
        axes.plot([0, 1], [heights[0][first], heights[1][second]], "o-", c=colour, lw=0.7, ms=2)
    axes.set_xlim(-1.3, 2.3)
    axes.axis("off")


def cluster_graph(data: Instances[Answer], image: Path) -> str:
    """Draws the figure, and returns a table that sums it up."""
    edges, words = informative_pairs(data), sample_words(data)
    figure = Figure(figsize=(13, 12), layout="constrained")
    figure.suptitle(
        "Cluster pairs by mutual information: Arg1 left, Arg2 right, same cluster in red"
    )
    rows = []
    for axes, (task, own) in zip(figure.subplots(2, 2).flat, edges.items(), strict=True):
        _draw_task(axes, own, words)
        axes.set_title(task)
        support = np.median([count for *_, count in own] or [0])
        rows.append([task, str(len(own)), str(sum(a == b for a, b, _ in own)), f"{support:g}"])
    figure.savefig(image, dpi=80)
    return markdown_table(["Sense", "Pairs drawn", "Same cluster", "Median examples"], rows)
