"""Features that join a few facts about a row, declared as text and hashed all at once.

A template such as `head2.dep first2.word kind` names its facts: a column of the View at an anchor
word, or a plain value.
"""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from spacy_disco.features.base import Features, multiplier
from spacy_disco.features.view import COLUMNS, View
from spacy_disco.features.wording import describe_facts


class Templates:
    def __init__(self, declaration: str) -> None:
        """Templates are divided by commas or line breaks."""
        parts = declaration.replace("\n", ",").split(",")
        self.templates = list(dict.fromkeys(tuple(p.split()) for p in parts if p.strip()))
        names = sorted({name for template in self.templates for name in template})
        at_words = [name for name in names if "." in name]
        self._values = [name for name in names if "." not in name]
        self._anchors = sorted({name.split(".")[0] for name in at_words})
        self._anchor_of = np.array([self._anchors.index(n.split(".")[0]) for n in at_words], int)
        self._column_of = np.array([[COLUMNS.index(n.split(".")[1])] for n in at_words], int)
        facts = at_words + self._values
        self._multipliers = np.array([[multiplier(name)] for name in facts] + [[0]])
        width = max(map(len, self.templates))
        self._facts_of = np.array(
            [[facts.index(name) for name in t] + [-1] * (width - len(t)) for t in self.templates]
        ).T
        self._salts = np.array([[multiplier("+".join(t) + "+")] for t in self.templates])

    def __call__(
        self, view: View, facts: Mapping[str, np.ndarray], rows: np.ndarray | None = None
    ) -> Features:
        """`facts` has a word number for each anchor and a number for each value, in every row."""
        table = np.array([facts[name] for name in (*self._anchors, *self._values)], np.int64)
        is_grid = rows is None
        if rows is None:
            rows = np.arange(table.shape[1])
        else:
            table = table[:, rows]
        if not len(rows):
            return Features(rows, rows, None, str)
        at_words = view.table[self._column_of, table[self._anchor_of]]
        hashed = np.concatenate([at_words, table[len(self._anchors) :], table[:1]])
        hashed *= self._multipliers
        keys = hashed[self._facts_of[0]] + self._salts
        for position in self._facts_of[1:]:
            keys += hashed[position]

        def describe(entry: int) -> str:
            template, row = divmod(entry, len(rows))
            return describe_facts(view, self.templates[template], facts, rows[row])

        return Features(
            rows[None].repeat(len(keys), 0).ravel(), keys.ravel(), None, describe, is_grid
        )
