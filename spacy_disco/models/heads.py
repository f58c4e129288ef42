"""Small networks that answer the four questions from an encoder's vectors."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from spacy_disco.features.arguments import argument_facts
from spacy_disco.features.connectives import FIELDS, connective_table
from spacy_disco.features.links import link_shapes
from spacy_disco.features.view import View
from spacy_disco.models.pretrained import torch

nn = torch.nn
# Small numbers and hashes share one table for each head.
VALUE_SLOTS = 1021
PARSE_COLUMNS = ("tag", "dep", "edge")


class Inputs(NamedTuple):
    """What a head reads, in word numbers. Each array has a row for each row of the question."""

    words: np.ndarray
    # Words whose previous piece is read. Before a sentence, that is the mask.
    gaps: np.ndarray
    # (rows, stretches, 2): stretches whose vectors are averaged.
    stretches: np.ndarray
    values: np.ndarray


def _inputs(words: list, gaps: list, stretches: list, values: list) -> Inputs:
    count = len(words[0])
    slots = np.array(values, np.int64).reshape(-1, count).T + 97 * np.arange(len(values))
    return Inputs(
        np.array(words).T,
        np.array(gaps).T,
        np.array(stretches, np.int64).reshape(-1, 2, count).transpose(2, 0, 1),
        slots % VALUE_SLOTS,
    )


def head_inputs(question: str, view: View, rows: Any) -> Inputs:
    if question == "units":
        return _inputs([rows], [rows], [], [np.zeros_like(rows)])
    if question == "connectives":
        conn = dict(zip(FIELDS, connective_table(rows)[:, :-1], strict=True))
        words = [conn["conn"], conn["postconn"] - 1, conn["postconn"], conn["partner"]]
        return _inputs(words, [conn["conn"]], [], [conn[name] for name in FIELDS[3:]])
    start1, end1, start2, end2, tail = rows.bounds.T
    if question == "links":
        facts = link_shapes(view, rows)
        heads = [view.head_of(start1, end1), view.head_of(start2, end2)]
        names = "form units1 units2 units3 outside offset sentences2 paragraphs kind meaning"
        return _inputs(
            [start1, start2, tail, facts["conn"], *heads],
            [start1, end1, start2, end2],
            [(start1, end1), (start2, end2)],
            [facts[name] for name in names.split()],
        )
    facts = argument_facts(view, rows)
    values = [facts[name] for name in ("phrase", "meaning", "kind", "swapped", "distance")]
    return _inputs(
        [facts[name] for name in ("first2", "conn", "head1", "head2")],
        [start2],
        [(facts["first1"], facts["after1"]), (facts["first2"], facts["after2"])],
        [*values, rows.connective >= 0],
    )


class Head(nn.Module):
    def __init__(self, width: int, *, vectors: int, size: int, hidden: int, outputs: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, size)
        self.values = nn.Embedding(VALUE_SLOTS, 32)
        self.from_values = nn.Linear(32, hidden, bias=False)
        self.hidden = nn.Linear((vectors + 1) * size, hidden)
        self.dropout = nn.Dropout(0.2)
        self.output = nn.Linear(hidden, outputs)
        nn.init.normal_(self.values.weight, std=0.2)

    def forward(self, vectors: torch.Tensor, inputs: Inputs) -> torch.Tensor:
        """`vectors` has each word's first piece and the piece before it: (2, words, width)."""
        words, gaps, stretches, values = (torch.as_tensor(a, device=vectors.device) for a in inputs)
        # Only the words that these rows read are projected, and then a row of zeros for the rest.
        low = int(inputs.gaps.min())
        high = int(
            max(inputs.words.max() + 1, inputs.gaps.max() + 1, inputs.stretches.max(initial=0))
        )
        low = int(inputs.stretches.min(initial=low))
        own, before = nn.functional.pad(self.project(vectors[:, low:high]), (0, 0, 0, 1))
        absent = len(own) - 1
        words, gaps = (
            torch.where(i < low, absent, (i - low).clamp(max=absent)) for i in (words, gaps)
        )
        sums = nn.functional.pad(own.cumsum(0), (0, 0, 1, 0))[stretches - low]
        means = (sums[:, :, 1] - sums[:, :, 0]) / stretches.diff(dim=2).clamp(min=1)
        read = torch.cat([own[words], before[gaps], means], dim=1)
        joined = torch.cat([read.flatten(1), read[:, -1] * read[:, -2]], dim=1)
        hidden = self.hidden(joined) + self.from_values(self.values(values).sum(1))
        return self.output(self.dropout(nn.functional.gelu(hidden)))


class Heads(nn.Module):
    def __init__(self, width: int, labels: int) -> None:
        super().__init__()
        self.parse = nn.Embedding(64 * len(PARSE_COLUMNS), width)
        nn.init.zeros_(self.parse.weight)
        self.dropout = nn.Dropout(0.1)
        self.of = nn.ModuleDict(
            {
                "units": Head(width, vectors=2, size=96, hidden=96, outputs=1),
                "connectives": Head(width, vectors=5, size=96, hidden=96, outputs=1),
                "links": Head(width, vectors=12, size=128, hidden=192, outputs=1),
                "senses": Head(width, vectors=7, size=320, hidden=320, outputs=labels),
            }
        )

    def word_vectors(
        self, pieces: torch.Tensor, of_word: np.ndarray, parse: np.ndarray
    ) -> torch.Tensor:
        """`parse` has a row for each of PARSE_COLUMNS."""
        at = torch.as_tensor(np.maximum([of_word, of_word - 1], 0), device=pieces.device)
        codes = parse + 64 * np.arange(len(PARSE_COLUMNS))[:, None]
        embedded = self.parse(torch.as_tensor(codes, device=pieces.device)).sum(0)
        return self.dropout(pieces[at].float() + embedded)


def parse_columns(view: View) -> np.ndarray:
    return np.array([view.column[name][: len(view)] for name in PARSE_COLUMNS])
