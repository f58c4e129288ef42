"""DISRPT's `.rels` files: a pair of units a row, counted in the tokens of their document."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from spacy.tokens import Doc

from spacy_disco import senses
from spacy_disco.corpora import TOKENS, disrpt_tokens
from spacy_disco.corpora.documents import Annotation, Document, is_masked, relations_of, with_ids
from spacy_disco.corpora.files import InputError, ReadOptions, at, logger, read_records
from spacy_disco.corpora.relabel import report_left_out
from spacy_disco.corpora.tokens import Tokens, Word, copy_spacing, running_text, token_runs
from spacy_disco.extents import Ranges, overlap
from spacy_disco.inventories import DISRPT, is_pdtb, map_sense

COLUMNS = """doc unit1_toks unit2_toks unit1_txt unit2_txt u1_raw u2_raw s1_toks s2_toks unit1_sent
unit2_sent dir rel_type orig_label label""".split()
_REQUIRED = ("doc", "unit1_toks", "unit2_toks", "unit1_txt", "unit2_txt", "dir")
_GAP = " <*> "
_TYPES = {kind.lower() for kind in senses.TYPES}


@dataclass
class Row:
    where: str
    cells: dict[str, str]
    arg1: Ranges = ()
    arg2: Ranges = ()

    @property
    def label(self) -> str:
        """The 2025 label, also where an older file has a PDTB sense."""
        given = self.cells.get("label", "").strip()
        return map_sense(given, DISRPT) or given.lower()


class RelsFile:
    """The rows in their order, and the text of each document with its rows."""

    def __init__(self, path: Path, options: ReadOptions) -> None:
        records = read_records(path, options.encoding)
        where, first = next(records, (str(path), ""))
        self.header = [name.strip().lower() for name in first.rstrip().split("\t")]
        if absent := [name for name in _REQUIRED if name not in self.header]:
            raise InputError(
                f"{where}: there is no column {absent[0]!r}. A .rels file starts with its header, "
                "and has tabs between columns and no quoting."
            )
        self.path, self.options = path, options
        self.rows = [self._row(where, line) for where, line in records]

    def _row(self, where: str, line: str) -> Row:
        cells = line.split("\t")
        if len(cells) < len(self.header) or "".join(cells[len(self.header) :]).strip():
            raise InputError(
                f"{where}: expected {len(self.header)} columns between tabs, found {len(cells)}."
            )
        return Row(where, dict(zip(self.header, cells, strict=False)))

    def documents(self) -> Iterator[tuple[Document, list[Row]]]:
        """Whole texts from the `.conllu` or `.tok` file of the same name, if there is one."""
        by_document = defaultdict(list)
        for row in self.rows:
            by_document[row.cells["doc"].strip()].append(row)
        siblings = (self.path.with_suffix(suffix) for suffix in (".conllu", ".tok"))
        sibling = next((path for path in siblings if path.is_file()), None)
        whole = {d.id: d for d in disrpt_tokens.read(sibling, self.options)} if sibling else {}
        for name, rows in by_document.items():
            document = whole.get(name)
            if not document or not _place(rows, document, None):
                if document and not is_masked(document.text):
                    logger.warning(f"{sibling}: not used for {name}, as its tokens differ.")
                document, positions = _from_sentences(name, rows)
                _place(rows, document, positions)
            yield document, rows


def _numbers(cell: str) -> list[int]:
    """Tokens from 0, for `1-4,7`."""
    if not re.fullmatch(r"\d{1,7}(-\d{1,7})?(,\d{1,7}(-\d{1,7})?)*", cell.replace(" ", "")):
        raise ValueError(f"{cell!r} is not a list of token ranges, such as 1-4,7.")
    bounds = (part.split("-") for part in cell.split(","))
    return [i for ends in bounds for i in range(int(ends[0]) - 1, int(ends[-1]))]


def _forms(cell: str) -> list[str]:
    return cell.strip(" ").replace(_GAP, " ").split(" ")


def _place(rows: list[Row], document: Document, positions: dict[int, int] | None) -> bool:
    """Find each row's arguments in the text. Says whether it has the rows' words there."""
    tokens = Tokens(document.text, document.user_data[TOKENS])
    for row in rows:
        with at(row.where):
            units = [_numbers(row.cells[f"unit{n}_toks"]) for n in (1, 2)]
            if positions is not None:
                units = [[positions[i] for i in unit] for unit in units]
            elif not all(
                0 <= i < len(tokens.starts) and tokens.form(i) == form
                for n, unit in enumerate(units, 1)
                for i, form in zip(unit[:1], _forms(row.cells[f"unit{n}_txt"]), strict=False)
            ):
                return False
            direction = row.cells["dir"].strip()
            if direction not in ("1<2", "1>2", "_"):
                raise ValueError(f"'dir' is 1<2 or 1>2, not {direction!r}.")
            row.arg1, row.arg2 = map(tokens.chars, units[:: -1 if direction == "1>2" else 1])
    return True


def _from_sentences(name: str, rows: list[Row]) -> tuple[Document, dict[int, int]]:
    """The text that the rows quote, and where in it each token of the document went."""
    words: dict[int, Word] = {}
    for row, n in ((row, n) for row in rows for n in (1, 2)):
        with at(row.where):
            unit = _numbers(row.cells[f"unit{n}_toks"])
            forms = _forms(row.cells[f"unit{n}_txt"])
            if len(forms) != len(unit):
                raise ValueError(f"unit{n}_toks counts {len(unit)} tokens, its text {len(forms)}.")
            for i, form in zip(unit, forms, strict=True):
                words.setdefault(i, Word(form))
            typed = row.cells.get(f"u{n}_raw", "").split(_GAP)
            for (first, last), piece in zip(token_runs(unit), typed, strict=False):
                copy_spacing([words[i] for i in range(first, last + 1)], piece)
            if quoted := row.cells.get(f"unit{n}_sent"):
                sentence, forms = _numbers(row.cells[f"s{n}_toks"]), _forms(quoted)
                if len(sentence) == len(forms):
                    for i, form in zip(sentence, forms, strict=True):
                        words.setdefault(i, Word(form))
                    words[sentence[0]].starts_sentence = True
    for i, word in words.items():
        if i + 1 not in words:
            word.space = "\n\n"
    order = sorted(words)
    text, sentences = running_text([words[i] for i in order])
    document = Document(name, text, user_data={TOKENS: sentences})
    return document, {i: position for position, i in enumerate(order)}


def read(path: Path, options: ReadOptions) -> Iterator[Document]:
    unplaced = 0
    for document, rows in RelsFile(path, options).documents():
        annotations = [annotation for row in rows for annotation in _annotations(row)]
        _give_connectives(annotations, document.connectives or ())
        if not is_masked(document.text):
            unplaced += sum(a.type == senses.EXPLICIT and not a.connective for a in annotations)
        document.annotations = annotations
        yield document
    if unplaced:
        logger.warning(
            f"{path}: {unplaced} Explicit relations have no connective, as no .conllu or .tok "
            "file of the same name marks one in their units."
        )


def _annotations(row: Row) -> list[Annotation]:
    kind = row.cells.get("rel_type", "").strip().lower()
    original = row.cells.get("orig_label", "").split(";")
    labels = original if all(map(is_pdtb, original)) else [row.label]
    with at(row.where):
        kind = kind if kind in _TYPES else senses.IMPLICIT
        return [Annotation(row.where, kind, label, row.arg1, row.arg2) for label in labels]


def _give_connectives(annotations: list[Annotation], connectives: Ranges) -> None:
    """No file says which connective is whose, so inner relations choose first."""

    def bounds(annotation: Annotation) -> tuple[int, int]:
        ranges = sorted((*annotation.arg1, *annotation.arg2))
        return ranges[0][0], ranges[-1][1]

    taken: set[tuple[int, int]] = set()
    of_line: dict[str, tuple[int, int] | None] = {}
    # Some corpora mark AltLex expressions too, and some do not: they get what is left over.
    for annotation in sorted(
        (a for a in annotations if a.type.startswith((senses.EXPLICIT, senses.ALTLEX))),
        key=lambda a: (a.type != senses.EXPLICIT, bounds(a)[1] - bounds(a)[0]),
    ):
        if annotation.where not in of_line:
            first, last = (bisect_left(connectives, (edge, 0)) for edge in bounds(annotation))
            near = connectives[first:last]
            free: Sequence[tuple[int, int]] = [c for c in near if c not in taken]
            free = free or (near if annotation.type == senses.EXPLICIT else ())
            in_arg2 = [c for c in free if overlap((c,), annotation.arg2)]
            of_line[annotation.where] = _leading(in_arg2 or free)
        if chosen := of_line[annotation.where]:
            taken.add(chosen)
            annotation.connective = (chosen,)
            annotation.arg1 = _without(annotation.arg1, chosen)
            annotation.arg2 = _without(annotation.arg2, chosen)


def _leading(connectives: Sequence[tuple[int, int]]) -> tuple[int, int] | None:
    """The first, or the last of several in a row: "but if" belongs to "if" before "but"."""
    chosen = None
    for connective in connectives:
        if chosen and connective[0] > chosen[1] + 1:
            break
        chosen = connective
    return chosen


def _without(ranges: Ranges, cut: tuple[int, int]) -> Ranges:
    pieces = (p for a, b in ranges for p in ((a, min(b, cut[0])), (max(a, cut[1]), b)))
    return tuple((start, end) for start, end in pieces if start < end) or ranges


def write_rows(header: Sequence[str], rows: Iterable[dict[str, str]], stream: TextIO) -> None:
    stream.write("\t".join(header) + "\n")
    stream.writelines("\t".join(row[name] for name in header) + "\n" for row in rows)


def write(docs: Iterable[Doc], stream: TextIO) -> None:
    write_rows(COLUMNS, _rows(docs), stream)


def _rows(docs: Iterable[Doc]) -> Iterator[dict[str, str]]:
    unmapped: Counter[str] = Counter()
    for name, doc in with_ids(docs):
        tokens = Tokens.of(doc)
        for relation in relations_of(doc):
            label = map_sense(relation.sense, DISRPT)
            arg1, arg2, connective = (
                tokens.within(relation[part]) for part in ("arg1", "arg2", "connective")
            )
            if not label or not arg1 or not arg2:
                unmapped[relation.sense] += 1
                continue
            # A unit includes its connective. The "then" of "if ... then" opens Arg1.
            for first, last in token_runs(connective):
                opens_arg1 = 0 < arg1[0] - last <= 2 and not 0 < arg2[0] - last <= 2
                inside_arg1 = arg1[0] < first < arg1[-1] and not arg1[0] < arg2[0] < arg1[-1]
                (arg1 if opens_arg1 or inside_arg1 else arg2).extend(range(first, last + 1))
                arg1.sort()
                arg2.sort()
            first_unit, second_unit = sorted((arg1, arg2))
            yield {
                "doc": " ".join(str(name).split()),
                **_unit(1, first_unit, tokens),
                **_unit(2, second_unit, tokens),
                "dir": "1<2" if first_unit is arg1 else "1>2",
                "rel_type": relation.type.lower(),
                "orig_label": relation.sense.lower(),
                "label": label,
            }
    report_left_out(unmapped, DISRPT)


def _unit(n: int, unit: list[int], tokens: Tokens) -> dict[str, str]:
    def ranges(numbers: Iterable[int]) -> str:
        runs = token_runs(numbers)
        return ",".join(f"{a + 1}-{b + 1}" if a < b else str(a + 1) for a, b in runs)

    def words(numbers: Iterable[int]) -> str:
        runs = (range(first, last + 1) for first, last in token_runs(numbers))
        return _GAP.join(" ".join("_".join(tokens.form(i).split()) for i in run) for run in runs)

    sentences = tokens.in_sentences(unit)
    typed = (" ".join(tokens.text[start:end].split()) for start, end in tokens.chars(unit))
    return {
        f"unit{n}_toks": ranges(unit),
        f"unit{n}_txt": words(unit),
        f"u{n}_raw": _GAP.join(typed),
        f"s{n}_toks": ranges(sentences),
        f"unit{n}_sent": words(sentences),
    }
