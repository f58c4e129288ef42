"""Opening users' files, and saying where one is at fault."""

from __future__ import annotations

import io
import json
import logging
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

logger = logging.getLogger("spacy_disco")

STDIN = Path("-")
# Of one document. The longest novels have about 7 million.
MAX_CHARACTERS = 20_000_000


class InputError(ValueError):
    """A fault in the user's input. The message starts with the file and, where known, the line."""


@dataclass(frozen=True)
class ReadOptions:
    # None is UTF-8, or Latin-1 for the Wall Street Journal's files.
    encoding: str | None = None
    # Where the texts are, for annotations that come without them.
    raw: Path | None = None
    split: str | None = None
    text_column: str = "text"
    id_column: str | None = None


def name_of(path: Path) -> str:
    return "stdin" if path == STDIN else path.as_posix()


def place(path: Path, line: int) -> str:
    return f"{name_of(path)}:{line}"


@contextmanager
def at(where: str) -> Iterator[None]:
    """Turn what a malformed record raises into an error that names its place."""
    try:
        yield
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"{where}: {error} is missing.") from None
    except json.JSONDecodeError as error:
        raise InputError(f"{where}: not valid JSON here ({error.msg}).") from None
    except (TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise InputError(f"{where}: a value is of the wrong kind ({error}).") from None
    except (ValueError, IndexError) as error:
        raise InputError(f"{where}: {error}") from None


@contextmanager
def open_text(path: Path, encoding: str | None) -> Iterator[TextIO]:
    """Line ends are left as they are, so that offsets hold."""
    try:
        with nullcontext(sys.stdin.buffer) if path == STDIN else open(path, "rb") as file:
            stream = io.TextIOWrapper(file, encoding or "utf-8-sig", newline="")
            try:
                yield stream
            finally:
                if not file.closed:
                    stream.detach()
    except UnicodeError:
        raise _wrong_encoding(name_of(path), encoding) from None
    except OSError as error:
        raise InputError(f"{name_of(path)}: {error.strerror}.") from None


def _wrong_encoding(where: str, encoding: str | None) -> InputError:
    return InputError(
        f"{where}: this is not {(encoding or 'UTF-8').upper()} text. Save it as UTF-8, or name its "
        "encoding, such as --encoding cp1252 or --encoding utf-16."
    )


def _has_nul(where: str) -> InputError:
    return InputError(
        f"{where}: it holds a NUL character, which no text does. If it is UTF-16, save it as "
        "UTF-8 or use --encoding utf-16-le."
    )


def read_text(path: Path, encoding: str | None, limit: int = -1) -> str:
    with open_text(path, encoding) as stream:
        text = stream.read(limit)
    if "\0" in text:
        raise _has_nul(name_of(path))
    return text


def read_lines(path: Path, encoding: str | None) -> Iterator[str]:
    """Each line with its line end."""
    with open_text(path, encoding) as stream:
        for number, line in enumerate(stream, 1):
            if "\0" in line:
                raise _has_nul(place(path, number))
            # Files that were joined end to end have a byte-order mark at each seam.
            yield line.removeprefix("\ufeff")


def read_records(path: Path, encoding: str | None) -> Iterator[tuple[str, str]]:
    """The place and the content of each line that is not blank."""
    for number, line in enumerate(read_lines(path, encoding), 1):
        if line.strip():
            yield place(path, number), line.rstrip("\r\n")


def files_under(folder: Path) -> Iterator[Path]:
    """Every file that is not hidden, by name. Links to folders are not followed: they can loop."""
    for path in sorted(folder.iterdir()):
        if path.name.startswith("."):
            continue
        if not path.is_dir():
            yield path
        elif path.is_symlink():
            logger.warning(f"{path}: not read, as it is a link. Name it as an input to read it.")
        else:
            yield from files_under(path)


class FileNames:
    """Distinct, portable file names for documents, whatever their ids hold."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def __call__(self, doc_id: object) -> str:
        name = re.sub(r"[^\w.-]+", "_", str(doc_id)).strip("._")[-60:].lstrip(".") or "doc"
        while name.casefold() in self._taken:
            name = f"{len(self._taken)}_{name}"
        self._taken.add(name.casefold())
        return name


def some_of(names: Iterable[object], most: int = 5) -> str:
    listed = [str(name) for name in names]
    rest = f" and {len(listed) - most} more" if len(listed) > most else ""
    return ", ".join(listed[:most]) + rest
