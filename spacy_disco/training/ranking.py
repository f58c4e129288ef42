"""Fitting a Ranker: a softmax over each group of rows, and over choosing none of them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import count

import numpy as np
from scipy.sparse import csr_matrix
from thinc.api import Adam

from spacy_disco.parsing.conjuncts.ranker import Ranker, Row

# Rows, and which of them are right.
Group = tuple[list[Row], list[bool]]

_WIDTH, _EPOCHS, _BATCHES, _RATE, _DROPOUT, _DECAY, _LEAST_COUNT = 16, 25, 20, 0.01, 0.3, 5e-4, 8


def fit_ranker(groups: Sequence[Group], members: int) -> Ranker:
    """Several small networks side by side, since their mean is steadier than any one of them."""
    rows = [row for group, _ in groups for row in group]
    numbers = count(1)
    values = [
        {value: next(numbers) for value, seen in Counter(column).items() if seen >= _LEAST_COUNT}
        for column in zip(*rows, strict=True)
    ]
    table = Ranker(values, np.empty(0), np.empty(0)).numbers(rows)
    offsets = np.arange(0, table.size + 1, table.shape[1])
    inputs = csr_matrix((np.ones(table.size, np.float32), table.ravel(), offsets))
    inputs = inputs @ csr_matrix(np.diag(np.arange(inputs.shape[1]) > 0))
    right = np.concatenate([labels for _, labels in groups])
    members_of = np.split(np.arange(len(rows)), np.cumsum([len(g) for g, _ in groups])[:-1])
    hidden, output = zip(
        *(_fit_network(inputs, right, members_of, seed) for seed in range(members)), strict=True
    )
    return Ranker(values, np.hstack(hidden), np.concatenate(output) / members)


def _fit_network(
    inputs: csr_matrix, right: np.ndarray, groups: list[np.ndarray], seed: int
) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(seed)
    hidden = random.normal(0, 0.05, (inputs.shape[1], _WIDTH)).astype(np.float32)
    output = random.normal(0, 0.2, _WIDTH).astype(np.float32)
    hidden[0] = 0
    optimizer = Adam(_RATE, beta2=0.99, grad_clip=0.0, use_averages=False)
    for epoch in range(_EPOCHS):
        optimizer.learn_rate = _RATE * (1 - epoch / _EPOCHS)
        for batch in np.array_split(random.permutation(len(groups)), _BATCHES):
            rows = np.concatenate([groups[i] for i in batch])
            group = np.repeat(np.arange(len(batch)), [len(groups[i]) for i in batch])
            kept = inputs[rows]
            kept.data *= (random.random(kept.nnz) > _DROPOUT) / (1 - _DROPOUT)
            units = np.maximum(kept @ hidden, 0)
            odds = np.exp(np.clip(units @ output, -30, 30))
            wanted = odds * right[rows]
            error = odds / (1 + np.bincount(group, odds))[group]
            error -= wanted / (1e-20 + np.bincount(group, wanted))[group]
            error = error.astype(np.float32) / len(batch)
            d_hidden = kept.T @ (np.outer(error, output) * (units > 0)) + _DECAY * hidden
            d_output = units.T @ error + _DECAY * output
            hidden, _ = optimizer((0, "hidden"), hidden, d_hidden)
            output, _ = optimizer((0, "output"), output, d_output)
    return hidden, output
