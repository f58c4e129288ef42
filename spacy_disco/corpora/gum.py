"""GUM as running text, with GDTB's relations, its clause units and its gold trees."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_disco import senses
from spacy_disco.components.extensions import set_relations
from spacy_disco.corpora import DOC_ID, GENRE, SENTENCES, UNITS
from spacy_disco.parsing.text import runs
from spacy_disco.relations import Relation


@dataclass(frozen=True)
class Word:
    form: str
    start: int
    lemma: str
    pos: str
    tag: str
    head: int
    dep: str
    starts_sentence: bool
    # The eRST relation of the clause unit that starts here, if one does.
    unit: str | None

    @property
    def end(self) -> int:
        return self.start + len(self.form)


def document_names(root: Path, split: str) -> list[str]:
    """A split's documents that are present, less those from Reddit, whose text is masked."""
    sections = re.split(r"^## (\w+)$", (root / "splits.md").read_text("utf-8"), flags=re.M)
    listings = dict(zip(sections[1::2], sections[2::2], strict=True))
    if split not in listings:
        raise ValueError(f"GUM has no split {split!r}. Use one of {', '.join(listings)}.")
    names = re.findall(r"\* (\S+)", listings[split])
    return [n for n in names if "reddit" not in n and all(p.exists() for p in files(root, n))]


def files(root: Path, name: str) -> tuple[Path, Path]:
    """A document's trees and its relations."""
    return root / "dep" / f"{name}.conllu", root / "rst/gdtb/pdtb/gold/00" / name


def read_gum(root: Path, split: str, nlp: Language, *, gold_trees: bool = False) -> Iterator[Doc]:
    """Docs with gold relations, as `nlp` analyses them or with GUM's own tokens and UD trees."""
    for name in document_names(root, split):
        trees, annotations = files(root, name)
        text, words = read_words(trees)
        doc = _tree_doc(nlp.vocab, text, words) if gold_trees else nlp(text)
        doc.user_data[DOC_ID], doc.user_data[GENRE] = name, name.split("_")[1]
        _mark(doc, SENTENCES, words, {i: "" for i, w in enumerate(words) if w.starts_sentence})
        _mark(doc, UNITS, words, {i: w.unit for i, w in enumerate(words) if w.unit})
        set_relations(doc, _relations(doc, words, annotations))
        yield doc


def read_words(path: Path) -> tuple[str, list[Word]]:
    """The text as it was typed, with a blank line between paragraphs, and its words."""
    text, space = "", ""
    words: list[Word] = []
    for block in path.read_text("utf-8").split("\n\n"):
        lines = block.splitlines()
        if "# newpar" in lines and words:
            space = "\n\n"
        rows = [line.split("\t") for line in lines if line[:1].isdigit()]
        # The parts of a multiword token touch; its own line says what follows the last one.
        spacing: dict[int, str] = {}
        for row in (row for row in rows if "-" in row[0]):
            first, last = map(int, row[0].split("-"))
            spacing |= dict.fromkeys(range(first, last), "SpaceAfter=No") | {last: row[9]}
        before = len(words) - 1
        for number, form, lemma, pos, tag, _, head, dep, _, misc in rows:
            if not number.isdigit():
                continue
            text += space + form
            above = before + int(number if head == "0" else head)
            unit = re.search(r"Discourse=([\w-]+)", misc)
            start, label = len(text) - len(form), unit[1] if unit else None
            words.append(Word(form, start, lemma, pos, tag, above, dep, number == "1", label))
            space = "" if "SpaceAfter=No" in spacing.get(int(number), misc) else " "
    return text, words


def _tree_doc(vocab: Vocab, text: str, words: list[Word]) -> Doc:
    rows: list[tuple] = []
    position = []
    for i, word in enumerate(words):
        gap = text[word.end : words[i + 1].start] if i + 1 < len(words) else ""
        position.append(len(rows))
        rows.append((word.form, gap == " ", word.lemma, word.pos, word.tag, word.dep, word.head))
        if gap not in ("", " "):
            rows.append((gap, False, gap, "SPACE", "_SP", "dep", i))
    forms, spaces, lemmas, pos, tags, deps, above = map(list, zip(*rows, strict=True))
    heads = [position[head] for head in above]
    return Doc(vocab, forms, spaces, lemmas=lemmas, pos=pos, tags=tags, deps=deps, heads=heads)


def _mark(doc: Doc, key: str, words: list[Word], labels: dict[int, str]) -> None:
    spans = (
        doc.char_span(words[a].start, words[b - 1].end, labels[a], alignment_mode="expand")
        for a, b in runs(list(labels), len(words))
    )
    doc.spans[key] = [span for span in spans if span is not None]


def _relations(doc: Doc, words: list[Word], path: Path) -> Iterator[Relation]:
    """GDTB's offsets refer to tokens joined by spaces, so use its token numbers instead."""

    def chars(numbers: str) -> list[tuple[int, int]]:
        bounds = re.findall(r"(\d+)(?:-(\d+))?", numbers)
        return [(words[int(a) - 1].start, words[int(b or a) - 1].end) for a, b in bounds]

    for line in path.read_text("utf-8").splitlines():
        row = line.split("|")
        kind = senses.NOREL if row[8] == senses.NOREL else row[0]
        connective, arg1, arg2 = map(chars, row[32].split(";")[1:])
        if kind == senses.EXPLICIT and not row[1]:
            continue
        inserted = row[7] if kind == senses.IMPLICIT else None
        try:
            yield Relation.from_chars(
                doc, arg1, arg2, row[8], type=kind, connective=connective, inserted=inserted
            )
        except ValueError:
            # A handful of lines have an empty argument, or two that overlap.
            continue
