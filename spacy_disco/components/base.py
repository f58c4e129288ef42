"""What the four components share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import raise_error

from spacy_disco.models.archive import Archive

Self = TypeVar("Self", bound="SavedComponent")


class Component:
    def __init__(self, nlp: Language, name: str) -> None:
        if nlp.lang != "en":
            raise ValueError(
                f"{name} reads English only, and this pipeline's language is {nlp.lang!r}. "
                'Add it to an English pipeline, such as spacy.load("en_core_web_sm").'
            )
        self.name = name
        self._error_handler: Callable[..., Any] = raise_error

    def __call__(self, doc: Doc) -> Doc:
        raise NotImplementedError

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for doc in docs:
            try:
                yield self(doc)
            except Exception as error:
                self._error_handler(self.name, self, [doc], error)

    def get_error_handler(self) -> Callable[..., Any]:
        return self._error_handler

    def set_error_handler(self, handler: Callable[..., Any]) -> None:
        self._error_handler = handler


class SavedComponent(Component):
    """A component whose data is saved with the pipeline."""

    def __init__(self, nlp: Language, name: str) -> None:
        super().__init__(nlp, name)
        # A pipeline that spacy.load is restoring brings its own data, and the files that the
        # settings name may be gone.
        self.is_restored = name in nlp._meta.get("components", ())

    def _archive(self) -> Archive:
        raise NotImplementedError

    def _load(self, archive: Archive) -> None:
        raise NotImplementedError

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self._archive().files)

    def from_bytes(self: Self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self._load(Archive(srsly.msgpack_loads(data)))
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self._archive().write(Path(path))

    def from_disk(self: Self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        self._load(Archive.read(Path(path)))
        return self
