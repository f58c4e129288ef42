"""A deterministic coreference resolver."""

from __future__ import annotations

from spacy_disco.parsing.labels import NOUN_TAGS
from spacy_disco.parsing.text import Text

# Mentions in text order, each as word numbers: start, exclusive end, head.
Chain = list[tuple[int, int, int]]


def resolve(text: Text) -> list[Chain]:
    by_word: dict[str, Chain] = {}
    for i, tag in enumerate(text.tags):
        if tag in NOUN_TAGS or tag == "PRP":
            by_word.setdefault(text.norms[i], []).append((i, i + 1, i))
    return [chain for chain in by_word.values() if len(chain) > 1]
