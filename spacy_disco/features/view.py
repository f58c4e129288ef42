"""A text as the models see it: columns of numbers, one row a word."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np

from spacy_disco.clusters import Clusters, hash_words
from spacy_disco.coref.sieve import Chain, resolve
from spacy_disco.parsing.conjuncts import Conjuncts, find_conjuncts
from spacy_disco.parsing.labels import DEPS, TAGS
from spacy_disco.parsing.text import Text

# Rows of padding after the last word. Negative word numbers reach them too.
PAD = 4
NO_WORD = -1
COLUMNS = ("word", "tag", "pos", "dep", "cluster", "class", "family", "shape", "side", "vp", "edge")
ROLES = ("subject", "aux", "negation", "marker", "object", "adverb")

_TAG_IDS = {tag: i for i, tag in enumerate(TAGS, 1)}
_DEP_IDS = {dep: i for i, dep in enumerate(DEPS, 1)}
_POS_OF_TAG = np.array([0, *(_TAG_IDS.get(tag[:2], _TAG_IDS[tag]) for tag in TAGS)])
_ROLE_OF = {
    **dict.fromkeys(("nsubj", "nsubjpass", "csubj", "expl"), "subject"),
    **dict.fromkeys(("aux", "auxpass"), "aux"),
    **dict.fromkeys(("dobj", "attr", "acomp", "ccomp", "xcomp"), "object"),
    "neg": "negation",
    "mark": "marker",
    "advmod": "adverb",
}
_ROLE_OF_DEP = np.array([-1, *(ROLES.index(_ROLE_OF[d]) if d in _ROLE_OF else -1 for d in DEPS)])


def tag_mask(*tags: str) -> np.ndarray:
    """Index it with the tag column to find the words that have one of these tags."""
    return np.array([False, *(tag in tags for tag in TAGS)])


def dep_mask(*deps: str) -> np.ndarray:
    return np.array([False, *(dep in deps for dep in DEPS)])


_HEADS_NOTHING = dep_mask("punct", "cc", "intj", "mark")


class View:
    def __init__(
        self,
        text: Text,
        clusters: Clusters,
        conjuncts: list[Conjuncts] | None = None,
        chains: list[Chain] | None = None,
    ) -> None:
        self.text = text
        self.clusters = clusters
        self.conjuncts = find_conjuncts(text) if conjuncts is None else conjuncts
        self._chains = chains
        # For what a scorer or a feature family works out once for each text.
        self.cache: dict[Any, Any] = {}
        size = len(text)
        self.heads = np.array(text.heads + [NO_WORD] * PAD)
        self.table = np.zeros((len(COLUMNS), size + PAD), np.int64)
        self.column = dict(zip(COLUMNS, self.table, strict=True))
        word, tag, pos, dep, cluster, middle, family, shape, side, vp, edge = self.table[:, :size]

        norms = hash_words(text.norms)
        word[:] = norms.view(np.int64)
        tag[:] = [_TAG_IDS.get(name, 1) for name in text.tags]
        pos[:] = _POS_OF_TAG[tag]
        dep[:] = [_DEP_IDS.get(name, 1) for name in text.deps]
        self.classes = clusters.lookup(hash_words(text.plain_words), norms)
        cluster[:] = clusters.prefix_codes(None)[self.classes]
        middle[:] = clusters.prefix_codes(8)[self.classes]
        family[:] = clusters.prefix_codes(5)[self.classes]
        shape[:] = [1 + form[:1].isupper() + 2 * form[:1].isdigit() for form in text.words]
        offset = self.heads[:size] - np.arange(size)
        side[:] = np.sign(offset) * bucket(np.abs(offset))
        for left, right, conjunction, left_head, right_head in self.conjuncts:
            vp[right_head] |= 8
            vp[left_head] |= 4
            vp[min(right[0], conjunction[0] if conjunction else size)] |= 1 if conjunction else 2
            vp[left[0]] |= 16
        edge[text.sentence_starts] = 1
        edge[text.paragraph_starts] = 2
        self.column["edge"][size] = 2

    def __len__(self) -> int:
        return len(self.text)

    @property
    def chains(self) -> list[Chain]:
        if self._chains is None:
            self._chains = resolve(self.text)
        return self._chains

    @cached_property
    def dependents(self) -> np.ndarray:
        """For each of ROLES and each word, its first dependent in that role, or NO_WORD."""
        found = np.full((len(ROLES) + 1, len(self.heads)), NO_WORD)
        backwards = np.arange(len(self) - 1, -1, -1)
        found[_ROLE_OF_DEP[self.column["dep"][backwards]], self.heads[backwards]] = backwards
        return found[:-1]

    @cached_property
    def edges(self) -> np.ndarray:
        """The first and the last word of each word's subtree."""
        return np.array([side + [NO_WORD] * PAD for side in self.text.edges])

    @cached_property
    def phrases(self) -> np.ndarray:
        """The heads of the largest phrases that start, and that end, at each word."""
        found = np.full(self.edges.shape, NO_WORD)
        found[:, : len(self)] = np.arange(len(self))
        bottom_up = np.array(self.text.top_down[::-1])
        found[0, self.edges[0, bottom_up]] = bottom_up
        found[1, self.edges[1, bottom_up]] = bottom_up
        return found

    @cached_property
    def sentence(self) -> np.ndarray:
        """Each word's sentence number."""
        return np.cumsum(self.column["edge"] > 0) - 1

    @cached_property
    def sentence_starts(self) -> np.ndarray:
        """Ends with NO_WORD, which is also the start of sentence -1."""
        return np.array([*self.text.sentence_starts, NO_WORD])

    @cached_property
    def _height_keys(self) -> np.ndarray:
        depths = np.array(self.text.depths + [0] * PAD) + 99 * _HEADS_NOTHING[self.column["dep"]]
        return (depths << 32) + np.arange(len(depths))

    def head_of(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        """The first of the words nearest to the root, in each stretch."""
        bounds = np.empty(2 * len(starts), np.int64)
        bounds[0::2], bounds[1::2] = starts, ends
        keys = self._height_keys[: ends.max(initial=0) + 1]
        return np.minimum.reduceat(keys, bounds)[0::2] & 0xFFFFFFFF


_BUCKETS = np.searchsorted([1, 2, 3, 4, 6, 9, 14, 21, 32], np.arange(33), side="right")


def bucket(counts: np.ndarray) -> np.ndarray:
    """Counts on a roughly logarithmic scale."""
    return _BUCKETS[np.minimum(counts, 32)]
