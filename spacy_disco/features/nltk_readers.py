"""WordNet and VerbNet, from the zip files that NLTK distributes. Importing this needs NLTK."""

from __future__ import annotations

import warnings
from functools import cache
from pathlib import Path

import nltk.data
from nltk.corpus.reader import VerbnetCorpusReader, WordNetCorpusReader


class _WordNet(WordNetCorpusReader):
    def map_wn(self, version: str = "wordnet") -> None:
        """NLTK would look for a second, downloaded WordNet, to translate synsets by."""


def _root(archive: Path, folder: str) -> nltk.data.ZipFilePathPointer:
    # NLTK reads only from the folders on its data path.
    nltk.data.path.append(str(archive.resolve().parent))
    return nltk.data.ZipFilePathPointer(str(archive.resolve()), folder)


@cache
def open_wordnet(archive: Path) -> WordNetCorpusReader:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions")
        return _WordNet(_root(archive, "wordnet/"), None)


def open_verbnet(archive: Path) -> VerbnetCorpusReader:
    return VerbnetCorpusReader(_root(archive, "verbnet3/"), r"(?!\.).*\.xml")
