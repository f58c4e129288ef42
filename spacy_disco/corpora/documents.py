"""What every reader finds in a file, before spaCy has seen it, and its way onto a Doc."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from spacy.tokens import Doc

from spacy_disco import senses
from spacy_disco.components.extensions import get_relations, set_relations
from spacy_disco.corpora import CONNECTIVES, DOC_ID
from spacy_disco.corpora.files import MAX_CHARACTERS, InputError, logger
from spacy_disco.extents import Ranges
from spacy_disco.inventories import spell
from spacy_disco.relations import Relation

_IN_WORD = re.compile(r"[^\W_]{2}")


@dataclass
class Annotation:
    """One relation in characters, with the file and line that it came from."""

    where: str
    type: str
    sense: str
    arg1: Ranges
    arg2: Ranges
    connective: Ranges = ()
    inserted: str | None = None
    score: float = 1.0

    def __post_init__(self) -> None:
        self.type, self.sense = senses.canonical_type(self.type), spell(self.sense)
        if self.type in senses.SENSELESS and not self.sense:
            self.sense = self.type
        elif self.sense in senses.SENSELESS and not self.connective:
            self.type = self.sense
        if not self.sense:
            raise ValueError(f"this {self.type} relation has no sense.")
        if not 0 <= self.score <= 1:
            raise ValueError(f"a score lies between 0 and 1, not {self.score}.")


@dataclass
class Document:
    id: Any
    text: str
    # None where the file says nothing about relations.
    annotations: list[Annotation] | None = None
    connectives: Ranges | None = None
    user_data: dict[str, Any] = field(default_factory=dict)

    def mark(self, doc: Doc) -> Doc:
        """Give a Doc of this text its name and its columns, but nothing of the gold annotation."""
        doc.user_data.update(self.user_data | {DOC_ID: self.id})
        return doc

    def annotate(self, doc: Doc) -> Doc:
        self.mark(doc)
        if self.connectives is not None:
            spans = (doc.char_span(*chars, alignment_mode="expand") for chars in self.connectives)
            doc.spans[CONNECTIVES] = [span for span in spans if span is not None]
        if self.annotations is not None:
            self._check_offsets(self.annotations)
            set_relations(doc, self._relations(doc, self.annotations))
        return doc

    def _check_offsets(self, annotations: list[Annotation]) -> None:
        """A text that was saved again, with other line ends or bytes, no longer fits them."""
        edges: dict[int, str] = {}
        for annotation in annotations:
            for start, end in (*annotation.arg1, *annotation.arg2, *annotation.connective):
                if not 0 <= start <= end <= len(self.text):
                    raise InputError(
                        f"{annotation.where}: characters {start}..{end} are not in {self.id}, "
                        f"which has {len(self.text)}. Is it the text that was annotated?"
                    )
                edges |= dict.fromkeys((start, end), annotation.where)
        astray = [edge for edge in edges if edge and _IN_WORD.match(self.text, edge - 1)]
        if len(astray) > max(2, len(edges) / 4):
            raise InputError(
                f"{edges[min(astray)]}: this and many other offsets fall inside words of "
                f"{self.id}. Were the text's line ends changed, or is --encoding needed?"
            )

    def _relations(self, doc: Doc, annotations: list[Annotation]) -> Iterator[Relation]:
        for annotation in annotations:
            values = dict(vars(annotation))
            where = values.pop("where")
            try:
                yield Relation.from_chars(doc, **values)
            except ValueError as error:
                # Published corpora have a few lines whose arguments are empty or overlap.
                reason = "its arguments overlap." if "overlaps" in str(error) else error
                logger.warning(f"{where}: relation left out: {reason}")


def is_masked(text: str) -> bool:
    """Whether the words were replaced by underscores, as in corpora whose text is licensed."""
    words = text[:5000].split()
    return len(words) > 1 and sum(not word.strip("_") for word in words) > 0.8 * len(words)


def check_size(name: object, characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError(
            f"{name}: over the limit of {MAX_CHARACTERS:,} characters for one document. "
            "Split it into several."
        )


def text_from_pieces(name: str, pieces: Sequence[tuple[int, str]]) -> str:
    """Each piece at its offset, and spaces wherever the text is unknown."""
    size = max((start + len(piece) for start, piece in pieces), default=0)
    check_size(name, size)
    characters = [" "] * size
    for start, piece in pieces:
        characters[start : start + len(piece)] = piece
    return "".join(characters)


def parse_span_list(cell: str) -> Ranges:
    """`3..9;12..20`, as the PDTB writes character offsets."""
    ranges = []
    for part in filter(None, map(str.strip, cell.split(";"))):
        match = re.fullmatch(r"(\d+)\.\.(\d+)", part)
        if not match or int(match[1]) > int(match[2]):
            raise ValueError(f"{cell!r} is not a list of spans, such as 3..9;12..20.")
        ranges.append((int(match[1]), int(match[2])))
    return tuple(ranges)


def format_span_list(ranges: Ranges) -> str:
    return ";".join(f"{start}..{end}" for start, end in ranges)


def to_ranges(pairs: Iterable[Sequence[int]]) -> Ranges:
    return tuple((int(start), int(end)) for start, end in pairs)


def with_ids(docs: Iterable[Doc]) -> Iterator[tuple[Any, Doc]]:
    """A Doc that has no id goes by its number."""
    for number, doc in enumerate(docs, 1):
        yield doc.user_data.get(DOC_ID, f"doc{number}"), doc


def relations_of(doc: Doc) -> list[Relation]:
    return get_relations(doc) or []
