"""`disco_conjuncts`."""

from __future__ import annotations

from spacy.language import Language
from spacy.tokens import Doc

from spacy_disco import storage
from spacy_disco.components.base import Component
from spacy_disco.components.extensions import CONJOINED_VPS, RELATIONS, register
from spacy_disco.parsing.conjuncts import Conjuncts, find_conjuncts
from spacy_disco.parsing.text import Text
from spacy_disco.relations import refit_pair


class ConjunctFinder(Component):
    def __init__(self, nlp: Language, name: str) -> None:
        super().__init__(nlp, name)
        register(CONJOINED_VPS)

    def __call__(self, doc: Doc) -> Doc:
        text = Text(doc)
        write_conjuncts(text, find_conjuncts(text))
        return doc


def write_conjuncts(text: Text, pairs: list[Conjuncts], attr: str = RELATIONS) -> None:
    records = []
    for left, right, conjunction, *heads in pairs:
        parts = [[left], [right], [conjunction] if conjunction else []]
        parts += [[(head, head + 1)] for head in heads]
        records.append((tuple(map(text.chars, parts)), attr))
    storage.write(text.doc, CONJOINED_VPS, records, text.string)


def conjuncts_of(text: Text) -> list[Conjuncts]:
    """The pairs that are on the Doc already, or else newly found ones."""
    records = storage.read(text.doc, CONJOINED_VPS, refit_pair)
    if records is None:
        return find_conjuncts(text)
    pairs = []
    for extents, _ in records:
        left, right, conjunction, left_head, right_head = map(text.word_runs, extents)
        if left and right and left_head and right_head:
            marker = conjunction[0] if conjunction else None
            pairs.append(Conjuncts(left[0], right[0], marker, left_head[0][0], right_head[0][0]))
    return pairs
