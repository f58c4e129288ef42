"""Fitting one hidden layer over sparse features.

scikit-learn's MLP updates every weight at every step and takes no soft targets, so this is
Adagrad on just the features of each batch.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from scipy import sparse

# From logits and row numbers to the gradient of the loss at those logits.
Errors = Callable[[np.ndarray, np.ndarray], np.ndarray]
CHOICES_PER_BATCH = 192


def fit_hidden(
    matrix: sparse.csr_matrix,
    choice_starts: np.ndarray,
    errors: Errors,
    *,
    size: int,
    outputs: int,
    epochs: int,
    dropout: float = 0.15,
    rate: float = 0.04,
    seed: int = 0,
) -> tuple[np.ndarray, np.ndarray]:
    """The weights into the layer and out of it. The rows of one choice stay in one batch."""
    random = np.random.default_rng(seed)
    inward = random.normal(0, 0.01, (matrix.shape[1], size)).astype(np.float32)
    outward = random.normal(0, 0.3, (size, outputs)).astype(np.float32)
    # The starting sums keep rare features from taking large steps.
    inward_sums, outward_sums = np.full(len(inward), 0.3, np.float32), np.ones_like(outward)
    lengths = np.diff(choice_starts, append=matrix.shape[0])
    for epoch in range(epochs):
        batches = np.array_split(
            random.permutation(len(lengths)), 1 + len(lengths) // CHOICES_PER_BATCH
        )
        for step, choices in enumerate(batches):
            counts = lengths[choices]
            rows = np.repeat(choice_starts[choices] + counts - np.cumsum(counts), counts)
            rows += np.arange(len(rows))
            batch = matrix[rows]
            batch.data *= (random.random(batch.nnz, np.float32) > dropout) / np.float32(1 - dropout)
            used = np.flatnonzero(np.bincount(batch.indices, minlength=len(inward)))
            batch = batch[:, used]
            hidden = np.maximum(batch @ inward[used], 0)
            error = errors(hidden @ outward, rows).astype(np.float32)
            inward_slope = batch.T @ (error @ outward.T * (hidden > 0))
            outward_slope = hidden.T @ error
            inward_sums[used] += np.mean(inward_slope**2, axis=1)
            outward_sums += outward_slope**2
            pace = rate * min(1, 2.02 - 2 * (epoch + step / len(batches)) / epochs)
            inward[used] -= inward_slope * (pace / np.sqrt(inward_sums[used]))[:, None]
            outward -= pace * outward_slope / np.sqrt(outward_sums)
    return inward, outward
