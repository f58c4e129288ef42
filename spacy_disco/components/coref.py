"""`disco_coref`."""

from __future__ import annotations

from collections.abc import Iterable

from spacy.language import Language
from spacy.tokens import Doc

from spacy_disco import storage
from spacy_disco.components.base import Component
from spacy_disco.components.extensions import MENTION_CHAINS, refit_chain, register
from spacy_disco.coref.outside import from_coreferee, from_spans
from spacy_disco.coref.sieve import Chain, resolve
from spacy_disco.extents import Ranges
from spacy_disco.parsing.text import Text

SOURCES = ("sieve", "coreferee", "spans")


class CorefResolver(Component):
    def __init__(self, nlp: Language, name: str, *, source: str, prefix: str) -> None:
        super().__init__(nlp, name)
        if source not in SOURCES:
            raise ValueError(f"{name} has no source {source!r}. Use one of {', '.join(SOURCES)}.")
        if not prefix:
            raise ValueError(f"{name}'s prefix cannot be empty: every span group would be a chain.")
        self.source, self.prefix = source, prefix
        register(MENTION_CHAINS)

    def __call__(self, doc: Doc) -> Doc:
        text = Text(doc)
        if self.source == "sieve":
            chains = resolve(text)
        elif self.source == "spans":
            chains = _in_words(text, from_spans(doc, self.prefix))
        else:
            chains = _in_words(text, from_coreferee(text))
        write_chains(text, chains)
        return doc


def write_chains(text: Text, chains: list[Chain]) -> None:
    records = [(tuple([text.chars([m[:2]]) for m in chain]), None) for chain in chains]
    storage.write(text.doc, MENTION_CHAINS, records, text.string)


def read_chains(text: Text) -> list[Chain] | None:
    """The chains that are on the Doc already."""
    records = storage.read(text.doc, MENTION_CHAINS, refit_chain)
    if records is None:
        return None
    return _in_words(text, (tuple(m[0] for m in mentions) for mentions, _ in records))


def _in_words(text: Text, chains: Iterable[Ranges]) -> list[Chain]:
    """Chains in text order, less those that have fewer than two mentions with a word in them."""
    depth = text.depths.__getitem__
    found = (sorted(set(text.word_runs(chain))) for chain in chains)
    return sorted(
        [(a, b, min(range(a, b), key=depth)) for a, b in runs] for runs in found if len(runs) > 1
    )
