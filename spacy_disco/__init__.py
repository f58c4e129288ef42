"""PDTB-style discourse relations for spaCy. Importing the package registers its extensions."""

import spacy_disco_plugin  # noqa: F401
from spacy_disco.components.extensions import register_free_names
from spacy_disco.display import render
from spacy_disco.extents import Extent
from spacy_disco.relations import ConjoinedVPs, Relation

__all__ = ["ConjoinedVPs", "Extent", "Relation", "render"]

register_free_names()
