"""Rebuild the shipped Brown clusters from the package spacy-lookups-data (MIT)."""

from spacy.util import load_language_data, registry

from spacy_disco.clusters import Clusters
from spacy_disco.models.archive import Archive
from spacy_disco.models.model import CLUSTERS, SHIPPED

table = load_language_data(registry.lookups.get("en")["lexeme_cluster"])
# A value is the path with its bits reversed, so a path's trailing zeros are lost; 0 means none.
paths = {word: f"{value:b}"[::-1] for word, value in table.items() if value}
archive = Archive({})
archive.add_arrays(CLUSTERS, Clusters.from_paths(paths).to_arrays())
archive.write(SHIPPED / "fast")
