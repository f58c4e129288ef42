"""spaCy's own DocBin, with `user_data`, which is where relations are kept."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_disco.corpora import DOC_ID
from spacy_disco.corpora.files import InputError, files_under

SHARD_TOKENS = 500_000


def read(path: Path, vocab: Vocab) -> Iterator[Doc]:
    files = [f for f in files_under(path) if f.suffix == ".spacy"] if path.is_dir() else [path]
    for file in files:
        try:
            stored = DocBin(store_user_data=True).from_disk(file)
        except (ValueError, KeyError, TypeError):
            raise InputError(f"{file}: this is not a DocBin, or not all of one.") from None
        for number, doc in enumerate(stored.get_docs(vocab), 1):
            doc.user_data.setdefault(DOC_ID, f"{file.stem}-{number}")
            yield doc


def write(docs: Iterable[Doc], path: Path) -> None:
    DocBin(docs=docs, store_user_data=True).to_disk(path)


def write_shards(docs: Iterable[Doc], folder: Path) -> None:
    """A DocBin is built in memory, so a large corpus needs several. spaCy reads such a folder."""
    folder.mkdir(parents=True, exist_ok=True)
    shard, number, size = DocBin(store_user_data=True), 0, 0
    for doc in docs:
        if size >= SHARD_TOKENS:
            shard.to_disk(folder / f"{number:05}.spacy")
            shard, number, size = DocBin(store_user_data=True), number + 1, 0
        shard.add(doc)
        size += len(doc)
    shard.to_disk(folder / f"{number:05}.spacy")
