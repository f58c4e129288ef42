"""Where results go. Nothing appears under the output's name until it is whole."""

from __future__ import annotations

import io
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO

from spacy.tokens import Doc

from spacy_disco.components.extensions import RELATIONS
from spacy_disco.corpora import (
    conll,
    disrpt_rels,
    disrpt_tokens,
    docbin,
    jsonl,
    pdtb3,
    spreadsheets,
)
from spacy_disco.corpora.files import STDIN, InputError
from spacy_disco.display.data import Explain, view_of

_STREAMS: dict[str, Callable[[Iterable[Doc], TextIO], None]] = {
    "csv": spreadsheets.write_relations,
    "tsv": partial(spreadsheets.write_relations, separator="\t"),
    "conll": conll.write_output,
    "rels": disrpt_rels.write,
    "conllu": disrpt_tokens.write_conllu,
    "tok": disrpt_tokens.write_tok,
}
_FOLDERS: dict[str, Callable[[Iterable[Doc], Path], None]] = {
    "docbin": docbin.write_shards,
    "pdtb3": pdtb3.write,
    "conll-gold": conll.write_gold,
}
FORMATS = ("jsonl", "summary", "html", *_STREAMS, *_FOLDERS)
_BY_SUFFIX = {f".{name}": name for name in ("csv", "tsv", "html", "rels", "conllu", "tok")}
_BY_SUFFIX |= {".htm": "html", ".spacy": "docbin"}
_NOT_WRITTEN = (".xlsx", ".xls", ".ods", ".parquet", ".docx", ".pdf", ".gz", ".zip")


def check_output(path: Path | None, inputs: Iterable[Path], *, folder: bool = False) -> None:
    """Before any work is done."""
    if path is None or path == STDIN:
        return
    if path.suffix.lower() in _NOT_WRITTEN:
        raise InputError(f"{path}: cannot write {path.suffix}. Try .csv, .jsonl or .html.")
    if not path.exists():
        return
    if folder and (not path.is_dir() or any(path.iterdir())):
        raise InputError(f"{path}: this format is a folder, and needs a new or empty one.")
    if not folder and path.is_dir():
        raise InputError(f"{path}: this is a folder. Name a file.")
    if path.is_file() and any(given.exists() and given.samefile(path) for given in inputs):
        raise InputError(f"{path}: the output would replace an input. Name another file.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A hidden place to write, which takes the name `path` only if the block finishes."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent, prefix=".spacy-disco-") as folder:
        unfinished = Path(folder, "unfinished")
        yield unfinished
        if path.exists():
            shutil.copymode(path, unfinished)
        if path.is_dir():
            path.rmdir()
        unfinished.replace(path)


@contextmanager
def text_output(path: Path | None) -> Iterator[TextIO]:
    """UTF-8, whatever the locale."""
    wrap = partial(io.TextIOWrapper, encoding="utf-8", errors="backslashreplace", newline="")
    if path is None or path == STDIN:
        stream = wrap(sys.stdout.buffer, line_buffering=True)
        try:
            yield stream
        finally:
            stream.detach()
    elif path.exists() and (not path.is_file() or path.parts[1:2] == ("dev",)):
        # A pipe or a device cannot be replaced.
        with wrap(open(path, "ab")) as stream:
            yield stream
    else:
        with replacing(path) as unfinished, wrap(open(unfinished, "wb")) as stream:
            yield stream


@dataclass
class Destination:
    path: Path | None
    format: str
    with_text: bool = False
    summary_level: int = 2
    explain: Explain | bool = False

    @classmethod
    def of(cls, path: Path | None, format: str | None, inputs: Iterable[Path]) -> Destination:
        path = None if path == STDIN else path
        chosen = cls(path, format or _BY_SUFFIX.get(path.suffix.lower() if path else "", "jsonl"))
        if chosen.format in _FOLDERS and not path:
            raise InputError(f"--format {chosen.format} needs a place to write: -o OUT.")
        check_output(path, inputs, folder=chosen.format in _FOLDERS and not chosen._is_one_docbin)
        return chosen

    @property
    def _is_one_docbin(self) -> bool:
        return self.format == "docbin" and self.path is not None and bool(self.path.suffix)

    def write(self, docs: Iterable[Doc]) -> None:
        if self.path and self.format in _FOLDERS:
            with replacing(self.path) as unfinished:
                (docbin.write if self._is_one_docbin else _FOLDERS[self.format])(docs, unfinished)
            return
        with text_output(self.path) as stream:
            if self.format == "jsonl":
                jsonl.write(docs, stream, with_text=self.with_text)
            elif self.format == "summary":
                spreadsheets.write_summary(docs, stream, self.summary_level)
            elif self.format == "html":
                from spacy_disco.display.page import page

                views = (view_of(doc, RELATIONS, self.explain) for doc in docs)
                stream.writelines(page(views, "Discourse relations"))
            else:
                _STREAMS[self.format](docs, stream)
