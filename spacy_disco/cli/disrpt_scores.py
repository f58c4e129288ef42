"""DISRPT's two measures: the accuracy of relation labels, and the F1 of connectives."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from spacy_disco.cli.batches import parse_documents
from spacy_disco.cli.messages import Failures, progress
from spacy_disco.cli.pairs import label_rels
from spacy_disco.cli.pipelines import Loaded
from spacy_disco.corpora import TOKENS, disrpt_tokens
from spacy_disco.corpora.disrpt_rels import RelsFile
from spacy_disco.corpora.documents import Document, is_masked
from spacy_disco.corpora.files import InputError, ReadOptions
from spacy_disco.corpora.reading import chosen
from spacy_disco.corpora.tokens import Tokens, token_runs

Runs = set[tuple[int, int]]


def score_rels(
    path: Path, system: Path | Loaded, options: ReadOptions, failures: Failures
) -> dict[str, Any]:
    gold = RelsFile(path, options)
    if "label" not in gold.header:
        raise InputError(f"{path}: there is no column 'label' to score against.")
    if isinstance(system, Loaded):
        answers = label_rels(gold, system, failures)
        labels = {where: answer.label for where, answer in answers.items()}
    else:
        labels = _labels_in(RelsFile(system, options), gold)
    masked = {
        row.where for document, rows in gold.documents() if is_masked(document.text) for row in rows
    }
    rows = [row for row in gold.rows if row.where not in masked]
    if not rows:
        raise InputError(f"{path}: it has no rows with readable text.")
    right = Counter(row.label for row in rows if labels.get(row.where) == row.label)
    expected = Counter(row.label for row in rows)
    given = Counter(labels.get(row.where) for row in rows)
    return {
        "accuracy": right.total() / len(rows),
        "rows": len(rows),
        "masked_rows": len(masked),
        "per_label": {
            label: _prf(right[label], given[label], count) | {"rows": count}
            for label, count in expected.most_common()
        },
    }


def _labels_in(predicted: RelsFile, gold: RelsFile) -> dict[str, str]:
    if len(predicted.rows) != len(gold.rows):
        raise InputError(
            f"{predicted.path} has {len(predicted.rows)} rows, and {gold.path} has "
            f"{len(gold.rows)}. They are compared row by row."
        )
    for ours, theirs in zip(gold.rows, predicted.rows, strict=True):
        if any(ours.cells[key] != theirs.cells[key] for key in ("doc", "unit1_toks", "unit2_toks")):
            raise InputError(f"{theirs.where}: these are not the units of {ours.where}.")
    return {
        ours.where: theirs.label for ours, theirs in zip(gold.rows, predicted.rows, strict=True)
    }


def score_connectives(
    path: Path, system: Path | Loaded, options: ReadOptions, failures: Failures
) -> dict[str, Any]:
    """A connective is right if it has exactly the gold tokens."""
    gold = list(chosen(disrpt_tokens.read(path, options), path, options.split))
    if all(document.connectives is None for document in gold):
        raise InputError(f"{path}: its last column has no Conn= labels to score against.")
    found: dict[str, Runs] = {}
    if isinstance(system, Loaded):
        for document, doc in progress(parse_documents(gold, system, failures)):
            found[document.id] = set(disrpt_tokens.connective_runs(doc, Tokens.of(doc)))
    else:
        predicted = {document.id: document for document in disrpt_tokens.read(system, options)}
        for document in gold:
            other = predicted.get(document.id)
            if not other or _forms(other) != _forms(document):
                raise InputError(f"{system}: it does not have the tokens of {document.id}.")
            found[document.id] = _runs(other)
    expected = {document.id: _runs(document) for document in gold}
    right = sum(len(runs & found.get(name, set())) for name, runs in expected.items())
    scores = _prf(right, _total(found.values()), _total(expected.values()))
    return {f"connective_{key}": value for key, value in scores.items()} | {
        "connectives": _total(expected.values())
    }


def _tokens(document: Document) -> Tokens:
    return Tokens(document.text, document.user_data[TOKENS])


def _forms(document: Document) -> list[str]:
    tokens = _tokens(document)
    return list(map(tokens.form, range(len(tokens.starts))))


def _runs(document: Document) -> Runs:
    tokens = _tokens(document)
    marked = document.connectives or ()
    return {run for chars in marked for run in token_runs(tokens.within((chars,)))}


def _total(sets: Iterable[Runs]) -> int:
    return sum(map(len, sets))


def _prf(right: int, given: int, expected: int) -> dict[str, float]:
    return {
        "p": right / max(given, 1),
        "r": right / max(expected, 1),
        "f": 2 * right / max(given + expected, 1),
    }


def format_scores(scores: dict[str, Any]) -> str:
    if "accuracy" not in scores:
        figures = ", ".join(
            f"{key.upper()} {100 * scores[f'connective_{key}']:.1f}" for key in "prf"
        )
        return f"Connectives: {figures} ({scores['connectives']} in the gold file)"
    masked = f"; {scores['masked_rows']} masked rows left out" if scores["masked_rows"] else ""
    lines = [f"Accuracy: {100 * scores['accuracy']:.1f} ({scores['rows']} rows{masked})", ""]
    lines.append(f"{'Label':<16}{'P':>7}{'R':>7}{'F':>7}{'Rows':>7}")
    for label, row in scores["per_label"].items():
        figures = "".join(f"{100 * row[key]:7.1f}" for key in "prf")
        lines.append(f"{label:<16}{figures}{row['rows']:7}")
    return "\n".join(lines)
