"""Figure 2: how often the arguments of each sense share an entity, or a subject."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from scipy.stats import sem, ttest_ind

from spacy_disco.evaluation.report import markdown_table
from spacy_disco.features.arguments import argument_facts
from spacy_disco.features.coreference import chain_numbers
from spacy_disco.papers.instances import Instances
from spacy_disco.papers.rutherford_xue.system import TOP_SENSES, Answer, task_rows

MEASURES = ("All coreference", "Subject coreference")


def _links(data: Instances[Answer]) -> Iterator[tuple[bool, bool, bool]]:
    """For each pair: whether it spans sentences, shares an entity, and shares its subject."""
    names = ("across", "first1", "after1", "first2", "after2", "subject1", "subject2")
    for view, pairs in data.texts:
        facts, chains = argument_facts(view, pairs), chain_numbers(view)
        for across, a, b, c, d, one, other in np.array([facts[name] for name in names]).T.tolist():
            shared = set(chains[a:b]) & set(chains[c:d]) - {0}
            yield across, bool(shared), chains[one] == chains[other] > 0


def coreference_rates(data: Instances[Answer], image: Path) -> str:
    """Draws the figure, and returns the rates and Bonferroni-corrected t-tests.

    Like the paper's, the pairs are those of the training set that span two sentences.
    """
    table = np.array(list(_links(data)), float)
    samples = {}
    for task in TOP_SENSES:
        rows, y = task_rows(data, task, "train")
        samples[task] = table[rows[y & (table[rows, 0] > 0)], 1:]
    figure = Figure(figsize=(10, 3.4), layout="constrained")
    for i, axes in enumerate(figure.subplots(1, 2)):
        rates = [100 * own[:, i].mean() for own in samples.values()]
        errors = [196 * sem(own[:, i]) for own in samples.values()]
        axes.bar(TOP_SENSES, rates, yerr=errors, capsize=4)
        axes.set(title=MEASURES[i], ylabel="% of pairs, with 95% interval")
    figure.savefig(image, dpi=90)

    rates_table = [
        [task, str(len(own)), *(f"{100 * rate:.1f}" for rate in own.mean(axis=0))]
        for task, own in samples.items()
    ]
    contrasts = list(combinations(TOP_SENSES, 2))
    tests = []
    for a, b in contrasts:
        chances = ttest_ind(samples[a], samples[b], equal_var=False).pvalue * len(contrasts)
        tests.append([f"{a} and {b}", *(f"{min(1, p):.2g}" for p in chances)])
    return "\n\n".join(
        [
            markdown_table(["Sense", "Pairs", *(f"{name}, %" for name in MEASURES)], rates_table),
            markdown_table(["Corrected p", *MEASURES], tests),
        ]
    )
