"""A text of any length as one Doc. spaCy's memory grows with the text, so it reads it in parts."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from spacy.attrs import IDX
from spacy.language import Language
from spacy.tokens import Doc

from spacy_disco import storage
from spacy_disco.cli.messages import progress
from spacy_disco.components.extensions import (
    BROWN_CLUSTER,
    CONJOINED_VPS,
    MENTION_CHAINS,
    RELATIONS,
    refit_chain,
)
from spacy_disco.extents import Ranges
from spacy_disco.parsing.layout import read_layout
from spacy_disco.relations import refit_pair
from spacy_disco.storage import Record

# In characters: the longest part, and how much more is read on each side of it.
PART, CONTEXT = 100_000, 4_000
_AFTER_SENTENCE = re.compile(r"""[.?!]["'”’)\]]*\s+(?=\S)""")
_AFTER_WORD = re.compile(r"\s(?=\S)")
_INDENT = re.compile(r"\s*")


class Part(NamedTuple):
    """Character offsets: what is read, and within it the part that is kept."""

    read_from: int
    start: int
    end: int
    read_to: int


def parse_text(nlp: Language, text: str, *, with_bar: bool = True) -> Doc:
    if len(text) <= PART:
        return nlp(text)
    parts = list(split(text))
    pieces: list[Doc] = []
    records: dict[str, list[Record]] = defaultdict(list)
    clusters: dict[str, str] = {}
    for part in progress(parts, " parts") if with_bar else parts:
        doc = nlp(text[part.read_from : part.read_to])
        for name in (RELATIONS, CONJOINED_VPS):
            records[name] += _own_pairs(storage.read(doc, name, refit_pair) or [], part)
        chains = storage.read(doc, MENTION_CHAINS, refit_chain)
        records[MENTION_CHAINS] += _own_chains(chains or [], part)
        clusters |= storage.read_table(doc, BROWN_CLUSTER)
        doc.tensor = np.zeros((0,), dtype="float32")
        starts = np.asarray(doc.to_array([IDX])).ravel() + part.read_from
        first, last = np.searchsorted(starts, [part.start, part.end]).tolist()
        pieces.append(doc[first:last].as_doc())
    whole = Doc.from_docs(pieces, ensure_whitespace=False)
    for name, found in records.items():
        storage.write(whole, name, sorted(found, key=storage.text_order), text)
    storage.write_table(whole, BROWN_CLUSTER, clusters)
    return whole


def _own_pairs(records: list[Record], part: Part) -> Iterator[Record]:
    """A pair across a cut is seen from both sides. It goes with its later argument."""
    for extents, values in records:
        record = _shifted(extents, part.read_from), values
        if part.start <= storage.text_order(record)[1] < part.end:
            yield record


def _own_chains(records: list[Record], part: Part) -> Iterator[Record]:
    for extents, values in records:
        mentions = _shifted(extents, part.read_from)
        own = tuple(mention for mention in mentions if part.start <= mention[0][0] < part.end)
        if len(own) > 1:
            yield own, values


def _shifted(extents: tuple[Ranges, ...], shift: int) -> tuple[Ranges, ...]:
    return tuple(tuple((a + shift, b + shift) for a, b in ranges) for ranges in extents)


def split(text: str) -> Iterator[Part]:
    start = 0
    while start < len(text):
        end = _cut(text, start + PART // 2, start + PART)
        read_from = _cut(text, start - CONTEXT, start - CONTEXT // 2) if start else 0
        yield Part(min(read_from, start), start, end, _cut(text, end, end + CONTEXT // 2))
        start = end


def _cut(text: str, earliest: int, latest: int) -> int:
    """The last start of a paragraph in the stretch, or else of a sentence, or else of a word."""
    if latest >= len(text):
        return len(text)
    earliest = max(earliest, 0)
    for paragraph in reversed(read_layout(text[earliest:latest]).paragraph_starts[1:]):
        line = text.rfind("\n", earliest, earliest + paragraph)
        if line >= 0 and (indent := _INDENT.match(text, line)):
            return indent.end()
    sentences = [match.end() for match in _AFTER_SENTENCE.finditer(text, earliest, latest)]
    if sentences:
        return sentences[-1]
    word = _AFTER_WORD.search(text, latest)
    return word.end() if word else len(text)
