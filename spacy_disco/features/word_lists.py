"""The lexicons that the papers use. They are not shipped, so a user supplies a folder of them."""

from __future__ import annotations

import csv
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from spacy_disco.features.view import View

BROWN, WORDNET = "brown-rcv1-c3200.tsv.gz", "wordnet.zip"
# Each word's classes.
WordList = dict[str, list[str]]


def _read_inquirer(path: Path) -> WordList:
    """The categories of each verb's first sense."""
    words: WordList = {}
    with path.open(encoding="utf-8", newline="") as lines:
        for entry, _, *categories, other_tags, _ in csv.reader(lines):
            if "SUPV" in other_tags:
                words.setdefault(entry.partition("#")[0].lower(), list(filter(None, categories)))
    return words


def _read_polarity(path: Path) -> WordList:
    clues = re.findall(r"word1=(\S+).*priorpolarity=(\S+)", path.read_text("utf-8"))
    return {word: ["negative" if "neg" in polarity else polarity] for word, polarity in clues}


def _read_verbnet(path: Path) -> WordList:
    """Top classes, such as `say-37.7`."""
    from spacy_disco.features.nltk_readers import open_verbnet

    verbnet, words = open_verbnet(path), defaultdict(list)
    for file in verbnet.fileids():
        for member in verbnet.xml(file).iter("MEMBER"):
            words[member.get("name")].append(file.removesuffix(".xml"))
    return dict(words)


_READERS: dict[str, tuple[str, Callable[[Path], WordList]]] = {
    "inquirer": ("inquirerbasic.csv", _read_inquirer),
    "polarity": ("subjclueslen1-HLTEMNLP05.tff", _read_polarity),
    "verbnet": ("verbnet3.zip", _read_verbnet),
}


@dataclass
class WordLists:
    folder: Path
    # Those that have been asked for. A model saves them, so it needs the folder only for WordNet.
    loaded: dict[str, WordList] = field(default_factory=dict)

    def path(self, file: str) -> Path:
        if not (self.folder / file).is_file():
            raise ValueError(
                f"{self.folder / file} is missing. The papers' systems need the lexicons that "
                "docs/papers.md lists, in one folder."
            )
        return self.folder / file

    def __getitem__(self, name: str) -> WordList:
        if name not in self.loaded:
            file, read = _READERS[name]
            self.loaded[name] = read(self.path(file))
        return self.loaded[name]


def word_lists(view: View) -> WordLists:
    if WordLists not in view.cache:
        raise ValueError(
            "This feature family reads a lexicon that is not shipped. Use it in a config from "
            "configs/papers, whose paths.lexicons names the folder."
        )
    return view.cache[WordLists]
