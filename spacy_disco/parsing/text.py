"""A parsed Doc as flat lists of words, which is all that the rules and the models read."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property
from unicodedata import normalize

import numpy as np
from spacy.attrs import DEP, HEAD, IDX, IS_SPACE, LENGTH, NORM, SENT_START, TAG
from spacy.tokens import Doc

from spacy_disco.extents import Ranges
from spacy_disco.parsing.labels import to_spacy_scheme
from spacy_disco.parsing.layout import read_layout

# Word numbers `(start, end)`, with an exclusive end.
Run = tuple[int, int]
BOM = "\ufeff"
_STRAIGHT = str.maketrans("“”‘’", "\"\"''")


class Text:
    """The words of a Doc, numbered from 0, without white space and line markup.

    Dependencies are in spaCy's English scheme, whichever scheme the Doc has. A root is its own
    head. No arc crosses the start of a paragraph. Lemmas and entities are not read, so that
    pipelines without them work as well.
    """

    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        self.token_count = len(doc)
        self.string = doc.text
        table = doc.to_array([NORM, TAG, DEP, HEAD, IDX, LENGTH, SENT_START, IS_SPACE])
        table = table.reshape(len(doc), 8)
        numbers = table[:, 3:].view(np.int64)
        layout = read_layout(self.string)
        is_word = numbers[:, 4] == 0
        if layout.markup:
            token_ends = numbers[:, 1] + numbers[:, 2]
            for first, last in token_ends.searchsorted(layout.markup, "right"):
                is_word[first:last] = False
        if self.string.startswith(BOM) and not doc[0].text.strip(BOM).strip():
            is_word[0] = False
        tokens = is_word.nonzero()[0]
        words = numbers[tokens]

        self.tokens: list[int] = tokens.tolist()
        self.starts: list[int] = words[:, 1].tolist()
        self.ends: list[int] = (words[:, 1] + words[:, 2]).tolist()
        self.words = [self.string[a:b] for a, b in zip(self.starts, self.ends, strict=True)]
        strings = doc.vocab.strings
        self.norms, self.tags, self.deps = (
            [strings[key] for key in column] for column in table[tokens, :3].T.tolist()
        )
        if self.words and self.words[0].startswith(BOM):
            self.words[0], self.norms[0] = self.words[0][1:], self.norms[0].lstrip(BOM)
        # The words with straight quotes and composed accents.
        self.plain_words = self.words
        if not self.string.isascii():
            self.plain_words, self.norms = _plain(self.words), _plain(self.norms)
        if self.words:
            _require_parse(self.tags, self.deps)

        size = len(tokens)
        first_words = {bisect_left(self.ends, start + 1) for start in layout.paragraph_starts}
        self.paragraph_starts: list[int] = sorted((first_words | {0}) - {size})
        # A sentence that spaCy starts on white space starts at the next word.
        sentences = tokens.searchsorted((numbers[:, 3] == 1).nonzero()[0]).tolist()
        self.sentence_starts: list[int] = sorted({*sentences, *self.paragraph_starts} - {size})
        self.heads: list[int] = self._heads(tokens, is_word, numbers[:, 0])
        to_spacy_scheme(self.norms, self.tags, self.deps, self.heads)
        self._cut_arcs_between_paragraphs()

    @staticmethod
    def _heads(tokens: np.ndarray, is_word: np.ndarray, offsets: np.ndarray) -> list[int]:
        """A word that hangs on white space takes that token's head, or becomes a root."""
        heads = tokens + offsets[tokens]
        heads = np.where(is_word[heads], heads, heads + offsets[heads])
        return np.searchsorted(tokens, np.where(is_word[heads], heads, tokens)).tolist()

    def _cut_arcs_between_paragraphs(self) -> None:
        heads, deps = self.heads, self.deps
        for start, end in self.paragraphs:
            for i in range(start, end):
                if heads[i] == i or not start <= heads[i] < end:
                    heads[i], deps[i] = i, "ROOT"

    def __len__(self) -> int:
        return len(self.words)

    @property
    def paragraphs(self) -> list[Run]:
        return runs(self.paragraph_starts, len(self))

    @property
    def sentences(self) -> list[Run]:
        return runs(self.sentence_starts, len(self))

    @cached_property
    def children(self) -> list[list[int]]:
        """Each word's dependents, from left to right."""
        children: list[list[int]] = [[] for _ in self.heads]
        for i, head in enumerate(self.heads):
            if head != i:
                children[head].append(i)
        return children

    @cached_property
    def top_down(self) -> list[int]:
        """Every word, after its head."""
        order = [i for i, head in enumerate(self.heads) if head == i]
        children = self.children
        for i in order:
            order += children[i]
        return order

    @cached_property
    def depths(self) -> list[int]:
        depths, heads = [-1] * len(self), self.heads
        for i in self.top_down:
            depths[i] = depths[heads[i]] + 1
        return depths

    @cached_property
    def edges(self) -> tuple[list[int], list[int]]:
        """The first and the last word of each word's subtree."""
        lefts, rights, heads = list(range(len(self))), list(range(len(self))), self.heads
        for i in reversed(self.top_down):
            head = heads[i]
            if lefts[i] < lefts[head]:
                lefts[head] = lefts[i]
            if rights[i] > rights[head]:
                rights[head] = rights[i]
        return lefts, rights

    def chars(self, word_runs: Iterable[Run]) -> Ranges:
        return tuple([(self.starts[start], self.ends[end - 1]) for start, end in word_runs])

    def word_runs(self, ranges: Ranges) -> list[Run]:
        """The words that start in each character range."""
        found = ((bisect_left(self.starts, a), bisect_left(self.starts, b)) for a, b in ranges)
        return [(start, end) for start, end in found if start < end]


def runs(starts: list[int], size: int) -> list[Run]:
    return list(zip(starts, [*starts[1:], size], strict=False))


def _plain(words: list[str]) -> list[str]:
    return [w if w.isascii() else normalize("NFC", w).translate(_STRAIGHT) for w in words]


def _require_parse(tags: list[str], deps: list[str]) -> None:
    if not any(deps) or not any(tags):
        missing = "part-of-speech tags (token.tag_)" if any(deps) else "dependency parse"
        raise ValueError(
            f"This Doc has no {missing}. spacy-disco needs a tagger and a parser before it: "
            'load a pipeline such as spacy.load("en_core_web_sm"), leave both enabled, and add '
            "the component after them."
        )
