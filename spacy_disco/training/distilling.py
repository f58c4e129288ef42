"""Examples labelled by a better model, for a faster one to learn from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from spacy.tokens import Doc

from spacy_disco.models.archive import Archive
from spacy_disco.models.model import Model
from spacy_disco.training.examples import Example


def taught_examples(
    student: Model, teacher: Archive, docs: Iterable[Doc], cache: str | None
) -> Iterator[Example]:
    raise NotImplementedError
