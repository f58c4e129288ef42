"""`disco_brown`, and the table behind `token._.brown_cluster`."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from spacy.attrs import NORM, ORTH
from spacy.language import Language
from spacy.tokens import Doc

from spacy_disco import storage
from spacy_disco.clusters import Clusters, read_paths
from spacy_disco.components.base import SavedComponent
from spacy_disco.components.extensions import BROWN_CLUSTER, register
from spacy_disco.models.archive import Archive
from spacy_disco.models.model import CLUSTERS, shipped_clusters


class BrownClusterer(SavedComponent):
    def __init__(self, nlp: Language, name: str, *, paths: str | None) -> None:
        super().__init__(nlp, name)
        register(BROWN_CLUSTER)
        self._paths = paths
        self._clusters: Clusters | None = None
        if not self.is_restored:
            self._clusters = self.clusters

    @property
    def clusters(self) -> Clusters:
        if self._clusters is None:
            own = self._paths and Clusters.from_paths(read_paths(Path(self._paths).expanduser()))
            self._clusters = own or shipped_clusters()
        return self._clusters

    def __call__(self, doc: Doc) -> Doc:
        forms, norms = doc.to_array([ORTH, NORM]).reshape(len(doc), 2).T
        words = (token.text for token in doc)
        write_clusters(doc, words, self.clusters.paths[self.clusters.lookup(forms, norms)])
        return doc

    def _archive(self) -> Archive:
        archive = Archive({})
        archive.add_arrays(CLUSTERS, self.clusters.to_arrays())
        return archive

    def _load(self, archive: Archive) -> None:
        self._clusters = Clusters.from_arrays(archive.arrays(CLUSTERS))


def write_clusters(doc: Doc, words: Iterable[str], paths: np.ndarray) -> None:
    table = {word: path for word, path in zip(words, paths.tolist(), strict=True) if path}
    storage.write_table(doc, BROWN_CLUSTER, table)
