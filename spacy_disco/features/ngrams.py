"""Runs of one to three words or tags, which never cross from one argument into the other."""

from __future__ import annotations

from functools import partial

from spacy_disco.features.strings import string_family
from spacy_disco.features.view import View


def ngrams(view: View, *arguments: range, column: str, size: int) -> list[str]:
    items = getattr(view.text, column)
    return [
        " ".join(items[i : i + size])
        for arg in arguments
        for i in arg[: max(0, len(arg) - size + 1)]
    ]


for _size in (1, 2, 3):
    string_family(f"ngrams.words{_size}")(partial(ngrams, column="norms", size=_size))
    string_family(f"ngrams.tags{_size}")(partial(ngrams, column="tags", size=_size))
