"""Plain records in `doc.user_data`, which come through whatever spaCy does to a Doc.

Each kind of record is one entry, keyed as a Token extension on character 0. `Doc.from_docs` and
`Span.as_doc` shift such keys by the right number of characters, so the key says how far the
offsets inside have moved. A checksum of each extent's text says whether that text came along.
Records are packed as bytes, because millions of small tuples would keep the garbage collector busy.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import accumulate
from typing import Any
from weakref import ref
from zlib import crc32

import msgpack
import numpy as np
from spacy.tokens import Doc

from spacy_disco.extents import Ranges, text_length

FORMAT = 1

# Extents, and any other values that msgpack can hold.
Record = tuple[tuple[Ranges, ...], Any]
# Mends a record after its Doc was cut, joined or retokenized; None drops it. An extent whose text
# is no longer there arrives as None.
Refit = Callable[[Doc, list[Ranges | None], Any], Record | None]


@dataclass
class _Loaded:
    """Records as they stand on one Doc. They hold no reference to it, so it can be freed."""

    sizes: tuple[int, int]
    entries: dict[tuple, Any]
    content: Any

    def is_current(self, doc: Doc) -> bool:
        return self.sizes == (len(doc), len(_user_data(doc))) and all(
            _user_data(doc).get(key) is entry for key, entry in self.entries.items()
        )

    @cached_property
    def bounds(self) -> tuple[list[int], list[int]]:
        """For bisection: the furthest end up to each record, and the first start from it on."""
        filled = [[ranges for ranges in extents if ranges] for extents, _ in self.content]
        ends = (max(ranges[-1][1] for ranges in extents) for extents in filled)
        starts = (min(ranges[0][0] for ranges in extents) for extents in reversed(filled))
        return list(accumulate(ends, max)), list(accumulate(starts, min))[::-1]


@lru_cache(maxsize=16)
def _recently_read(doc: ref[Doc]) -> dict[str, _Loaded]:
    """Unpacked records by name, so that a loop over a Doc's spans unpacks them once."""
    return {}


def write(doc: Doc, name: str, records: Iterable[Record] | None, text: str | None = None) -> None:
    """Replace the records of one kind. Pass `doc.text` if you have it: it is slow to build."""
    entry = None
    if records is not None:
        text = doc.text if text is None else text
        records = tuple(records)
        checksums = tuple(
            tuple([_checksum(text, ranges) for ranges in extents]) for extents, _ in records
        )
        # srsly's msgpack searches the installed plug-ins on each call, which is slow.
        packed = msgpack.packb((records, checksums), default=np.generic.item)
        entry = (FORMAT, len(doc), len(text), packed)
    _replace(doc, name, entry)


def write_table(doc: Doc, name: str, table: dict[str, Any]) -> None:
    """Values by word form, which no change to the Doc can put out of place."""
    _replace(doc, name, (FORMAT, table))


def read_table(doc: Doc, name: str) -> dict[str, Any]:
    def merged(entries: dict[tuple, Any]) -> dict[str, Any]:
        return {form: value for _, table in entries.values() for form, value in table.items()}

    loaded = _load(doc, name, merged)
    return loaded.content if loaded else {}


def has(doc: Doc, name: str) -> bool:
    return bool(_entries(doc, name))


def _replace(doc: Doc, name: str, entry: tuple | None) -> None:
    for key in _entries(doc, name):
        del _user_data(doc)[key]
    if entry:
        _user_data(doc)["._.", f"disco:{name}", 0, None] = entry


def read(doc: Doc, name: str, refit: Refit) -> list[Record] | None:
    """The records of one kind, or None if none were ever written."""
    loaded = _load(doc, name, partial(_records, doc, refit))
    return loaded.content if loaded else None


def read_near(doc: Doc, name: str, refit: Refit, start: int, end: int) -> list[Record] | None:
    """Records around a character range, among them all that touch it."""
    loaded = _load(doc, name, partial(_records, doc, refit))
    if not loaded:
        return None
    ends, starts = loaded.bounds
    return loaded.content[bisect_right(ends, start) : bisect_left(starts, end)]


def _user_data(doc: Doc) -> dict[Any, Any]:
    """spaCy's stubs say that the keys are strings, but those of extensions are tuples."""
    return doc.user_data


def _entries(doc: Doc, name: str) -> dict[tuple, Any]:
    prefix = ("._.", f"disco:{name}")
    return {k: v for k, v in _user_data(doc).items() if isinstance(k, tuple) and k[:2] == prefix}


def _checksum(text: str, ranges: Ranges) -> int:
    covered = text[ranges[0][0] : ranges[-1][1]] if ranges else ""
    return crc32(covered.encode("utf-8", "surrogatepass"))


def _load(doc: Doc, name: str, build: Callable[[dict[tuple, Any]], Any]) -> _Loaded | None:
    recent = _recently_read(ref(doc))
    loaded = recent.get(name)
    if loaded and loaded.is_current(doc):
        return loaded
    entries = _entries(doc, name)
    if not entries:
        return None
    for entry in entries.values():
        if entry[0] > FORMAT:
            raise ValueError(
                f"This Doc's {name} were saved in format {entry[0]}, and this version of "
                f"spacy-disco reads up to {FORMAT}. Upgrade spacy-disco."
            )
    loaded = _Loaded((len(doc), len(_user_data(doc))), entries, build(entries))
    recent[name] = loaded
    return loaded


def _records(doc: Doc, refit: Refit, entries: dict[tuple, Any]) -> list[Record]:
    (key, (_, n_tokens, n_chars, packed)), *others = entries.items()
    if not others and (key[2], n_tokens, n_chars) == (0, len(doc), text_length(doc)):
        return list(msgpack.unpackb(packed, use_list=False)[0])
    text = doc.text

    def moved(ranges: Ranges, checksum: int, shift: int) -> Ranges | None:
        if ranges and (ranges[0][0] + shift < 0 or ranges[-1][1] + shift > len(text)):
            return None
        ranges = tuple((start + shift, end + shift) for start, end in ranges)
        return ranges if _checksum(text, ranges) == checksum else None

    found = []
    for key, (*_, packed) in entries.items():
        records, checksums = msgpack.unpackb(packed, use_list=False)
        for (extents, values), sums in zip(records, checksums, strict=True):
            kept = [moved(*pair, key[2]) for pair in zip(extents, sums, strict=True)]
            if any(kept) and (record := refit(doc, kept, values)):
                found.append(record)
    # Slices of one Doc each carry the whole entry, so joining them again brings records twice.
    return sorted({repr(record): record for record in found}.values(), key=text_order)


def text_order(record: Record) -> tuple[int, int]:
    """By where the first two extents start, the earlier of them first."""
    first, second = record[0][0][0][0], record[0][1][0][0]
    return (first, second) if first < second else (second, first)
