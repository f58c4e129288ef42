"""PDTB-3 stand-off files, which GDTB and TED-MDB also use: 34 fields a line, beside raw texts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.tokens import Doc

from spacy_disco import senses
from spacy_disco.corpora import wsj
from spacy_disco.corpora.documents import (
    Annotation,
    Document,
    format_span_list,
    parse_span_list,
    relations_of,
    with_ids,
)
from spacy_disco.corpora.files import (
    FileNames,
    InputError,
    ReadOptions,
    at,
    files_under,
    logger,
    read_records,
    some_of,
)
from spacy_disco.relations import Relation

N_FIELDS = 34
TYPE, CONNECTIVE, ARG1, ARG2, VERDICT, ANCHOR, PROVENANCE, LINK = 0, 1, 14, 20, 27, 31, 32, 33
# The field of each connective's words, and those of its two senses.
SENSE_FIELDS = {7: (8, 9), 10: (11, 12)}
_ANNOTATION_FOLDERS = ("gold", "ann")


def annotation_folder(path: Path) -> Path | None:
    """The `gold` or `ann` folder that the path holds, is, or lies in."""
    below = (root / name for root in (path, path / "data") for name in _ANNOTATION_FOLDERS)
    above = (p for p in (path, *path.parents[:2]) if p.name in _ANNOTATION_FOLDERS)
    return next((folder for folder in (*below, *above) if folder.is_dir()), None)


def read(path: Path, options: ReadOptions) -> Iterator[Document]:
    folder = annotation_folder(path)
    if not folder and not options.raw:
        raise InputError(
            f"{path}: found no folders gold/ (or ann/) and raw/. Name the folder that holds both, "
            "or name the folder of texts with --raw."
        )
    folder = folder or (path if path.is_dir() else path.parent)
    raw = options.raw or folder.parent / "raw"
    chosen = path if path.is_relative_to(folder) else folder
    documents = (
        _read_file(file, raw / file.relative_to(folder), options)
        for file in (files_under(chosen) if chosen.is_dir() else [chosen])
    )
    return _merged_by_text(documents) if folder.name == "ann" else documents


def _merged_by_text(documents: Iterable[Document]) -> Iterator[Document]:
    """TED-MDB annotates some talks in two files."""
    by_text: dict[str, Document] = {}
    for document in documents:
        first = by_text.setdefault(document.text, document)
        if first is not document:
            first.annotations = [*(first.annotations or ()), *(document.annotations or ())]
    yield from by_text.values()


def _read_file(path: Path, raw: Path, options: ReadOptions) -> Document:
    if not raw.is_file():
        raise InputError(f"{path}: its text is not at {raw}. Name the texts' folder with --raw.")
    annotations, unplaced = [], []
    for where, line in read_records(path, options.encoding or wsj.encoding_of(path.name)):
        row = [cell.strip() for cell in line.split("|")]
        with at(where):
            # The last field is mostly empty, and some tools drop it.
            if len(row) < N_FIELDS - 1 or any(row[N_FIELDS:]):
                raise ValueError(f"expected {N_FIELDS} fields between '|', found {len(row)}.")
            if row[VERDICT] == "Rejected":
                continue
            if senses.canonical_type(row[TYPE]) == senses.EXPLICIT and not row[CONNECTIVE]:
                unplaced.append(where.rpartition(":")[2])
                continue
            extents = [row[ARG1], row[ARG2], row[CONNECTIVE]]
            labels = [(row[i], row[words]) for words, ids in SENSE_FIELDS.items() for i in ids]
            annotations += line_annotations(where, row[TYPE], extents, labels)
    if unplaced:
        logger.warning(f"{path}: left out as Explicit with no connective: line {some_of(unplaced)}")
    return Document(
        path.name.removesuffix(".txt"), wsj.read_raw(raw, options.encoding), annotations
    )


def line_annotations(
    where: str, kind: str, extents: list[str], labels: list[tuple[str, str]]
) -> list[Annotation]:
    """One for each `(sense, inserted connective)` of a line, in either version of the PDTB."""
    arg1, arg2, connective = map(parse_span_list, extents)
    implicit = senses.canonical_type(kind) == senses.IMPLICIT
    found: dict[str, Annotation] = {}
    for sense, words in [label for label in labels if label[0]] or [("", "")]:
        inserted = words if implicit and words.strip("_") else None
        annotation = Annotation(where, kind, sense, arg1, arg2, connective, inserted)
        found.setdefault(annotation.sense, annotation)
    return list(found.values())


def write(docs: Iterable[Doc], folder: Path) -> None:
    file_name = FileNames()
    for doc_id, doc in with_ids(docs):
        name = file_name(doc_id)
        lines = "".join(f"{line}\n" for line in _lines(relations_of(doc)))
        for part, content in (("raw", doc.text), ("gold", lines)):
            path = folder / part / f"{wsj.section_of(name) or 0:02}" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            with at(str(doc_id)):
                path.write_bytes(content.encode(wsj.encoding_of(name) or "utf-8"))


def _lines(relations: list[Relation]) -> Iterator[str]:
    rows: list[tuple[tuple, list[str]]] = []
    unfilled: dict[tuple, list[str]] = {}
    for relation in relations:
        key = (relation.type, relation["arg1"], relation["arg2"], relation["connective"])
        if key not in unfilled or not _add_sense(unfilled[key], relation):
            unfilled[key] = _row(relation)
            rows.append((key[1:3], unfilled[key]))
    lines_of_pair = Counter(arguments for arguments, _ in rows)
    links: dict[tuple, str] = {}
    for arguments, row in rows:
        if lines_of_pair[arguments] > 1:
            row[LINK] = links.setdefault(arguments, f"LINK{len(links) + 1}")
        yield "|".join(row)


def _row(relation: Relation) -> list[str]:
    row = [""] * N_FIELDS
    row[TYPE], row[PROVENANCE] = relation.type, "DEFAULT"
    for column, name in ((CONNECTIVE, "connective"), (ARG1, "arg1"), (ARG2, "arg2")):
        row[column] = format_span_list(relation[name])
    row[ANCHOR] = row[CONNECTIVE] or str(relation.arg2.start_char)
    if relation.sense != relation.type:
        _add_sense(row, relation)
    return row


def _add_sense(row: list[str], relation: Relation) -> bool:
    """Put the sense in a free field beside its connective. Says whether there was one."""
    spoken = relation.connective.text.lower() if relation.connective else relation.inserted or ""
    words = " ".join(spoken.replace("|", " ").split())
    if "|" in relation.sense:
        raise InputError(f"The sense {relation.sense!r} holds '|', which separates fields.")
    for column, sense_columns in SENSE_FIELDS.items():
        free = [i for i in sense_columns if not row[i]]
        if len(free) == len(sense_columns) or (free and row[column] == words):
            row[column], row[free[0]] = words, relation.sense
            return True
    return False
