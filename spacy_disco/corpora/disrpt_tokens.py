"""DISRPT's `.conllu` and `.tok` files, which mark connectives token by token."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from spacy.tokens import Doc, Token

from spacy_disco import senses
from spacy_disco.components.extensions import get_relations
from spacy_disco.corpora import CONNECTIVES, SOURCE_LINES, TOKENS
from spacy_disco.corpora.documents import Document, with_ids
from spacy_disco.corpora.files import InputError, ReadOptions, place, read_lines
from spacy_disco.corpora.tokens import Tokens, Word, copy_spacing, running_text, token_runs
from spacy_disco.extents import Ranges

BEGIN, INSIDE, OUTSIDE = "Conn=B-conn", "Conn=I-conn", "Conn=O"
# Before 2024 the task wrote Seg=B-Conn.
_LABEL = re.compile(r"Conn=O|(?:Conn|Seg)=([BI])-conn", re.IGNORECASE)
_NEW_DOCUMENT = re.compile(r"#\s*newdoc(?:[ _]id)?\s*=?(.*)")
_WORD_LINE = re.compile(r"\d+\t")


def read(path: Path, options: ReadOptions) -> Iterator[Document]:
    name, first, has_words = path.stem, 1, False
    lines: list[str] = []
    for number, line in enumerate(read_lines(path, options.encoding), 1):
        if heading := _NEW_DOCUMENT.match(line):
            if has_words:
                yield _document(name, lines, path, first)
                lines, first, has_words = [], number, False
            name = heading[1].strip() or f"{path.stem}-{number}"
        lines.append(line.rstrip("\r\n"))
        has_words |= bool(line.strip()) and not line.startswith("#")
    if has_words:
        yield _document(name, lines, path, first)


def _document(name: str, lines: list[str], path: Path, first_line: int) -> Document:
    words: list[Word] = []
    connectives: list[list[int]] = []
    sentence_start, typed, labelled = 0, "", False
    fused_until, after_fused = 0, None
    for number, line in enumerate([*lines, ""], first_line):
        row = line.split("\t")
        if not line.strip():
            copy_spacing(words[sentence_start:], typed)
            sentence_start, typed, fused_until = len(words), "", 0
        elif line.startswith("# text ="):
            typed = line.partition("=")[2].strip()
        elif line.strip() == "# newpar" and words:
            words[-1].space = "\n\n"
        elif line.startswith("#"):
            continue
        elif len(row) != 10 or not row[1] or not re.fullmatch(r"\d+([-.]\d+)?", row[0]):
            raise InputError(
                f"{place(path, number)}: expected a token's number, its form and 8 more columns "
                f"between tabs, found {line[:60]!r}."
            )
        elif "-" in row[0]:
            fused_until, after_fused = int(row[0].split("-")[1]), _space(row)
        elif row[0].isdigit():
            label = _LABEL.search(row[9])
            labelled |= bool(label)
            if label and label[1]:
                if (
                    label[1].upper() == "B"
                    or not connectives
                    or connectives[-1][-1] < len(words) - 1
                ):
                    connectives.append([])
                connectives[-1].append(len(words))
            fused = {fused_until: after_fused}.get(int(row[0]), _space(row))
            space = "" if int(row[0]) < fused_until else fused
            words.append(Word(row[1], space, len(words) == sentence_start))
    text, sentences = running_text(words)
    tokens = Tokens(text, sentences)
    marked = tuple(tokens.chars(numbers)[0] for numbers in connectives) if labelled else None
    source = [_with_label(line, OUTSIDE) for line in lines]
    return Document(name, text, None, marked, {TOKENS: sentences, SOURCE_LINES: source})


def _space(row: list[str]) -> str | None:
    return "" if "SpaceAfter=No" in row[9] else None


def _with_label(line: str, label: str) -> str:
    """A word's line with this label for any that it had. Other lines stay as they are."""
    if not _WORD_LINE.match(line):
        return line
    columns, _, misc = line.rpartition("\t")
    misc, replaced = _LABEL.subn(label, misc)
    if not replaced:
        misc = label if misc.strip() in ("", "_") else f"{label}|{misc}"
    return f"{columns}\t{misc}"


def connective_runs(doc: Doc, tokens: Tokens) -> list[tuple[int, int]]:
    """The first and last token of each connective. One with a gap counts as two."""
    relations = get_relations(doc)
    extents: Iterable[Ranges]
    if relations is None or CONNECTIVES in doc.spans:
        extents = (((s.start_char, s.end_char),) for s in doc.spans.get(CONNECTIVES, ()))
    else:
        extents = (r["connective"] for r in relations if r.type == senses.EXPLICIT)
    return sorted({run for ranges in extents for run in token_runs(tokens.within(ranges))})


def write_conllu(docs: Iterable[Doc], stream: TextIO) -> None:
    _write(docs, stream, sentences=True)


def write_tok(docs: Iterable[Doc], stream: TextIO) -> None:
    _write(docs, stream, sentences=False)


def _write(docs: Iterable[Doc], stream: TextIO, *, sentences: bool) -> None:
    for name, doc in with_ids(docs):
        tokens = Tokens.of(doc)
        labels = [OUTSIDE] * len(tokens.starts)
        for first, last in connective_runs(doc, tokens):
            labels[first : last + 1] = [BEGIN] + [INSIDE] * (last - first)
        lines = doc.user_data.get(SOURCE_LINES)
        if lines is None or (not sentences and len(tokens.sentences) > 1):
            body = _sentence_lines(doc, tokens) if sentences else _token_lines(tokens)
            lines = [f"# newdoc id = {' '.join(str(name).split())}", *body]
        remaining = iter(labels)
        for line in lines:
            label = next(remaining) if _WORD_LINE.match(line) else OUTSIDE
            stream.write(_with_label(line, label) + "\n")


def _form(tokens: Tokens, token: int) -> str:
    return " ".join(tokens.form(token).split()) or "_"


def _token_lines(tokens: Tokens) -> Iterator[str]:
    for i in range(len(tokens.starts)):
        yield "\t".join([str(i + 1), _form(tokens, i), *"_" * 8])
    yield ""


def _sentence_lines(doc: Doc, tokens: Tokens) -> Iterator[str]:
    """With spaCy's tags and heads, where the tokens are its own."""
    own = {} if TOKENS in doc.user_data else {token.idx: token for token in doc}
    for sentence in tokens.sentences:
        start, end = tokens.starts[sentence[0]], tokens.ends[sentence[-1]]
        if sentence[0] and tokens.text[tokens.ends[sentence[0] - 1] : start].count("\n") > 1:
            yield "# newpar"
        yield f"# text = {' '.join(tokens.text[start:end].split())}"
        numbers = {tokens.starts[i]: str(n) for n, i in enumerate(sentence, 1)}
        for i in sentence:
            token = own.get(tokens.starts[i])
            analysis = [""] * 6 if token is None else _analysis(token, numbers)
            touches = tokens.starts[i + 1 : i + 2] == [tokens.ends[i]]
            misc = "SpaceAfter=No" if touches else ""
            cells = [numbers[tokens.starts[i]], _form(tokens, i), *analysis, "", misc]
            yield "\t".join(cell or "_" for cell in cells)
        yield ""


def _analysis(token: Token, numbers: dict[int, str]) -> list[str]:
    head = "0" if token.head == token else numbers.get(token.head.idx, "0")
    tree = [head, "root" if head == "0" else token.dep_] if token.dep else ["", ""]
    return [token.lemma_, token.pos_, token.tag_, str(token.morph), *tree]
