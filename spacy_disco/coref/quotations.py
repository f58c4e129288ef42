"""Direct speech, in which "I" and "you" are not the writer and the reader."""

from __future__ import annotations

from bisect import bisect_right

from spacy_disco.parsing.text import Run, Text

_MARKS = frozenset('"“”')
# How far from a quotation its speaker may be named.
_REACH = 6


class Quotations:
    def __init__(self, text: Text) -> None:
        self.text = text
        self.runs: list[Run] = []
        opened = paragraph = None
        for i in [i for i, word in enumerate(text.words) if word in _MARKS]:
            here = bisect_right(text.paragraph_starts, i)
            if opened is not None and here == paragraph and text.words[i] != "“":
                self.runs.append((opened, i + 1))
                opened = None
            elif text.words[i] != "”":
                opened, paragraph = i, here

    def around(self, word: int) -> Run | None:
        following = bisect_right(self.runs, (word, 0))
        return (
            self.runs[following - 1] if following and word < self.runs[following - 1][1] else None
        )

    def speaker(self, quote: Run) -> int | None:
        """The subject of the nearest verb outside a quotation that governs a word inside it."""
        text, (start, end) = self.text, quote
        for above in text.heads[start:end]:
            if not start <= above < end and start - _REACH <= above < end + _REACH:
                for child in text.children[above]:
                    if text.deps[child] == "nsubj" and not self.around(child):
                        return child
        return None
