"""The documents to parse, from files, folders and standard input."""

from __future__ import annotations

import sys
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy.tokens import Doc

from spacy_disco.cli.pipelines import load_tokenizer
from spacy_disco.corpora import DOC_ID, FIELDS, GENRE, TOKENS, jsonl, reading, spreadsheets
from spacy_disco.corpora.documents import Document, check_size
from spacy_disco.corpora.files import (
    MAX_CHARACTERS,
    STDIN,
    InputError,
    ReadOptions,
    files_under,
    logger,
    name_of,
    read_text,
    some_of,
)

FORMATS = ("text", "csv", "tsv", *reading.FORMATS)
_BY_SUFFIX = {
    **dict.fromkeys(("", ".txt", ".text", ".md", ".markdown", ".rst"), "text"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **{f".{name}": name for name in ("csv", "tsv", "rels", "conllu", "tok")},
    ".spacy": "docbin",
}
_NOT_TEXT = ".pdf .doc .docx .odt .rtf .epub .xls .xlsx .ods .parquet .gz .zip .html .htm".split()


def read_inputs(
    paths: Iterable[Path],
    format: str | None,
    options: ReadOptions,
    *,
    outputs: Collection[Path] = (),
    keep_masked: bool = False,
) -> Iterator[Document | InputError]:
    """What cannot be read is given as its error, so that the rest can go on."""
    for given in paths:
        try:
            for path, kind in _files(given, format, outputs):
                yield from _documents(path, kind, options, keep_masked)
        except (ValueError, OSError) as error:
            yield InputError(str(error))


def _files(path: Path, format: str | None, outputs: Collection[Path]) -> Iterator[tuple[Path, str]]:
    if path == STDIN:
        start = getattr(sys.stdin.buffer, "peek", bytes)(8).removeprefix(b"\xef\xbb\xbf")
        yield path, format or ("jsonl" if start.startswith(b'{"') else "text")
        return
    if not path.exists():
        raise InputError(f"{path}: no such file or folder.")
    kind = format or reading.corpus_format(path)
    if not path.is_dir() or kind in ("gum", "docbin", "pdtb2", "pdtb3", "conll"):
        if not kind and path.suffix.lower() in _NOT_TEXT:
            raise InputError(f"{path}: {path.suffix} is not read. Save it as plain text or CSV.")
        yield path, kind or _BY_SUFFIX.get(path.suffix.lower(), "text")
        return
    ours = {output.resolve() for output in outputs}
    skipped, found = [], False
    for file in files_under(path):
        by_suffix = _BY_SUFFIX.get(file.suffix.lower())
        if file.resolve() in ours and by_suffix == "text":
            raise InputError(f"{file}: the output would replace an input. Name another file.")
        if file.resolve() in ours:
            continue
        # A format that is named picks its own files; "text" also takes unknown suffixes.
        if by_suffix == (format or by_suffix or "") or (format == "text" and not by_suffix):
            found = True
            yield file, by_suffix or "text"
        else:
            skipped.append(file.relative_to(path))
    if skipped:
        logger.warning(f"{path}: not read, going by their suffixes: {some_of(skipped)}")
    if not found:
        raise InputError(f"{path}: found no text, CSV or JSON Lines files.")


def _documents(
    path: Path, format: str, options: ReadOptions, keep_masked: bool
) -> Iterator[Document | InputError]:
    try:
        for document in _read(path, format, options, keep_masked):
            try:
                if isinstance(document, Document):
                    check_size(document.id, len(document.text))
                yield document
            except InputError as error:
                yield error
    except InputError as error:
        yield error


def _read(
    path: Path, format: str, options: ReadOptions, keep_masked: bool
) -> Iterable[Document | InputError]:
    if format == "text":
        return [Document(name_of(path), read_text(path, options.encoding, MAX_CHARACTERS + 1))]
    if format == "jsonl":
        return jsonl.read_texts(path, options)
    if format in ("csv", "tsv"):
        return spreadsheets.read_texts(path, options)
    if format in reading.DOCUMENT_READERS:
        documents = reading.DOCUMENT_READERS[format](path, options)
        return documents if keep_masked else reading.chosen(documents, path, options.split)
    docs = reading.read_docs(path, load_tokenizer(), format, options)
    return (Document(doc.user_data[DOC_ID], doc.text, user_data=_carried(doc)) for doc in docs)


def _carried(doc: Doc) -> dict[str, Any]:
    return {key: doc.user_data[key] for key in (FIELDS, GENRE, TOKENS) if key in doc.user_data}
