"""Text that may have gaps: an argument, a connective or a verb phrase."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from spacy.tokens import Doc, Span, Token

# Character ranges of a Doc's text, in order, each with an exclusive end.
Ranges = tuple[tuple[int, int], ...]
_idx = attrgetter("idx")


class Extent:
    """Iterates over Tokens. It holds character offsets, so it outlives merges and splits."""

    __slots__ = ("doc", "ranges")

    def __init__(self, doc: Doc, ranges: Ranges) -> None:
        self.doc = doc
        self.ranges = ranges

    @classmethod
    def of(cls, part: ExtentLike) -> Extent:
        """From a Span, a Token or several of them. White space at an edge is left out."""
        if isinstance(part, Extent):
            return part
        pieces = [part] if isinstance(part, (Span, Token)) else part
        if not isinstance(pieces, Iterable) or isinstance(pieces, str):
            raise TypeError(f"Expected a Span or a list of Spans, not {type(part).__name__}.")
        tokens: list[Token] = []
        for piece in pieces:
            if not isinstance(piece, (Span, Token)):
                raise TypeError(f"Expected a Span in the list, not {type(piece).__name__}.")
            tokens += [piece] if isinstance(piece, Token) else piece
        ranges = token_ranges(tokens)
        if not ranges:
            raise ValueError("An argument or connective cannot be empty or only white space.")
        if any(token.doc is not tokens[0].doc for token in tokens):
            raise ValueError("The Spans of an argument or connective must come from one Doc.")
        return cls(tokens[0].doc, ranges)

    @property
    def spans(self) -> list[Span]:
        return [_span(self.doc, start, end) for start, end in self.ranges]

    @property
    def text(self) -> str:
        """The pieces, joined by a space."""
        return " ".join(span.text for span in self.spans)

    @property
    def start_char(self) -> int:
        return self.ranges[0][0]

    @property
    def end_char(self) -> int:
        return self.ranges[-1][1]

    def __iter__(self) -> Iterator[Token]:
        for start, end in self.ranges:
            yield from _span(self.doc, start, end)

    def __len__(self) -> int:
        return sum(map(len, self.spans))

    def __bool__(self) -> bool:
        return bool(self.ranges)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Extent) and self.doc is other.doc and self.ranges == other.ranges

    def __hash__(self) -> int:
        return hash(self.ranges)

    def __repr__(self) -> str:
        return self.text


ExtentLike = Extent | Span | Token | Iterable[Span] | Iterable[Token]


def _span(doc: Doc, start: int, end: int) -> Span:
    exact = doc.char_span(start, end)
    return doc[_token_from(doc, start) : _token_from(doc, end)] if exact is None else exact


def _token_from(doc: Doc, char: int) -> int:
    return bisect_left(doc, char, key=_idx)


def token_ranges(tokens: Iterable[Token]) -> Ranges:
    """The fewest ranges that cover the tokens. Only a word makes a gap; white space does not."""
    ranges: list[tuple[int, int]] = []
    previous = -1
    for i, token in sorted({token.i: token for token in tokens if not token.is_space}.items()):
        start = token.idx
        if ranges and all(token.doc[between].is_space for between in range(previous + 1, i)):
            start = ranges.pop()[0]
        ranges.append((start, token.idx + len(token)))
        previous = i
    return tuple(ranges)


def snap(doc: Doc, ranges: Iterable[Sequence[int]]) -> Ranges:
    """Ranges of whole tokens. A token that lies across an edge goes with its first character."""
    return token_ranges(token for start, end in ranges for token in _span(doc, start, end))


def widen(doc: Doc, ranges: Iterable[Sequence[int]]) -> Ranges:
    """Ranges of every token that the given ranges touch."""
    spans = (doc.char_span(start, end, alignment_mode="expand") for start, end in ranges)
    return token_ranges(token for span in spans for token in span or ())


def overlap(a: Ranges, b: Ranges) -> bool:
    return any(start < b_end and b_start < end for start, end in a for b_start, b_end in b)


def text_length(doc: Doc) -> int:
    """`len(doc.text)`, without building the text."""
    return doc[-1].idx + len(doc[-1].text_with_ws) if len(doc) else 0
