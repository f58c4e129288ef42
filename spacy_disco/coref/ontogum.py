"""OntoGUM: GUM's coreference in the OntoNotes scheme."""

from __future__ import annotations

import re
from collections import defaultdict
from pathlib import Path

from spacy_disco.corpora.gum import files, read_words

# Each mention as a range of characters.
Cluster = set[tuple[int, int]]


def read_clusters(root: Path, name: str) -> list[Cluster]:
    """A document's chains, as offsets into the text that `read_gum` gives it."""
    _, words = read_words(files(root, name)[0])
    lines = (root / "coref/ontogum/conll" / f"{name}.conll").read_text("utf-8").splitlines()
    columns = [line.split("\t")[2] for line in lines if line[:1].isdigit()]
    clusters: dict[str, Cluster] = defaultdict(set)
    open_at = defaultdict(list)
    for word, column in zip(words, columns, strict=True):
        for opens, entity, closes in re.findall(r"(\(?)(\d+)(\)?)", column):
            if opens:
                open_at[entity].append(word.start)
            if closes:
                clusters[entity].add((open_at[entity].pop(), word.end))
    return [cluster for cluster in clusters.values() if len(cluster) > 1]
