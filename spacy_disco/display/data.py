"""A Doc as plain data: its text cut wherever an extent starts or ends, so that none nest."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from spacy_disco import senses
from spacy_disco.components.extensions import get_relations
from spacy_disco.corpora import DOC_ID
from spacy_disco.relations import Relation

# Gives `(text, weight)` evidence for a relation.
Explain = Callable[[Relation], Iterable[Any]]
_PARTS = ("arg1", "arg2", "connective")


class Piece(NamedTuple):
    text: str
    # The relations that get a badge before this piece: those with no words of their own to mark.
    badges: list[int]
    # The relation whose connective this piece is part of.
    marks: int | None


class View(NamedTuple):
    name: str | None
    pieces: list[Piece]
    # Extents are runs of pieces, because a browser does not count characters as Python does.
    relations: list[dict[str, Any]]


def view_of(item: Doc | Span, attr: str, explain: Explain | bool) -> View:
    if not isinstance(item, (Doc, Span)):
        raise TypeError(f"render takes Docs or Spans, not {type(item).__name__}.")
    doc, text = item.doc if isinstance(item, Span) else item, item.text
    found = item._.get(attr) if isinstance(item, Span) else get_relations(doc, attr)
    if found is None:
        raise ValueError(f'This Doc has no ._.{attr}. Parse it after nlp.add_pipe("disco_sense").')
    shift = item.start_char if isinstance(item, Span) else 0
    relations = [
        relation
        for relation in found
        if relation.type != senses.NOREL
        and all(shift <= a and b <= shift + len(text) for p in _PARTS for a, b in relation[p])
    ]
    edges = {edge for r in relations for part in _PARTS for pair in r[part] for edge in pair}
    cuts = sorted(edges | {shift, shift + len(text)})
    piece_at = {cut: number for number, cut in enumerate(cuts)}
    explainer = _parser_explain(doc, attr) if explain is True else explain or None

    described = []
    badges: dict[int, list[int]] = defaultdict(list)
    marks: dict[int, int] = {}
    for number, relation in enumerate(relations):
        runs = {part: [(piece_at[a], piece_at[b]) for a, b in relation[part]] for part in _PARTS}
        words = [piece for run in runs["connective"] for piece in range(*run)]
        if words and not any(piece in marks for piece in words):
            marks |= dict.fromkeys(words, number)
        else:
            later = max(runs["arg1"][0][0], runs["arg2"][0][0])
            badges[words[0] if words else later].append(number)
        described.append(runs | _describe(relation, explainer))
    pieces = [
        Piece(text[start - shift : end - shift], badges.get(number, []), marks.get(number))
        for number, (start, end) in enumerate(pairwise(cuts))
    ]
    name = doc.user_data.get(DOC_ID)
    return View(None if name is None else str(name), pieces, described)


def _parser_explain(doc: Doc, attr: str) -> Explain | None:
    from spacy_disco.components.sense import parser_of

    parser = parser_of(doc, attr)
    if parser is None:
        return None
    # A user may have given a relation a sense that the model does not know.
    return lambda relation: parser.explain(relation) if relation.sense in parser.labels else ()


def _describe(relation: Relation, explain: Explain | None) -> dict[str, Any]:
    evidence = explain(relation) if explain else ()
    return {
        "type": relation.type,
        "sense": relation.sense,
        "top": relation.sense_at(1),
        "score": round(relation.score, 3),
        "roles": senses.role_names(relation.sense),
        "inserted": relation.inserted,
        "evidence": [(item.text, round(float(item.weight), 2)) for item in evidence],
    }
