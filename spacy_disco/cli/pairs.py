"""Senses for argument pairs that are given: the rows of a DISRPT file, or two columns of text."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from spacy.tokens import Doc

from spacy_disco import senses
from spacy_disco.cli.batches import parse_documents
from spacy_disco.cli.messages import Failures, progress
from spacy_disco.cli.pipelines import Loaded
from spacy_disco.corpora.disrpt_rels import RelsFile, Row
from spacy_disco.corpora.documents import Document, is_masked
from spacy_disco.corpora.files import InputError, logger, some_of
from spacy_disco.extents import Extent, Ranges, snap, token_ranges
from spacy_disco.inventories import DISRPT, map_sense
from spacy_disco.relations import Relation


def classify(
    loaded: Loaded, doc: Doc, pairs: Sequence[tuple[Ranges, Ranges]]
) -> list[Relation | None]:
    """None for a pair whose arguments do not each have a word of their own."""
    extents = [_apart(doc, *pair) for pair in pairs]
    if not any(character.isalnum() for character in doc.text):
        return [None] * len(pairs)
    relations = iter(loaded.parser.classify([pair for pair in extents if pair]))
    return [next(relations) if pair else None for pair in extents]


def _apart(doc: Doc, arg1: Ranges, arg2: Ranges) -> tuple[Extent, Extent] | None:
    """Words that both arguments claim go to the shorter."""
    first, second = (set(Extent(doc, snap(doc, ranges))) for ranges in (arg1, arg2))
    shorter, longer = sorted((first, second), key=len)
    longer -= shorter
    ranges = token_ranges(first), token_ranges(second)
    return (Extent(doc, ranges[0]), Extent(doc, ranges[1])) if all(ranges) else None


@dataclass(frozen=True)
class DisrptAnswer:
    rel_type: str
    orig_label: str
    label: str


def label_rels(rels: RelsFile, loaded: Loaded, failures: Failures) -> dict[str, DisrptAnswer]:
    """By the place of each row. The model sees the text, the units and their direction."""
    rows_of: dict[str, list[Row]] = {}
    masked = []

    def readable() -> Iterator[Document]:
        for document, rows in rels.documents():
            if is_masked(document.text):
                masked.append(document.id)
            else:
                rows_of[document.id] = rows
                yield document

    answers = {}
    for document, doc in progress(parse_documents(readable(), loaded, failures)):
        rows = rows_of.pop(document.id)
        relations = classify(loaded, doc, [(row.arg1, row.arg2) for row in rows])
        turned = classify(loaded, doc, [(row.arg2, row.arg1) for row in rows])
        seen = set()
        for row, relation, other in zip(rows, relations, turned, strict=True):
            if relation and other:
                level = 3
                # The labels have no direction, and some corpora put the "if" clause in Arg1.
                if not relation.connective and other.connective and _in_one_sentence(other):
                    relation, level = other, 2
                # A pair that is listed again has a linked Implicit sense beside its connective's.
                if (row.arg1, row.arg2) in seen and relation.connective:
                    pair = (relation.arg1, relation.arg2, None, senses.IMPLICIT)
                    (relation,) = loaded.parser.classify([pair])
                seen.add((row.arg1, row.arg2))
                answers[row.where] = _disrpt_answer(relation, level)
            else:
                failures.add(InputError(f"{row.where}: the two units are the same words."))
    if masked and not answers:
        raise InputError(f"{rels.path}: the text is masked with underscores. Restore it first.")
    if masked:
        logger.warning(f"{rels.path}: not labelled, as their text is masked: {some_of(masked)}")
    return answers


def _in_one_sentence(relation: Relation) -> bool:
    return relation.arg1.spans[0][0].sent == relation.arg2.spans[0][0].sent


def _disrpt_answer(relation: Relation, level: int) -> DisrptAnswer:
    """Every row has a relation, so the likeliest label wins even over NoRel and EntRel."""
    totals: dict[str, float] = defaultdict(float)
    best: dict[str, str] = {}
    for sense, score in sorted(relation.scores.items(), key=lambda item: -item[1]):
        if sense not in (senses.NOREL, senses.ENTREL):
            label = map_sense(sense, DISRPT) or sense
            totals[label] += score
            best.setdefault(label, sense)
    label = max(totals, key=totals.__getitem__, default="conjunction")
    sense = senses.sense_at(best.get(label, "Expansion.Conjunction"), level)
    kind = senses.IMPLICIT if relation.type in senses.SENSELESS else relation.type
    return DisrptAnswer(
        (sense if sense == senses.HYPOPHORA else kind).lower(), sense.lower(), label
    )


def pair_text(arg1: str, arg2: str) -> tuple[str, Ranges, Ranges]:
    """Two arguments as one text, with a full stop between them if the second starts afresh."""
    arg1, arg2 = " ".join(arg1.split()), " ".join(arg2.split())
    starts_sentence = arg2[:1].isupper() and not re.match(r"I\b", arg2)
    text = arg1 + (". " if arg1[-1:].isalnum() and starts_sentence else " ")
    return text + arg2, ((0, len(arg1)),), ((len(text), len(text) + len(arg2)),)
