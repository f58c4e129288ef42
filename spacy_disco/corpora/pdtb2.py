"""PDTB 2.0 as pipe files of 48 columns, or as `pdtb2.csv`."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from spacy_disco.corpora import wsj
from spacy_disco.corpora.documents import Annotation, Document, parse_span_list, text_from_pieces
from spacy_disco.corpora.files import InputError, ReadOptions, at, files_under, logger, read_records
from spacy_disco.corpora.pdtb3 import line_annotations
from spacy_disco.corpora.tables import Table

N_COLUMNS = 48
# Where each part's span list is in a pipe file. Its text comes two columns later.
_PARTS = {
    "Connective": 3,
    "Attribution": 19,
    "Arg1": 22,
    "Arg1_Attribution": 29,
    "Arg2": 32,
    "Arg2_Attribution": 39,
    "Sup1": 42,
    "Sup2": 45,
}
# The CSV's name for each pipe column that is read.
COLUMNS = {
    "Relation": 0,
    "Section": 1,
    "FileNumber": 2,
    "Conn1": 9,
    "Conn2": 10,
    "ConnHeadSemClass1": 11,
    "ConnHeadSemClass2": 12,
    "Conn2SemClass1": 13,
    "Conn2SemClass2": 14,
    **{f"{part}_SpanList": column for part, column in _PARTS.items()},
    **{f"{part}_RawText": column + 2 for part, column in _PARTS.items()},
}
_SENSES = {
    "ConnHeadSemClass1": "Conn1",
    "ConnHeadSemClass2": "Conn1",
    "Conn2SemClass1": "Conn2",
    "Conn2SemClass2": "Conn2",
}
Line = tuple[str, dict[str, str]]


def read(path: Path, options: ReadOptions) -> Iterator[Document]:
    encoding = options.encoding or "latin-1"
    lines = _csv_lines if path.suffix.lower() == ".csv" else _pipe_lines
    annotations: dict[str, list[Annotation]] = defaultdict(list)
    pieces: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for where, row in lines(path, encoding):
        with at(where):
            name = f"wsj_{int(row['Section']):02}{int(row['FileNumber']):02}"
            extents = [row[f"{part}_SpanList"] for part in ("Arg1", "Arg2", "Connective")]
            labels = [(row[sense].strip(), row[words].strip()) for sense, words in _SENSES.items()]
            annotations[name] += line_annotations(where, row["Relation"], extents, labels)
            pieces[name] += _pieces(row)
    if not options.raw:
        logger.warning(
            f"{path}: without --raw, each text is pieced together from its annotated parts. "
            "What lies between them, such as most punctuation, is unknown."
        )
    raw = {file.name: file for file in files_under(options.raw)} if options.raw else None
    for name, found in annotations.items():
        if raw is None:
            text = _with_full_stops(text_from_pieces(name, pieces[name]))
        elif name in raw:
            text = wsj.read_raw(raw[name], options.encoding)
        else:
            raise InputError(f"{found[0].where}: there is no {name} under {options.raw}.")
        yield Document(name, text, found)


def _pipe_lines(path: Path, encoding: str) -> Iterator[Line]:
    files = [f for f in files_under(path) if f.suffix == ".pipe"] if path.is_dir() else [path]
    for file in files:
        for where, line in read_records(file, encoding):
            row = line.split("|")
            if len(row) < N_COLUMNS or any(cell.strip() for cell in row[N_COLUMNS:]):
                raise InputError(
                    f"{where}: expected {N_COLUMNS} columns between '|', found {len(row)}."
                )
            yield where, {name: row[column] for name, column in COLUMNS.items()}


def _csv_lines(path: Path, encoding: str) -> Iterator[Line]:
    table = Table(path, encoding, ["Section", "FileNumber"])
    columns = {name: i for name in COLUMNS if (i := table.column(name)) is not None}
    # By any other encoding, a byte-order mark is part of the first name.
    columns.setdefault("Relation", 0)
    if absent := [name for name in COLUMNS if name not in columns]:
        raise table.missing(", ".join(absent[:3]), "Is it pdtb2.csv?")
    for where, cells, fault in table:
        if fault:
            raise InputError(f"{where}: {fault}")
        yield where, {name: cells[column] for name, column in columns.items()}


def _pieces(row: dict[str, str]) -> Iterator[tuple[int, str]]:
    """The text of each span. That of a part with gaps is its spans' texts, joined by a space."""
    for part in _PARTS:
        rest = row[f"{part}_RawText"]
        for start, end in parse_span_list(row[f"{part}_SpanList"]):
            yield start, rest[: end - start].ljust(min(end - start, 10_000))
            rest = rest[end - start :].removeprefix(" ")


def _with_full_stops(text: str) -> str:
    """Arguments end before their sentence's full stop, without which spaCy misses the break."""
    return re.sub(r"(?<=\w) (?= +[A-Z])", ".", text)
