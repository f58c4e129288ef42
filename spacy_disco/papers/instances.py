"""Labelled pairs from a corpus, whose feature matrices are computed once."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np
from spacy.tokens import Doc

from spacy_disco.clusters import Clusters, read_paths
from spacy_disco.features.view import View
from spacy_disco.features.word_lists import BROWN, WordLists
from spacy_disco.models.columns import Block, extract_block
from spacy_disco.parsing.pairs import Pairs, Reading, pairs_to_label
from spacy_disco.parsing.text import Text

Answer = TypeVar("Answer")


class Resources:
    """The lexicons and the 3,200 Brown clusters in a folder."""

    def __init__(self, folder: str | Path) -> None:
        self.lists = WordLists(Path(folder).resolve())
        self.clusters = Clusters.from_paths(read_paths(self.lists.path(BROWN)))

    def views(self, docs: Iterable[Doc]) -> list[View]:
        views = [View(text, self.clusters) for text in map(Text, docs) if len(text)]
        for view in views:
            view.cache[WordLists] = self.lists
        return views


@dataclass
class Instances(Generic[Answer]):
    texts: list[tuple[View, Pairs]]
    answers: list[Answer]
    _blocks: dict[str, Block] = field(default_factory=dict)

    @classmethod
    def collect(
        cls, views: Iterable[View], find: Callable[[View], Sequence[tuple[Reading, Answer]]]
    ) -> Instances[Answer]:
        found = [(view, rows) for view in views if (rows := find(view))]
        if not found:
            raise ValueError("The corpus has no relations of the kind that this paper is about.")
        texts = [(view, pairs_to_label([reading for reading, _ in rows])) for view, rows in found]
        return cls(texts, [answer for _, rows in found for _, answer in rows])

    @cached_property
    def documents(self) -> np.ndarray:
        """Each pair's document number."""
        return np.repeat(np.arange(len(self.texts)), [len(pairs) for _, pairs in self.texts])

    def blocks(self, families: Iterable[str], rows: np.ndarray) -> dict[str, Block]:
        for family in set(families) - self._blocks.keys():
            self._blocks[family] = extract_block(family, self.texts)
        return {family: self._blocks[family].take(rows) for family in families}
