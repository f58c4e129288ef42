"""Which relations to keep."""

from __future__ import annotations

import re
from collections.abc import Iterable

from spacy.tokens import Doc

from spacy_disco import senses
from spacy_disco.components.extensions import set_relations
from spacy_disco.corpora.documents import relations_of
from spacy_disco.corpora.files import InputError
from spacy_disco.inventories import PDTB3_SENSES, label_key


def names_sense(name: str, sense: str) -> bool:
    """Whether the name is one or more of the sense's levels. Cause also names Cause+Belief."""
    wanted, key = f".{label_key(name)}.", f".{label_key(sense)}."
    return wanted in key or wanted in re.sub(r"\+\w+", "", key)


def _listed(values: Iterable[str] | None) -> list[str]:
    return [name.strip() for value in values or () for name in value.split(",") if name.strip()]


class Filter:
    def __init__(
        self,
        names: list[str] | None,
        types: list[str] | None,
        min_score: float,
        labels: Iterable[str],
    ) -> None:
        own = set(labels)
        known = own | PDTB3_SENSES if own <= PDTB3_SENSES else own | set(senses.SENSELESS)
        self._senses: set[str] = set()
        for name in _listed(names):
            named = {sense for sense in known if names_sense(name, sense)}
            if not named:
                second_level = sorted({senses.sense_at(sense, 2) for sense in own})
                raise InputError(f"No sense is called {name!r}. Try {', '.join(second_level)}.")
            self._senses |= named
        self._types = set(map(senses.canonical_type, _listed(types)))
        self._min_score = min_score

    def __call__(self, doc: Doc) -> Doc:
        if self._senses or self._types or self._min_score:
            kept = [
                relation
                for relation in relations_of(doc)
                if (not self._senses or relation.sense in self._senses)
                and (not self._types or relation.type in self._types)
                and relation.score >= self._min_score
            ]
            set_relations(doc, kept)
        return doc
