"""Token numbers, for the formats that count in tokens, and running text from tokens."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from spacy.tokens import Doc

from spacy_disco.corpora import TOKENS
from spacy_disco.extents import Ranges

_CLOSES = re.compile(r"[.,;:!?%)\]}”’]+|n['’]t|['’](s|m|d|re|ve|ll)", re.IGNORECASE)
_OPENS = frozenset("([{“‘$")


class Tokens:
    """A text's tokens, numbered from 0 through the whole document."""

    def __init__(self, text: str, sentences: Sequence[Sequence[Sequence[int]]]) -> None:
        self.text = text
        self.starts = [start for sentence in sentences for start, _ in sentence]
        self.ends = [end for sentence in sentences for _, end in sentence]
        self._edges = [0, *accumulate(map(len, sentences))]

    @classmethod
    def of(cls, doc: Doc) -> Tokens:
        """The corpus's own tokens if the Doc came with some, or else spaCy's."""
        sentences = doc.user_data.get(TOKENS)
        if sentences is None:
            spans = doc.sents if doc.has_annotation("SENT_START") else [doc[:]]
            words = ([(t.idx, t.idx + len(t)) for t in span if not t.is_space] for span in spans)
            sentences = list(filter(None, words))
        return cls(doc.text, sentences)

    @property
    def sentences(self) -> list[range]:
        return list(map(range, self._edges, self._edges[1:]))

    def sentence_of(self, token: int) -> int:
        return bisect_right(self._edges, token) - 1

    def in_sentences(self, tokens: Sequence[int]) -> range:
        """All the tokens from the first one's sentence to the last one's."""
        first, last = self.sentence_of(tokens[0]), self.sentence_of(tokens[-1])
        return range(self._edges[first], self._edges[last + 1])

    def form(self, token: int) -> str:
        return self.text[self.starts[token] : self.ends[token]]

    def within(self, ranges: Ranges) -> list[int]:
        """The tokens that start in the ranges, or else the one that a short range lies in."""
        found: set[int] = set()
        for start, end in ranges:
            last = bisect_left(self.starts, end)
            starting = range(bisect_left(self.starts, start), last)
            found.update(starting or range(bisect_right(self.ends, start), last))
        return sorted(found)

    def chars(self, tokens: Iterable[int]) -> Ranges:
        found = token_runs(tokens)
        if found and not 0 <= found[0][0] <= found[-1][1] < len(self.starts):
            raise ValueError(f"a token number lies outside the document's {len(self.starts)}.")
        return tuple((self.starts[first], self.ends[last]) for first, last in found)


def token_runs(tokens: Iterable[int]) -> list[tuple[int, int]]:
    """The first and the last number of each unbroken run."""
    runs: list[tuple[int, int]] = []
    for token in sorted(set(tokens)):
        first = runs.pop()[0] if runs and runs[-1][1] == token - 1 else token
        runs.append((first, token))
    return runs


@dataclass
class Word:
    form: str
    # What follows it, where the file says so.
    space: str | None = None
    starts_sentence: bool = False


def copy_spacing(words: Sequence[Word], typed: str) -> None:
    """Take the spaces between words from the same words as they were typed."""
    position = 0
    for word in words[:-1]:
        if not typed.startswith(word.form, position):
            return
        position += len(word.form)
        word.space = " " if typed[position : position + 1].isspace() else ""
        while typed[position : position + 1].isspace():
            position += 1


def running_text(words: Sequence[Word]) -> tuple[str, list[list[tuple[int, int]]]]:
    """The text, and the characters of each sentence's words. Unknown spacing follows custom."""
    parts: list[str] = []
    sentences: list[list[tuple[int, int]]] = []
    position, in_quotes = 0, False
    for word, following in zip(words, [*words[1:], None], strict=False):
        if word.starts_sentence or not sentences:
            sentences.append([])
        sentences[-1].append((position, position + len(word.form)))
        in_quotes ^= word.form == '"'
        space = "" if following is None else word.space
        if following and space is None:
            opens = word.form in _OPENS or (word.form == '"' and in_quotes)
            closes = _CLOSES.fullmatch(following.form) or (following.form == '"' and in_quotes)
            space = "" if opens or closes or "-" in (word.form, following.form) else " "
        parts.append(word.form + (space or ""))
        position += len(parts[-1])
    return "".join(parts), sentences
