"""Any corpus as Docs with gold relations: which format a path holds, and the way through it."""

from __future__ import annotations

import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from spacy_disco.components.extensions import get_relations, set_relations
from spacy_disco.corpora import (
    DOC_ID,
    conll,
    disrpt_rels,
    disrpt_tokens,
    docbin,
    gum,
    jsonl,
    pdtb2,
    pdtb3,
    wsj,
)
from spacy_disco.corpora.documents import Document, is_masked
from spacy_disco.corpora.files import InputError, ReadOptions, files_under, logger, some_of
from spacy_disco.inventories import Spellings

DOCUMENT_READERS = {
    "pdtb3": pdtb3.read,
    "pdtb2": pdtb2.read,
    "conll": conll.read,
    "rels": disrpt_rels.read,
    "conllu": disrpt_tokens.read,
    "tok": disrpt_tokens.read,
    "jsonl": jsonl.read,
}
FORMATS = (*DOCUMENT_READERS, "gum", "docbin")
_BY_SUFFIX = {
    ".pipe": "pdtb2",
    ".rels": "rels",
    ".conllu": "conllu",
    ".tok": "tok",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".spacy": "docbin",
}


def corpus_format(path: Path) -> str | None:
    """By a file's suffix or first line, or by what a folder holds."""
    if path.is_dir():
        if (path / "splits.md").is_file() and (path / "dep").is_dir():
            return "gum"
        if conll.find(path, conll.RELATION_FILES + conll.PARSE_FILES):
            return "conll"
        folder = pdtb3.annotation_folder(path)
        if folder and (folder.parent / "raw").is_dir():
            return "pdtb3"
        suffixes = {file.suffix for file in islice(files_under(path), 20)}
        return "pdtb2" if ".pipe" in suffixes else "docbin" if suffixes == {".spacy"} else None
    start = b""
    if path.is_file():
        with open(path, "rb") as file:
            start = file.read(100_000)
    first_line = start.lstrip().partition(b"\n")[0]
    if first_line.lstrip(BOM_UTF8).startswith(b"{") and b'"TokenList"' in first_line:
        return "conll"
    if path.suffix.lower() == ".csv" and b"connheadsemclass1" in start.lower():
        return "pdtb2"
    if first_line.count(b"|") == pdtb3.N_FIELDS - 1 and re.search(rb"\|\d+\.\.\d+", first_line):
        return "pdtb3"
    return _BY_SUFFIX.get(path.suffix.lower())


def require_format(path: Path, given: str | None) -> str:
    if not path.exists():
        raise InputError(f"{path}: no such file or folder.")
    found = given or corpus_format(path)
    if found not in FORMATS:
        hint = " Native .pdtb files must be converted to pipe files first." * (
            path.suffix == ".pdtb" or (path.is_dir() and any(path.glob("*/*.pdtb")))
        )
        raise InputError(
            f"{path}: not a corpus in a known format. Name one of {', '.join(FORMATS)} with "
            f"--input-format.{hint}"
        )
    return str(found)


def read_corpus(
    path: Path | str,
    nlp: Language,
    format: str | None = None,
    *,
    split: str | None = None,
    raw: Path | str | None = None,
    encoding: str | None = None,
) -> Iterator[Doc]:
    """Docs as `nlp` analyses them, with the corpus's relations. Masked documents are skipped."""
    options = ReadOptions(encoding, Path(raw) if raw else None, split)
    return read_docs(Path(path), nlp, format, options)


def read_docs(path: Path, nlp: Language, format: str | None, options: ReadOptions) -> Iterator[Doc]:
    format = require_format(path, format)
    if format == "gum":
        if not options.split:
            raise InputError(f"{path}: name a part of GUM with --split: train, dev, test or test2.")
        if not gum.document_names(path, options.split):
            logger.warning(f"{path}: none of the files of the split {options.split!r} are there.")
        yield from gum.read_gum(path, options.split, nlp)
    elif format == "docbin":
        yield from _from_docbin(path, nlp, options.split)
    else:
        yield from annotated(DOCUMENT_READERS[format](path, options), nlp, path, options.split)


def annotated(
    documents: Iterable[Document], nlp: Language, path: Path, split: str | None
) -> Iterator[Doc]:
    for document in chosen(documents, path, split):
        if len(document.text) > nlp.max_length:
            raise InputError(
                f"{path}: {document.id} is over the {nlp.max_length:,} characters that the "
                "pipeline reads at once. Split it into several documents."
            )
        doc = nlp(document.text)
        set_relations(doc, None)
        yield document.annotate(doc)


def chosen(documents: Iterable[Document], path: Path, split: str | None) -> Iterator[Document]:
    choice = _Choice(path, split)
    spellings = Spellings()
    for document in documents:
        # Before the choice, so that all splits of a corpus agree.
        for annotation in document.annotations or ():
            annotation.sense = spellings(annotation.sense)
        if choice.takes(document.id, document.text):
            yield document
    choice.report()


def _from_docbin(path: Path, nlp: Language, split: str | None) -> Iterator[Doc]:
    choice = _Choice(path, split)
    spellings = Spellings()
    for doc in docbin.read(path, nlp.vocab):
        relations = get_relations(doc) or []
        spelled = [spellings(relation.sense) for relation in relations]
        if spelled != [relation.sense for relation in relations]:
            set_relations(
                doc, [r.replace(sense=s) for r, s in zip(relations, spelled, strict=True)]
            )
        if choice.takes(doc.user_data[DOC_ID], doc[:1000].text):
            if nlp.pipe_names and not doc.has_annotation("DEP"):
                gold = get_relations(doc)
                doc = nlp(doc)
                set_relations(doc, gold)
            yield doc
    choice.report()


class _Choice:
    """Takes the documents of one split, less those whose text is masked."""

    def __init__(self, path: Path, split: str | None) -> None:
        self._path, self._split = path, split
        self._sections = wsj.sections_of(split) if split else None
        self._masked: list[object] = []
        self._taken = 0

    def takes(self, name: object, text: str) -> bool:
        if self._sections is not None and wsj.section_of(name) not in self._sections:
            return False
        if is_masked(text):
            self._masked.append(name)
            return False
        self._taken += 1
        return True

    def report(self) -> None:
        if self._masked:
            message = f"the text is masked with underscores in {some_of(self._masked)}"
            if not self._taken:
                raise InputError(f"{self._path}: {message}. Restore it first.")
            logger.warning(f"{self._path}: skipped, as {message}")
        if not self._taken:
            within = f" named wsj_SSNN in the split {self._split!r}" if self._split else ""
            raise InputError(f"{self._path}: found no documents{within}.")
