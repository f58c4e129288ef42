"""Neighbouring sister verb phrases."""

from __future__ import annotations

from spacy.attrs import DEP

from spacy_disco.parsing.conjuncts.cues import Cues
from spacy_disco.parsing.conjuncts.finder import shipped_finder
from spacy_disco.parsing.conjuncts.pairs import Conjuncts, bare_pairs
from spacy_disco.parsing.conjuncts.trees import links_in_tree
from spacy_disco.parsing.labels import foreign_labels
from spacy_disco.parsing.text import Text

__all__ = ["Conjuncts", "find_conjuncts"]


def find_conjuncts(text: Text) -> list[Conjuncts]:
    """Every pair, in the order of the right conjuncts.

    The rankers know the mistakes of spaCy's English parsers. A Universal Dependencies tree comes
    from a treebank or another parser, so it is read as it stands.
    """
    doc = text.doc
    if foreign_labels(doc.vocab.strings[key] for key in set(doc.to_array(DEP).tolist())):
        return bare_pairs(text, links_in_tree(text))
    return bare_pairs(text, shipped_finder().links(Cues(text)))
