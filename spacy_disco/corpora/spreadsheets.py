"""Tables of users' texts on the way in; a relation a row, or a document a row, on the way out."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, TextIO

from spacy.tokens import Doc

from spacy_disco import senses
from spacy_disco.corpora import FIELDS
from spacy_disco.corpora.documents import Document, format_span_list, relations_of, with_ids
from spacy_disco.corpora.files import InputError, ReadOptions
from spacy_disco.corpora.tables import Table, beside, write_rows

RELATION_COLUMNS = """id type sense score connective arg1 arg2 arg1_role arg2_role connective_spans
arg1_spans arg2_spans""".split()


def read_texts(path: Path, options: ReadOptions) -> Iterator[Document | InputError]:
    """A bad row is given as its error, so that the rest can go on."""
    table = Table(path, options.encoding, [options.text_column])
    text, name = table.column(options.text_column), table.column(options.id_column or "id")
    if text is None:
        raise table.missing(repr(options.text_column), "Name the texts' column: --text-column.")
    if name is None and options.id_column:
        raise table.missing(repr(options.id_column), "Check --id-column.")
    for where, cells, fault in table:
        if fault:
            yield InputError(f"{where}: {fault}")
            continue
        fields = {table.header[i]: cell for i, cell in enumerate(cells) if i not in (text, name)}
        doc_id = cells[name].strip() if name is not None else ""
        yield Document(doc_id or where, cells[text], user_data={FIELDS: fields})


class _Spool:
    """Rows wait on disk until the last one has shown which columns there are."""

    def __init__(self) -> None:
        self._file = TemporaryFile("w+", encoding="ascii")  # noqa: SIM115
        self._fields: dict[str, None] = {}

    def add(self, doc: Doc, rows: list[dict[str, Any]]) -> None:
        fields = doc.user_data.get(FIELDS, {})
        self._fields |= dict.fromkeys(fields)
        self._file.write(json.dumps([fields, rows]) + "\n")

    def write(self, columns: list[str], stream: TextIO, separator: str) -> None:
        with self._file as file:
            file.seek(0)
            write_rows([[*columns, *beside(columns, self._fields)]], stream, separator)
            for fields, rows in map(json.loads, file):
                carried = [fields.get(name) for name in self._fields]
                cells = ([*(row.get(name, 0) for name in columns), *carried] for row in rows)
                write_rows(cells, stream, separator)


def write_relations(docs: Iterable[Doc], stream: TextIO, separator: str = ",") -> None:
    spool = _Spool()
    for name, doc in with_ids(docs):
        text, rows = doc.text, []
        for relation in relations_of(doc):
            row = {"id": name, "type": relation.type, "sense": relation.sense}
            row["score"] = round(relation.score, 4)
            row["arg1_role"], row["arg2_role"] = senses.role_names(relation.sense)
            for part in ("connective", "arg1", "arg2"):
                pieces = " ".join(text[start:end] for start, end in relation[part])
                row[part] = " ".join(pieces.split())
                row[f"{part}_spans"] = format_span_list(relation[part])
            rows.append(row)
        spool.add(doc, rows)
    spool.write(RELATION_COLUMNS, stream, separator)


class Summary:
    """For each document, how many relations it has of each sense, and how many in 1,000 words."""

    def __init__(self, level: int = 2) -> None:
        self._level = level
        self._spool = _Spool()
        self._senses: set[str] = set()

    def count(self, docs: Iterable[Doc]) -> Iterator[Doc]:
        """Passes the Docs on."""
        for name, doc in with_ids(docs):
            related = (r for r in relations_of(doc) if r.type != senses.NOREL)
            counts = Counter(relation.sense_at(self._level) for relation in related)
            self._senses |= counts.keys()
            words = sum(any(map(str.isalnum, word)) for word in doc.text.split())
            row = {"id": name, "words": words}
            for sense, count in (("relations", counts.total()), *counts.items()):
                row |= {sense: count, _rate(sense): round(1000 * count / max(words, 1), 2)}
            self._spool.add(doc, [row])
            yield doc

    def write(self, stream: TextIO, separator: str = ",") -> None:
        counted = ["relations", *sorted(self._senses)]
        self._spool.write(["id", "words", *counted, *map(_rate, counted)], stream, separator)


def _rate(name: str) -> str:
    return f"{name}_per_1000_words"


def write_summary(docs: Iterable[Doc], stream: TextIO, level: int = 2) -> None:
    summary = Summary(level)
    for _ in summary.count(docs):
        pass
    summary.write(stream)
