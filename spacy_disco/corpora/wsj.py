"""The Wall Street Journal's raw files, and the usual splits of its sections."""

from __future__ import annotations

import re
from pathlib import Path

from spacy_disco.corpora.files import InputError, read_text

_JI = {"train": range(2, 21), "dev": range(0, 2), "test": range(21, 23)}
_LIN = {"train": range(2, 22), "dev": range(22, 23), "test": range(23, 24)}
_SCHEMES = {"ji": _JI, "pitler": _JI, "rutherford": _JI, "lin": _LIN, "conll": _LIN}


def section_of(name: object) -> int | None:
    match = re.match(r"wsj_(\d\d)\d\d", str(name), re.IGNORECASE)
    return int(match[1]) if match else None


def encoding_of(name: str) -> str | None:
    return None if section_of(name) is None else "latin-1"


def read_raw(path: Path, encoding: str | None) -> str:
    """The text that offsets count in. A byte-order mark counts, and so does the blanked header."""
    text = read_text(path, encoding or encoding_of(path.name) or "utf-8")
    return re.sub(r"\A\s*\.START", lambda header: " " * len(header[0]), text)


def sections_of(split: str) -> set[int]:
    """From a name such as `ji-train` or `lin-test`, or from sections such as `2-20,23`."""
    scheme, _, part = split.lower().rpartition("-")
    if part in _SCHEMES.get(scheme or "ji", ()):
        return set(_SCHEMES[scheme or "ji"][part])
    if re.fullmatch(r"\d\d?(-\d\d?)?(,\d\d?(-\d\d?)?)*", split):
        bounds = (run.split("-") for run in split.split(","))
        return {n for ends in bounds for n in range(int(ends[0]), int(ends[-1]) + 1)}
    raise InputError(
        f"Unknown split {split!r}. Use train, dev or test, alone or after one of "
        f"{', '.join(f'{name}-' for name in _SCHEMES)}, or sections such as 2-20,23."
    )
