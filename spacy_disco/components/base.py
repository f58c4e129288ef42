"""What the four components share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import raise_error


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
