"""`spacy-disco label`."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, TextIO

import typer

from spacy_disco.cli import options
from spacy_disco.cli.batches import parse_documents
from spacy_disco.cli.messages import Failures, progress
from spacy_disco.cli.outputs import check_output, text_output
from spacy_disco.cli.pairs import DisrptAnswer, classify, label_rels, pair_text
from spacy_disco.cli.pipelines import DEFAULT_PIPELINE, Loaded, Recipe
from spacy_disco.corpora import disrpt_rels
from spacy_disco.corpora.documents import Document, is_masked
from spacy_disco.corpora.files import InputError, ReadOptions
from spacy_disco.corpora.tables import Row, Table, beside, write_rows

ANSWER_COLUMNS = ("type", "sense", "score", "connective")
_NO_ANSWER = DisrptAnswer("_", "_", "_")
# A column's name, such as "first" or "Sentence 2", where a clause would have more words.
_NAME = re.compile(r"\s*[^\W\d]\w*( ?[\dA-Z])?\s*")


def label(
    path: Annotated[
        Path,
        typer.Argument(
            metavar="PAIRS",
            exists=True,
            dir_okay=False,
            allow_dash=True,
            help="A CSV or TSV table of arguments, or a DISRPT .rels file.",
        ),
    ],
    output: options.Output = None,
    arg1_column: Annotated[str, typer.Option(help="The table's column for Arg1.")] = "arg1",
    arg2_column: Annotated[str, typer.Option(help="The table's column for Arg2.")] = "arg2",
    encoding: options.Encoding = None,
    model: options.Model = None,
    pipeline: options.Pipeline = DEFAULT_PIPELINE,
) -> None:
    """Give a sense to each pair of arguments in a file."""
    check_output(output, [path])
    failures = Failures()
    table = Table(path, encoding, [arg1_column, arg2_column])
    is_rels = path.suffix.lower() == ".rels" or (table.first and "unit1_toks" in table.first.cells)
    with text_output(output) as stream:
        if is_rels and not path.is_file():
            raise InputError("A .rels file cannot be piped in. Name the file.")
        if is_rels:
            rels = disrpt_rels.RelsFile(path, ReadOptions(encoding))
            _write_rels(rels, label_rels(rels, Loaded(Recipe(pipeline, model)), failures), stream)
        else:
            labelled = _LabelledTable(table, arg1_column, arg2_column)
            rows = labelled.rows(Loaded(Recipe(pipeline, model)), failures)
            write_rows(rows, stream, table.separator)
    failures.finish()


def _write_rels(
    rels: disrpt_rels.RelsFile, answers: dict[str, DisrptAnswer], stream: TextIO
) -> None:
    """Every row stays, since the scorer compares row by row, but none keeps a gold label."""
    header = rels.header if "label" in rels.header else [*rels.header, "label"]
    rows = (row.cells | asdict(answers.get(row.where, _NO_ANSWER)) for row in rels.rows)
    disrpt_rels.write_rows(header, rows, stream)


class _LabelledTable:
    def __init__(self, table: Table, arg1: str, arg2: str) -> None:
        self._rows: Iterator[Row] = iter(table)
        self._header = table.header
        first, second = table.column(arg1), table.column(arg2)
        if first is not None and second is not None:
            self._columns, self._width = (first, second), len(table.header)
            return
        top = next(self._rows, None)
        if not top or len(top.cells) != 2 or (arg1, arg2) != ("arg1", "arg2"):
            raise table.missing(
                f"{arg1!r} and {arg2!r}",
                "Give just two columns, or name them with --arg1-column and --arg2-column.",
            )
        self._columns, self._width = (0, 1), 2
        if all(_NAME.fullmatch(cell) for cell in top.cells):
            self._header = top.cells
        else:
            self._rows = chain([top], self._rows)

    def rows(self, loaded: Loaded, failures: Failures) -> Iterator[list[Any]]:
        """The rows in their order. One that fails keeps its cells and gets no answer."""
        if self._header:
            yield [*beside(ANSWER_COLUMNS, dict.fromkeys(self._header)), *ANSWER_COLUMNS]
        waiting: deque[Row] = deque()
        answered = False
        for document, doc in progress(
            parse_documents(self._documents(waiting), loaded, failures), " pairs"
        ):
            while (row := waiting.popleft()).where != document.id:
                yield self._unanswered(row)
            _, arg1, arg2 = pair_text(*(row.cells[i] for i in self._columns))
            relation = classify(loaded, doc, [(arg1, arg2)])[0]
            if relation is None:
                failures.add(InputError(f"{row.where}: an argument has no words."))
                yield self._unanswered(row)
                continue
            answered = True
            connective = relation.connective.text if relation.connective else ""
            yield [*row.cells, relation.type, relation.sense, round(relation.score, 4), connective]
        if failures.count and not answered:
            raise InputError("No pair could be labelled, so nothing was written.")
        yield from map(self._unanswered, waiting)

    def _unanswered(self, row: Row) -> list[str]:
        """Cells beyond the header's go after the answer's columns, not into them."""
        cells = row.cells + [""] * (self._width - len(row.cells))
        return [*cells[: self._width], *[""] * len(ANSWER_COLUMNS), *cells[self._width :]]

    def _documents(self, waiting: deque[Row]) -> Iterator[Document | InputError]:
        for row in self._rows:
            waiting.append(row)
            fault = row.fault
            if not fault and len(row.cells) != self._width:
                fault = f"expected {self._width} cells, found {len(row.cells)}."
            if not fault:
                arguments = [row.cells[i] for i in self._columns]
                text = pair_text(*arguments)[0]
                if not all(map(str.strip, arguments)):
                    fault = "an argument is empty."
                elif is_masked(text):
                    fault = "the text is masked with underscores."
            yield InputError(f"{row.where}: {fault}") if fault else Document(row.where, text)
