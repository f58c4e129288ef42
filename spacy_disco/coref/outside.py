"""Chains that another component left on a Doc."""

from __future__ import annotations

import warnings
from collections.abc import Iterable

from spacy.tokens import Doc, Span

from spacy_disco.coref.mentions import noun_phrase
from spacy_disco.extents import Ranges
from spacy_disco.parsing.text import Text


def from_spans(doc: Doc, prefix: str) -> list[Ranges]:
    """A chain for each span group whose name starts with the prefix, as character ranges."""
    groups = [group for name, group in doc.spans.items() if name.startswith(prefix)]
    if not groups and (others := [name for name in doc.spans if "cluster" in name]):
        warnings.warn(
            f"No name in doc.spans starts with {prefix!r}, but there is {others[0]!r}. "
            "Set disco_coref's `prefix` to read it.",
            stacklevel=2,
        )
    return [_ranges(group) for group in groups]


def _ranges(spans: Iterable[Span]) -> Ranges:
    return tuple((span.start_char, span.end_char) for span in spans)


def from_coreferee(text: Text) -> list[Ranges]:
    """coreferee names a mention by its head token, or by one for each conjunct."""
    doc = text.doc
    chains = doc._.coref_chains if Doc.has_extension("coref_chains") else None
    if chains is None:
        raise ValueError(
            "This Doc has no chains from coreferee. Install spacy-disco[coreferee], run "
            '`python -m coreferee install en`, and call nlp.add_pipe("coreferee") before adding '
            "disco_coref."
        )
    # It prints its exceptions instead of raising them, and leaves its working data behind.
    if any(name.startswith("temp_") for name in vars(chains)):
        raise ValueError("coreferee failed on this Doc, so its chains are missing. It printed why.")
    word_at = {token: word for word, token in enumerate(text.tokens)}

    def extent(tokens: list[int]) -> Ranges:
        phrases = [noun_phrase(text, word_at[token]) for token in tokens if token in word_at]
        return text.chars([(phrases[0][0], phrases[-1][1])] if phrases else [])

    return [tuple(r for m in chain for r in extent(m.token_indexes)) for chain in chains]
