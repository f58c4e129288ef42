"""Options that several commands share."""

from __future__ import annotations

import codecs
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Annotated, Any

import typer

from spacy_disco.cli.outputs import FORMATS
from spacy_disco.corpora import reading
from spacy_disco.inventories import CONLL, DISRPT, PDTB3


def one_of(names: Collection[str], *flags: str, help: str) -> Any:
    return typer.Option(
        *flags, metavar="NAME", callback=_among(names), help=f"{help} One of: {', '.join(names)}."
    )


def _among(names: Collection[str]) -> Callable[[str | None], str | None]:
    def check(value: str | None) -> str | None:
        if value is not None and value.lower() not in names:
            raise typer.BadParameter(f"{value!r} is not one of {', '.join(names)}.")
        return value and value.lower()

    return check


def _encoding(name: str | None) -> str | None:
    try:
        return name and codecs.lookup(name).name
    except LookupError:
        raise typer.BadParameter(f"{name!r} is no encoding. Try cp1252 or utf-16.") from None


Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="Where to write. Default: standard output.")
]
Format = Annotated[
    str | None,
    one_of(FORMATS, "--format", "-f", help="What to write. Default: by the suffix, or jsonl."),
]
CorpusFormat = Annotated[
    str | None,
    one_of(reading.FORMATS, "--input-format", help="The corpus's format, if it is not recognised."),
]
Inventory = Annotated[
    str | None,
    one_of((PDTB3, CONLL, DISRPT), "--inventory", help="Map senses to another inventory."),
]
Model = Annotated[
    str | None,
    typer.Option(
        "--model", "-m", help="fast (the default), accurate, or the folder of a trained model."
    ),
]
Pipeline = Annotated[
    str, typer.Option("--pipeline", help="The spaCy pipeline that tags and parses: name or folder.")
]
Encoding = Annotated[
    str | None,
    typer.Option(
        "--encoding", callback=_encoding, help="Of the input. Default: UTF-8; Latin-1 for wsj_*."
    ),
]
Split = Annotated[
    str | None,
    typer.Option(
        "--split",
        help="Part of GUM (train, dev, test, test2) or of the WSJ (ji-train, lin-test, 2-20,23).",
    ),
]
Raw = Annotated[
    Path | None,
    typer.Option(
        "--raw", exists=True, file_okay=False, help="The folder of a corpus's texts, if apart."
    ),
]
