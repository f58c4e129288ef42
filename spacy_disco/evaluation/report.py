"""Scoring a pipeline on gold Docs, and the tables that say how it did."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sklearn.metrics import f1_score
from spacy.language import Language
from spacy.tokens import Doc
from tqdm import tqdm

from spacy_disco import senses
from spacy_disco.components.sense import DiscourseParser
from spacy_disco.evaluation.scorer import MEASURES, THRESHOLDS, Gold, score_docs
from spacy_disco.extents import Extent, widen

# The type, the gold sense and the predicted one.
Labelled = tuple[str, str, str]


def evaluate(nlp: Language, gold_docs: Iterable[Doc]) -> dict[str, Any]:
    """The pipeline sees only each Doc's text."""
    parsers = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, DiscourseParser)]
    if not parsers:
        raise ValueError('This pipeline has no disco_sense. Add it: nlp.add_pipe("disco_sense").')
    gold_docs = list(gold_docs)
    docs, labelled = [], []
    for gold in tqdm(gold_docs, "Parsing", unit="doc", leave=False, disable=None):
        docs.append(nlp(gold.text))
        labelled += label_gold_pairs(parsers[-1], gold, docs[-1])
    return score_docs(gold_docs, docs, parsers[-1].attr) | sense_scores(labelled)


def label_gold_pairs(parser: DiscourseParser, gold_doc: Doc, doc: Doc) -> list[Labelled]:
    """Implicit relations beside an overt connective give their sense away, and are left out."""
    gold = Gold(gold_doc)
    overt = {(item.arg1, item.arg2) for item in gold.items if item.type == senses.EXPLICIT}
    asked = [
        rel
        for rel in gold.relations
        if rel.type == senses.EXPLICIT
        or (rel.type == senses.IMPLICIT and gold.item(rel)[3:5] not in overt)
    ]
    pairs = [
        (*(Extent(doc, widen(doc, rel[part])) for part in ("arg1", "arg2", "connective")), rel.type)
        for rel in asked
    ]
    found = parser.classify(pairs)
    return [(rel.type, rel.sense, own.sense) for rel, own in zip(asked, found, strict=True)]


def sense_scores(labelled: Sequence[Labelled]) -> dict[str, float | None]:
    def cut(level: int, *types: str) -> list[tuple[str, ...]]:
        pairs = (pair for kind, *pair in labelled if kind in types)
        return [tuple(senses.sense_at(sense, level).lower() for sense in pair) for pair in pairs]

    def accuracy(pairs: list[tuple[str, ...]]) -> float | None:
        return sum(gold == found for gold, found in pairs) / len(pairs) if pairs else None

    top_f = None
    if top := cut(1, senses.IMPLICIT):
        gold, found = zip(*top, strict=True)
        top_f = float(f1_score(gold, found, labels=sorted(set(gold)), average="macro"))
    return {
        "explicit_acc": accuracy(cut(2, senses.EXPLICIT)),
        "implicit_acc": accuracy(cut(2, senses.IMPLICIT)),
        "directed_acc": accuracy(cut(3, senses.EXPLICIT, senses.IMPLICIT)),
        "implicit_top_f": top_f,
    }


def format_report(scores: Mapping[str, Any]) -> str:
    """Markdown tables, in percent."""
    overall = [
        [name, *(_percent(scores[f"{name}_{k}"]) for k in "prf")]
        for name in ("connective", *MEASURES)
    ]
    singles = ("explicit_acc", "implicit_acc", "directed_acc", "implicit_top_f", "score_error")
    tables = [
        markdown_table(["End to end", "P", "R", "F"], overall),
        markdown_table(
            ["Measure", "%"], [[n, _percent(scores[n])] for n in singles if n in scores]
        ),
    ]
    for part in ("type", "sense", "genre"):
        rows = [
            [label, *(_percent(row[k]) for k in "prf"), str(row["n"])]
            for label, row in scores[f"parse_per_{part}"].items()
        ]
        tables += [markdown_table([f"By {part}", "P", "R", "F", "Gold"], rows)] if rows else []
    rows = [
        [label, *(f"{_percent(cell['p'])} ({cell['n']})" for cell in cells.values())]
        for label, cells in scores["precision_at_score"].items()
    ]
    tables.append(
        markdown_table(["Precision (found)", *(f"score ≥ {t}" for t in THRESHOLDS)], rows)
    )
    return "\n\n".join(tables)


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{100 * share:.1f}"


def markdown_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    widths = [max(3, *map(len, column)) for column in zip(header, *rows, strict=True)]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]

    def line(cells: Sequence[str]) -> str:
        padded = [cells[0].ljust(widths[0]), *map(str.rjust, cells[1:], widths[1:])]
        return f"| {' | '.join(padded)} |"

    return "\n".join(map(line, [header, rule, *rows]))
