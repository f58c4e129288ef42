"""Where paragraphs start, however the lines of a text were broken."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

# No one wraps lines wider than this, or narrower than that; other lines are whole paragraphs.
WIDEST_WRAP, NARROWEST_WRAP = 132, 28

_LINE = re.compile(
    r"""(?P<quote>(?:[^\S\r\n]|\ufeff|>(?=[\s>]|[A-Za-z]{2}))*)
        (?P<marker>(?:\#{1,6}|[-*+•◦▪‣·●]|\d{1,2}[.)])[^\S\r\n]+(?=\S)|[-=*_~`]{3,}(?!\S))?
        (?P<words>[^\r\n\f\u2029]*)
        (?:\r\n|[\r\n\f\u2029]|\Z)""",
    re.VERBOSE,
)
_ENDS_SENTENCE = re.compile(r"""[.?!…:]["'”’)\]]*$""")
_SPEAKER = re.compile(r"[A-Z][\w.-]*(?: [A-Z0-9][\w.-]*){0,2}: +(?=\S)")


class Line(NamedTuple):
    start: int
    words_start: int
    words: str
    quote_depth: int
    marker: str

    @property
    def width(self) -> int:
        return self.words_start - self.start + len(self.words)


class Layout(NamedTuple):
    """Character offsets."""

    paragraph_starts: list[int]
    # Bullets, heading marks, rules, e-mail quote marks, speakers' names and fenced code, which
    # are not words of any clause.
    markup: list[tuple[int, int]]


def read_layout(text: str) -> Layout:
    starts, markup = [], []
    for has_words, lines in groupby(_lines(text), key=lambda line: bool(line.words)):
        block = list(lines)
        markup += [
            (line.start, line.words_start) for line in block if line.marker or line.quote_depth
        ]
        if has_words:
            # A line with no space is one long word, such as a URL, which overhangs any margin.
            margin = max((line.width for line in block if " " in line.words), default=0)
            starts.append(block[0].words_start)
            starts += [b.words_start for a, b in pairwise(block) if not _runs_on(a, b, margin)]
    return Layout(starts, markup)


def _lines(text: str) -> Iterator[Line]:
    matches = list(_LINE.finditer(text))
    labels = [_SPEAKER.match(match["words"]) for match in matches]
    turns = Counter(label[0] for label in labels if label)
    fences = [i for i, match in enumerate(matches) if match[0].lstrip().startswith("```")]
    code = {i for a, b in zip(fences[::2], fences[1::2], strict=False) for i in range(a, b + 1)}
    for i, (match, label) in enumerate(zip(matches, labels, strict=True)):
        start, words, marker = match.start("words"), match["words"].rstrip(), match["marker"] or ""
        if i in code:
            start, words, marker = start + len(words), "", "```"
        elif label and turns[label[0]] > 1:
            start, words, marker = start + label.end(), words[label.end() :], label[0]
        yield Line(match.start(), start, words, match["quote"].count(">"), marker.strip())


def _runs_on(line: Line, following: Line, margin: int) -> bool:
    """Whether the break after `line` was made only because the line was full."""
    if following.marker or line.marker.startswith("#") or line.quote_depth != following.quote_depth:
        return False
    if line.words[0] == "|" or "\t" in line.words:
        return False
    ends_sentence = _ENDS_SENTENCE.search(line.words[-6:])
    if following.words[0].islower() and not ends_sentence and line.width >= NARROWEST_WRAP:
        return True
    if _SPEAKER.match(following.words) and (ends_sentence or _SPEAKER.match(line.words)):
        return False
    if margin < NARROWEST_WRAP:
        return following.words[0].islower()
    needed = line.width + 1 + len(following.words.split(maxsplit=1)[0])
    # Lines set in a proportional font end unevenly.
    return margin <= WIDEST_WRAP and needed > margin * (1 if ends_sentence else 0.8)
