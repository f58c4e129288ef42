"""CSV and TSV as people save them, and cells that stay text in a spreadsheet."""

from __future__ import annotations

import csv
import json
import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from spacy_disco.corpora.files import MAX_CHARACTERS, InputError, name_of, place, read_lines

# How far down a header may lie, below a title and notes.
_HEADER_LINES = 30
_FORMULA = re.compile(r"\s*[=+\-@]")
_NUMBER = re.compile(r"[+-]?(\d[\d.,]*|[.,]\d+)([eE][+-]?\d+)?%?")


class Row(NamedTuple):
    where: str
    cells: list[str]
    # Why the cells cannot be trusted.
    fault: str | None = None


class Table:
    """Rows are read as they are asked for. The separator is the one that reveals the header."""

    def __init__(self, path: Path, encoding: str | None, wanted: Collection[str]) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS + 1))
        lines = read_lines(path, encoding)
        top = list(islice(lines, _HEADER_LINES))
        separators = "\t,;|" if path.suffix.lower() in (".tsv", ".tab") else ",;\t|"
        samples = {mark: list(_rows(path, top, mark)) for mark in separators}
        keys = set(map(column_key, wanted))
        headers = [
            (len(row.cells), -number, mark)
            for mark, rows in samples.items()
            for number, row in enumerate(rows)
            if keys <= set(map(column_key, row.cells))
        ]
        self.path = path
        self.header: list[str] = []
        if headers:
            # A title may be the one word that we look for, so the first wide header wins.
            _, above, self.separator = max(headers, key=lambda h: (h[0] > 1, h[1], h[0]))
            self.header = _distinct(samples[self.separator][-above].cells)
            skipped = 1 - above
        else:
            self.separator = max(samples, key=lambda mark: _regularity(samples[mark]))
            skipped = 0
        self.first = next(iter(samples[self.separator]), None)
        self._rows = islice(_rows(path, chain(top, lines), self.separator), skipped, None)

    def column(self, name: str) -> int | None:
        keys = list(map(column_key, self.header))
        return keys.index(column_key(name)) if column_key(name) in keys else None

    def missing(self, what: str, advice: str) -> InputError:
        start = f" Its first row is {str(self.first.cells)[:200]}." if self.first else ""
        return InputError(f"{name_of(self.path)}: no header row with {what}.{start} {advice}")

    def __iter__(self) -> Iterator[Row]:
        """Rows as wide as the header, if there is one."""
        width = len(self.header)
        for where, cells, fault in self._rows:
            if width and not fault and any(cell.strip() for cell in cells[width:]):
                fault = (
                    f"{len(cells)} cells under a header of {width}. "
                    f"Put quotation marks around text that holds {self.separator!r}."
                )
            if width and not fault:
                cells = (cells + [""] * width)[:width]
            if cells != self.header:
                yield Row(where, cells, fault)


def column_key(name: str) -> str:
    return re.sub(r"[\s_-]+", "", name).casefold()


def _distinct(header: list[str]) -> list[str]:
    names: list[str] = []
    for number, cell in enumerate(header, 1):
        name = cell.strip()
        names.append(name if name and name not in names else f"{name or 'column'}_{number}")
    return names


def _regularity(rows: list[Row]) -> int:
    """How many rows are as wide as the first, if that is split at all."""
    widths = [len(row.cells) for row in rows if not row.fault]
    return widths.count(widths[0]) if widths and widths[0] > 1 else 0


def _rows(path: Path, source: Iterable[str], separator: str) -> Iterator[Row]:
    """A stray quotation mark spoils its own row, and swallows none of those below."""
    lines = iter(source)
    taken: list[str] = []
    returned: deque[str] = deque()

    def feed() -> Iterator[str]:
        while line := returned.popleft() if returned else next(lines, ""):
            taken.append(line)
            yield line

    number = 1
    while True:
        fault = None
        try:
            cells = next(
                csv.reader(feed(), delimiter=separator, strict=True, skipinitialspace=True)
            )
        except StopIteration:
            return
        except csv.Error as error:
            returned.extendleft(reversed(taken[1:]))
            del taken[1:]
            cells = taken[0].rstrip("\r\n").split(separator)
            if "field limit" in str(error):
                fault = f"a cell is over the limit of {MAX_CHARACTERS:,} characters."
            elif separator != "\t":  # Many TSV files use no quoting at all.
                fault = 'a quotation mark is out of place. Inside a quoted cell, write " as "".'
        if any(cell.strip() for cell in cells):
            yield Row(place(path, number), cells, fault)
        number += len(taken)
        taken.clear()


def beside(reserved: Collection[str], fields: Mapping[str, Any]) -> dict[str, Any]:
    """The input's fields, with `input_` before any name that the output needs for itself."""
    renamed = {}
    for name, value in fields.items():
        new = name
        while new in reserved or (new != name and new in fields):
            new = f"input_{new}"
        renamed[new] = value
    return renamed


def write_rows(rows: Iterable[Sequence[Any]], stream: TextIO, separator: str = ",") -> None:
    csv.writer(stream, delimiter=separator).writerows(map(_cell, row) for row in rows)


def _cell(value: Any) -> Any:
    if isinstance(value, (list, tuple, dict)):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, str) and _FORMULA.match(value) and not _NUMBER.fullmatch(value):
        return f"'{value}"
    return value
