"""JSON Lines, one document a line: users' texts on the way in, and relations on the way out."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from spacy.tokens import Doc

from spacy_disco.corpora import DOC_ID, FIELDS
from spacy_disco.corpora.documents import Annotation, Document, relations_of, to_ranges, with_ids
from spacy_disco.corpora.files import (
    InputError,
    ReadOptions,
    at,
    name_of,
    read_records,
    some_of,
)
from spacy_disco.corpora.tables import beside, column_key
from spacy_disco.extents import Extent, Ranges


def to_json(doc: Doc, *, with_text: bool = False) -> dict[str, Any]:
    """The document as one line of `spacy-disco parse` gives it."""
    text = doc.text

    def plain(extent: Extent | None) -> dict[str, Any] | None:
        if extent is None:
            return None
        words = " ".join(text[start:end] for start, end in extent.ranges)
        return {"text": words, "spans": [list(pair) for pair in extent.ranges]}

    relations = [
        {
            "type": relation.type,
            "sense": relation.sense,
            "score": round(relation.score, 4),
            "connective": plain(relation.connective),
            "arg1": plain(relation.arg1),
            "arg2": plain(relation.arg2),
            **({"inserted": relation.inserted} if relation.inserted else {}),
        }
        for relation in relations_of(doc)
    ]
    own = {"id": doc.user_data.get(DOC_ID), **({"text": text} if with_text else {})}
    fields = beside([*own, "relations"], doc.user_data.get(FIELDS, {}))
    return {**own, **fields, "relations": relations}


def write(docs: Iterable[Doc], stream: TextIO, *, with_text: bool = False) -> None:
    for name, doc in with_ids(docs):
        record = to_json(doc, with_text=with_text) | {"id": name}
        stream.write(json.dumps(record, ensure_ascii=False) + "\n")


def read_texts(path: Path, options: ReadOptions) -> Iterator[Document | InputError]:
    """Texts to parse. A bad line is given as its error, so that the rest can go on."""
    for where, source in _sources(path, options):
        try:
            yield _document(where, source, options, {})
        except InputError as error:
            yield error


def read(
    path: Path, options: ReadOptions, texts: dict[str, str] | None = None
) -> Iterator[Document]:
    """Texts with their relations. `texts` supplies by id those that the file lacks."""
    for where, source in _sources(path, options):
        document = _document(where, source, options, texts or {})
        with at(where):
            relations = document.user_data[FIELDS].pop("relations")
            document.annotations = [_annotation(where, r, document.text) for r in relations]
        yield document


def _sources(path: Path, options: ReadOptions) -> Iterator[tuple[str, Any]]:
    """Each line, or each item if the whole file is one array or one indented object."""
    records = read_records(path, options.encoding)
    first = next(records, None)
    if first and (first[1].strip() == "{" or first[1].lstrip().startswith("[")):
        lines = [first, *records]
        try:
            whole = json.loads("\n".join(line for _, line in lines))
        except ValueError:
            yield from lines
            return
        for number, item in enumerate(whole if isinstance(whole, list) else [whole], 1):
            yield f"{name_of(path)}#{number}", json.dumps(item)
    elif first:
        yield from chain([first], records)


def _document(where: str, line: str, options: ReadOptions, texts: dict[str, str]) -> Document:
    with at(where):
        record = json.loads(line)
    if not isinstance(record, dict):
        raise InputError(f'{where}: expected an object such as {{"text": "..."}}.')
    keys = {column_key(key): key for key in record} | {key: key for key in record}

    def take(name: str) -> Any:
        return record.pop(keys.get(name) or keys.get(column_key(name)), None)

    name, text = take(options.id_column or "id"), take(options.text_column)
    if name is None and options.id_column:
        raise InputError(f"{where}: there is no id under {options.id_column!r}.")
    text = texts.get(str(name)) if text is None else text
    if not isinstance(text, str):
        raise InputError(
            f"{where}: {'' if name is None else f'document {name}: '}no text under "
            f"{options.text_column!r}. The keys are {some_of(dict.fromkeys(keys.values()), 9)}; "
            "name the text's with --text-column."
        )
    return Document(where if name is None else name, text, user_data={FIELDS: record})


def _annotation(where: str, relation: dict[str, Any], text: str) -> Annotation:
    arg1, arg2 = _ranges(relation["arg1"], text), _ranges(relation["arg2"], text)
    connective = _ranges(relation["connective"], text) if relation.get("connective") else ()
    kind = relation.get("type") or ("Explicit" if connective else "Implicit")
    sense, score = relation.get("sense") or "", float(relation.get("score", 1))
    return Annotation(where, kind, sense, arg1, arg2, connective, relation.get("inserted"), score)


def _ranges(extent: dict[str, Any], text: str) -> Ranges:
    ranges = to_ranges(extent["spans"])
    found = " ".join(text[start:end] for start, end in ranges)
    if extent.get("text", found).split() != found.split():
        raise ValueError(f"the spans of {extent['text']!r} hold {found!r}. Was the text changed?")
    return ranges
