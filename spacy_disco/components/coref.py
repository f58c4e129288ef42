"""`disco_coref`."""

from __future__ import annotations

from spacy.language import Language
from spacy.tokens import Doc

from spacy_disco import storage
from spacy_disco.components.base import Component
from spacy_disco.components.extensions import MENTION_CHAINS, refit_chain, register
from spacy_disco.coref.sieve import Chain, resolve
from spacy_disco.parsing.text import Text


class CorefResolver(Component):
    def __init__(self, nlp: Language, name: str, *, source: str, prefix: str) -> None:
        super().__init__(nlp, name)
        register(MENTION_CHAINS)

    def __call__(self, doc: Doc) -> Doc:
        text = Text(doc)
        write_chains(text, resolve(text))
        return doc


def write_chains(text: Text, chains: list[Chain]) -> None:
    records = [(tuple([text.chars([m[:2]]) for m in chain]), None) for chain in chains]
    storage.write(text.doc, MENTION_CHAINS, records, text.string)


def read_chains(text: Text) -> list[Chain] | None:
    """The chains that are on the Doc already."""
    records = storage.read(text.doc, MENTION_CHAINS, refit_chain)
    if records is None:
        return None
    depth = text.depths.__getitem__
    found = ([run for ranges in chain for run in text.word_runs(ranges)] for chain, _ in records)
    return [[(a, b, min(range(a, b), key=depth)) for a, b in chain] for chain in found]
