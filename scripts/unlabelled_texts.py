"""Parse a mix of NLTK's English corpora, for the accurate model to label and the fast one to learn.

Usage: python scripts/unlabelled_texts.py NLTK_DATA OUTPUT.spacy
"""

import random
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import spacy
import typer
from nltk.tokenize.treebank import TreebankWordDetokenizer
from spacy.tokens import DocBin
from tqdm import tqdm

# Texts are cut into passages of about this many words, which are then sampled.
PASSAGE = 500
detokenize = TreebankWordDetokenizer().detokenize


def files(folder: Path, pattern: str) -> Iterator[str]:
    paths = sorted(folder.glob(pattern))
    if not paths:
        raise SystemExit(f"{folder} has no {pattern}. Download and unzip that NLTK corpus.")
    return (path.read_text("latin-1") for path in paths)


def untagged(text: str, separator: str) -> str:
    sentences = ([t.rpartition(separator)[0] for t in line.split()] for line in text.splitlines())
    joined = " ".join(detokenize(sentence) for sentence in sentences if sentence)
    # The Brown corpus doubles these marks.
    return re.sub(r" ?([?!;.])(?: ?\1)?(?![\w.])", r"\1", joined)


def masc(root: Path) -> Iterator[list[str]]:
    for text in files(root / "masc_tagged", "*/*.txt"):
        text = text.encode("latin-1").decode("utf-8", "ignore")
        yield [untagged(paragraph, "_") for paragraph in text.split("\n\n")]


def brown(root: Path) -> Iterator[list[str]]:
    for text in files(root / "brown", "c[a-r][0-9][0-9]"):
        yield [untagged(paragraph, "/") for paragraph in text.split("\n\n\n")]


def switchboard(root: Path) -> Iterator[list[str]]:
    for text in files(root / "switchboard", "transcript"):
        yield [line.partition(": ")[2] for line in text.splitlines()]


def speeches(root: Path) -> Iterator[list[str]]:
    return (text.splitlines() for text in files(root / "state_union", "*.txt"))


def science_news(root: Path) -> Iterator[list[str]]:
    for text in files(root / "abc", "science.txt"):
        for story in text.split("\n\n"):
            title, *lines = story.splitlines() or [""]
            yield [title, *(" ".join(lines[i : i + 3]) for i in range(0, len(lines), 3))]


def novels(root: Path) -> Iterator[list[str]]:
    for author in ("chesterton", "bryant", "burgess", "carroll"):
        for text in files(root / "gutenberg", f"{author}-*.txt"):
            yield re.split(r"\n\s*\n", text)


def debates(root: Path) -> Iterator[list[str]]:
    for text in files(root / "europarl_raw", "english/*.en"):
        lines = [detokenize(line.replace(" ' s ", "'s ").split()) for line in text.splitlines()]
        yield [" ".join(lines[i : i + 4]) for i in range(0, len(lines), 4)]


def passages(documents: Iterable[list[str]]) -> Iterator[str]:
    for paragraphs in documents:
        passage: list[str] = []
        for paragraph in filter(None, (" ".join(p.split()) for p in paragraphs)):
            passage.append(paragraph)
            if sum(part.count(" ") for part in passage) >= PASSAGE:
                yield "\n\n".join(passage)
                passage = []
        if sum(part.count(" ") for part in passage) >= PASSAGE // 5:
            yield "\n\n".join(passage)


# The most words to take from each.
SOURCES = {
    masc: 500_000,
    brown: 1_000_000,
    science_news: 350_000,
    speeches: 300_000,
    novels: 250_000,
    debates: 150_000,
    switchboard: 70_000,
}


def main(nltk_data: Path, output: Path) -> None:
    shuffle = random.Random(0).shuffle
    texts = []
    for source, words in SOURCES.items():
        found = list(passages(source(nltk_data / "corpora")))
        shuffle(found)
        while found and words > 0:
            texts.append(found.pop())
            words -= texts[-1].count(" ")
    shuffle(texts)
    nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])
    DocBin(docs=nlp.pipe(tqdm(texts, "Parsing"), batch_size=8)).to_disk(output)


if __name__ == "__main__":
    typer.run(main)
