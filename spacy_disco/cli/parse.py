"""`spacy-disco parse`."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from spacy.tokens import Doc

from spacy_disco.cli import inputs, options
from spacy_disco.cli.batches import parse_documents
from spacy_disco.cli.filters import Filter
from spacy_disco.cli.messages import Failures, count_quickly, progress
from spacy_disco.cli.outputs import Destination, check_output, text_output
from spacy_disco.cli.pipelines import DEFAULT_PIPELINE, Loaded, Recipe
from spacy_disco.corpora.files import STDIN, InputError, ReadOptions
from spacy_disco.corpora.spreadsheets import Summary


def parse(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="INPUT",
            help="Text files, folders, JSON Lines, CSV or corpora. - or none: standard input.",
        ),
    ] = None,
    output: options.Output = None,
    format: options.Format = None,
    sense: Annotated[
        list[str] | None,
        typer.Option(help="Keep these senses, at any level: Contingency, Cause. Repeatable."),
    ] = None,
    types: Annotated[
        list[str] | None, typer.Option("--type", help="Keep these types: Explicit. Repeatable.")
    ] = None,
    min_score: Annotated[
        float, typer.Option(min=0, max=1, help="Keep relations with at least this score.")
    ] = 0,
    summary: Annotated[
        Path | None, typer.Option(help="Also write a CSV of counts and rates for each document.")
    ] = None,
    summary_level: Annotated[
        int, typer.Option(min=1, max=3, help="The level of sense that a summary counts.")
    ] = 2,
    with_text: Annotated[
        bool, typer.Option("--with-text", help="Put each document's text in the JSON Lines.")
    ] = False,
    input_format: Annotated[
        str | None, options.one_of(inputs.FORMATS, "--input-format", help="Default: by the suffix.")
    ] = None,
    text_column: Annotated[str, typer.Option(help="The column or key of the text.")] = "text",
    id_column: Annotated[
        str | None, typer.Option(help="The column or key that names a document. Default: id.")
    ] = None,
    encoding: options.Encoding = None,
    split: options.Split = None,
    raw: options.Raw = None,
    model: options.Model = None,
    pipeline: options.Pipeline = DEFAULT_PIPELINE,
    n_process: Annotated[int, typer.Option(min=1, help="How many processes parse.")] = 1,
) -> None:
    """Find the discourse relations in texts."""
    if not paths and sys.stdin.isatty():
        raise InputError("Name a file or a folder to parse, or pipe text in. See --help.")
    paths = paths or [STDIN]
    destination = Destination.of(output, format, paths)
    check_output(summary, paths)
    if summary and (summary.resolve() == (output or STDIN).resolve()):
        raise InputError("--summary needs a file of its own. For it alone, use --format summary.")
    loaded = Loaded(Recipe(pipeline, model, destination.format in ("docbin", "conllu")))
    keep = Filter(sense, types, min_score, loaded.parser.labels)
    destination.with_text, destination.summary_level = with_text, summary_level
    destination.explain = lambda relation: loaded.parser.explain(relation)

    documents = partial(
        inputs.read_inputs,
        paths,
        input_format,
        ReadOptions(encoding, raw, split, text_column, id_column),
        outputs=[path for path in (output, summary) if path],
        # DISRPT's scorer needs every token back.
        keep_masked=destination.format in ("conllu", "tok") and not split,
    )
    rereadable = all(path != STDIN and (path.is_file() or path.is_dir()) for path in paths)
    total = count_quickly(documents()) if rereadable and sys.stderr.isatty() else None
    failures = Failures()
    counts = Summary(summary_level) if summary else None
    with (
        closing(parse_documents(documents(), loaded, failures, n_process)) as parsed,
        text_output(summary) if summary else nullcontext() as stream,
    ):
        docs = _at_least_one((keep(doc) for _, doc in progress(parsed, total=total)), failures)
        destination.write(counts.count(docs) if counts else docs)
        if counts and stream:
            counts.write(stream)
    failures.finish()


def _at_least_one(docs: Iterable[Doc], failures: Failures) -> Iterator[Doc]:
    """So that a run in which everything failed does not replace an earlier output."""
    empty = True
    for doc in docs:
        empty = False
        yield doc
    if empty and failures.count:
        raise InputError("No document could be parsed, so nothing was written.")
