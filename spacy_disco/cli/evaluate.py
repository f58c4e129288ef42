"""`spacy-disco evaluate`."""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer
from spacy.tokens import Doc

from spacy_disco.cli import disrpt_scores, options
from spacy_disco.cli.convert import with_relations
from spacy_disco.cli.long_texts import parse_text
from spacy_disco.cli.messages import SOME_FAILED, Failures, progress
from spacy_disco.cli.outputs import check_output, text_output
from spacy_disco.cli.pipelines import DEFAULT_PIPELINE, Loaded, Recipe, load_tokenizer
from spacy_disco.components.extensions import set_relations
from spacy_disco.corpora import DOC_ID, jsonl, reading
from spacy_disco.corpora.documents import relations_of
from spacy_disco.corpora.files import InputError, ReadOptions, logger, some_of
from spacy_disco.corpora.relabel import relabel
from spacy_disco.inventories import shared_inventory

_DISRPT_TASKS = {
    "rels": disrpt_scores.score_rels,
    "conllu": disrpt_scores.score_connectives,
    "tok": disrpt_scores.score_connectives,
}


def evaluate(
    paths: Annotated[list[Path], typer.Argument(metavar="GOLD", help="Corpora to score on.")],
    predicted: Annotated[
        Path | None,
        typer.Option("--predicted", "-p", exists=True, help="Score this file instead of a model."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Also write the scores as JSON.")
    ] = None,
    model: options.Model = None,
    pipeline: options.Pipeline = DEFAULT_PIPELINE,
    split: options.Split = None,
    inventory: options.Inventory = None,
    input_format: options.CorpusFormat = None,
    raw: options.Raw = None,
    encoding: options.Encoding = None,
) -> None:
    """Score a model, or a file of predictions, against a corpus."""
    if predicted and (model or len(paths) > 1):
        raise InputError("--predicted is scored against one corpus, and takes no --model.")
    check_output(output, [*paths, *filter(None, [predicted])])
    formats = [reading.require_format(path, input_format) for path in paths]
    system = predicted or Loaded(Recipe(pipeline, model))
    how = ReadOptions(encoding, raw, split)
    failures = Failures()
    results = {}
    for path, format in zip(paths, formats, strict=True):
        if format in _DISRPT_TASKS:
            scores = _DISRPT_TASKS[format](path, system, how, failures)
            report = disrpt_scores.format_scores(scores)
        else:
            from spacy_disco.evaluation.report import format_report

            scores = _score_relations(path, format, system, how, inventory)
            report = format_report(scores)
        results[path.as_posix()] = scores
        typer.echo(f"{path}\n{report}\n" if len(paths) > 1 else report)
    if output:
        with text_output(output) as stream:
            stream.write(json.dumps(results if len(paths) > 1 else scores, indent=2) + "\n")
    if failures.count:
        raise typer.Exit(SOME_FAILED)


def _score_relations(
    path: Path, format: str, system: Path | Loaded, how: ReadOptions, inventory: str | None
) -> dict[str, Any]:
    from spacy_disco.evaluation import report, scorer

    gold = list(with_relations(reading.read_docs(path, load_tokenizer(), format, how)))
    if isinstance(system, Loaded):
        inventory = inventory or shared_inventory(_labels(gold), system.parser.labels)
        if not inventory:
            return report.evaluate(system.nlp, gold)
        found = [parse_text(system.nlp, doc.text) for doc in progress(gold)]
    else:
        gold_folder = (path if path.is_dir() else path.parent) if format == "conll" else None
        found = _predictions(system, gold, replace(how, raw=how.raw or gold_folder))
        inventory = inventory or shared_inventory(_labels(gold), _labels(found))
    if inventory:
        logger.warning(f"Both sides are scored on the {inventory} labels.")
    return scorer.score_docs(list(relabel(gold, inventory)), list(relabel(found, inventory)))


def _labels(docs: Iterable[Doc]) -> set[str]:
    return {relation.sense for doc in docs for relation in relations_of(doc)}


def _predictions(path: Path, gold: list[Doc], how: ReadOptions) -> list[Doc]:
    """For each gold Doc, the predicted one of the same text."""
    nlp = load_tokenizer()
    format = reading.corpus_format(path) or ("jsonl" if path.suffix == ".json" else None)
    format = reading.require_format(path, format)
    if format == "jsonl":
        texts = {str(doc.user_data[DOC_ID]): doc.text for doc in gold}
        docs = reading.annotated(jsonl.read(path, how, texts), nlp, path, None)
    else:
        how = replace(how, split=how.split if format == "gum" else None)
        docs = reading.read_docs(path, nlp, format, how)
    by_text: dict[str, dict[str, Doc]] = {}
    for doc in with_relations(docs):
        by_text.setdefault(doc.text, {})[str(doc.user_data[DOC_ID])] = doc
    found, absent = [], []
    for doc in gold:
        name, same_text = str(doc.user_data[DOC_ID]), by_text.get(doc.text, {})
        match = same_text.get(name, next(iter(same_text.values()), None))
        if match is None:
            absent.append(name)
            match = nlp(doc.text)
            set_relations(match, [])
        found.append(match)
    if len(absent) == len(gold):
        raise InputError(f"{path}: it has the text of no gold document, such as {absent[0]}.")
    if absent:
        logger.warning(f"{path}: scored as finding nothing in texts it lacks: {some_of(absent)}")
    return found
