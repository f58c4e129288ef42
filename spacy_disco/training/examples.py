"""A gold Doc as rows and right answers for the four questions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc

from spacy_disco import senses
from spacy_disco.components.extensions import get_relations
from spacy_disco.corpora import DOC_ID, UNITS
from spacy_disco.features.view import View
from spacy_disco.models.model import Model
from spacy_disco.parsing.arguments import arg2_is_left
from spacy_disco.parsing.candidates import candidate_links
from spacy_disco.parsing.connectives import Connective, phrase_of
from spacy_disco.parsing.decoding import inner_words
from spacy_disco.parsing.lexicon import GAP, Entry, Kind, Lexicon, built_in_lexicon
from spacy_disco.parsing.pairs import Pair, Pairs, Reading, enclosing_pair, pairs_to_label
from spacy_disco.parsing.text import Run, Text
from spacy_disco.relations import Relation


class Answers(NamedTuple):
    rows: Any
    # The chance of yes for each row; for senses, a row of chances over the labels.
    targets: np.ndarray


@dataclass
class Example:
    view: View
    answers: dict[str, Answers]
    # For each sense row, the connective that the corpus inserts.
    inserted: list[str | None] | None = None
    weight: float = 1.0


class Gold(NamedTuple):
    relation: Relation
    arg1: list[Run]
    arg2: list[Run]
    connective: Connective | None


def gold_relations(doc: Doc) -> list[Relation]:
    relations = get_relations(doc)
    if relations is None:
        raise ValueError(
            f"The Doc {doc.user_data.get(DOC_ID, doc[:8].text)!r} has no gold relations. Assign "
            "doc._.relations, and save it in a DocBin(store_user_data=True)."
        )
    return relations


def collect_lexicon(texts: Iterable[Text]) -> Lexicon:
    """The built-in phrases, and those that recur in the corpus."""
    counts: Counter[tuple[str, int]] = Counter()
    for text in texts:
        for relation in gold_relations(text.doc):
            if runs := text.word_runs(relation["connective"]):
                is_clausal = text.tags[runs[0][1] - 1] in ("IN", "WRB")
                kind = Kind.SUBORDINATOR if is_clausal else Kind.ADVERBIAL
                explicit = relation.type == senses.EXPLICIT
                counts[phrase_of(text, runs), kind if explicit else Kind.ALTLEX] += 1
    found = {
        phrase: Entry(int(kind), "", False)
        for (phrase, kind), count in sorted(counts.items())
        # AltLex is an open class, in which a phrase can recur by chance.
        if count >= (20 if kind == Kind.ALTLEX else 2) and phrase.count(GAP) < 2
    }
    return found | built_in_lexicon()


def collect_labels(docs: Iterable[Doc]) -> tuple[list[str], list[str]]:
    """The labels of pairs without a connective, and of pairs with one."""
    seen: tuple[set[str], set[str]] = ({senses.NOREL}, set())
    for doc in docs:
        for relation in gold_relations(doc):
            seen[relation.connective is not None].add(relation.sense)
    return sorted(seen[0]), sorted(seen[1])


def gold_example(model: Model, view: View) -> Example:
    text = view.text
    gold = list(_gold(model, text))
    unit_starts = _unit_starts(text, gold)
    words = inner_words(view)
    candidates = model.matcher(text)
    marked = {g.connective.runs: g.connective for g in gold if g.connective}
    links = candidate_links(text, unit_starts, [c for c in candidates if c.runs in marked])
    right = _right_links(text, links, gold)
    readings, labels, inserted = _labelled_pairs(text, gold, links, right)
    # A development label that training never saw gives a row of zeros.
    one_hot = np.array(labels, str)[:, None] == np.array(model.labels)
    answers = {
        "units": Answers(words, np.isin(words, unit_starts).astype(np.float32)),
        "connectives": Answers(candidates, np.array([c.runs in marked for c in candidates], "f4")),
        "links": Answers(links, right),
        "senses": Answers(pairs_to_label(readings), one_hot.astype(np.float32)),
    }
    return Example(view, answers, inserted)


def _gold(model: Model, text: Text) -> Iterable[Gold]:
    for relation in gold_relations(text.doc):
        arg1, arg2, runs = (text.word_runs(relation[p]) for p in ("arg1", "arg2", "connective"))
        if arg1 and arg2 and relation.type != senses.NOREL:
            yield Gold(relation, arg1, arg2, model.matcher.given(text, runs) if runs else None)


def _unit_starts(text: Text, gold: list[Gold]) -> list[int]:
    if UNITS in text.doc.spans:
        units = text.word_runs(tuple((s.start_char, s.end_char) for s in text.doc.spans[UNITS]))
        starts = {start for start, _ in units}
    else:
        pairs = (enclosing_pair(g.arg1, g.arg2, g.connective, text.norms)[0] for g in gold)
        starts = {edge for pair in pairs for edge in pair} - {len(text)}
    return sorted(starts.union(text.sentence_starts))


def _right_links(text: Text, links: Pairs, gold: list[Gold]) -> np.ndarray:
    """A link is right if it has the words of a gold pair, punctuation and connectives aside."""
    counted = np.array([any(map(str.isalnum, word)) for word in text.words])
    for g in gold:
        counted[g.connective.words if g.connective else []] = False
    before = np.append(0, np.cumsum(counted)).tolist()

    def content(runs: list[Run]) -> tuple[int, ...]:
        edges: list[int] = []
        for start, end in runs:
            if before[start] < before[end]:
                joined = edges and edges[-1] == before[start]
                edges = (
                    [*edges[:-1], before[end]] if joined else [*edges, before[start], before[end]]
                )
        return tuple(edges)

    wanted = set()
    for g in gold:
        sides = frozenset((content(g.arg1), content(g.arg2)))
        wanted |= {(sides, None), (sides, g.connective.runs if g.connective else None)}
    right = np.zeros(len(links), np.float32)
    for row, (bounds, number) in enumerate(
        zip(links.bounds.tolist(), links.connective, strict=True)
    ):
        pair = Pair(*bounds)
        marker = links.connectives[number].runs if number >= 0 else None
        right[row] = (frozenset((content(pair.left), content(pair.right))), marker) in wanted
    return right / np.maximum(1, np.bincount(links.group, right))[links.group].astype(np.float32)


def _labelled_pairs(
    text: Text, gold: list[Gold], links: Pairs, right: np.ndarray
) -> tuple[list[Reading], list[str], list[str | None]]:
    """Gold relations, and as NoRel the pairs that hold no relation without a connective."""
    shaped = [(g, *enclosing_pair(g.arg1, g.arg2, g.connective, text.norms)) for g in gold]
    known = {connective.runs for connective in links.connectives}
    beside: dict[int, Reading] = {}
    for g, pair, swapped in sorted(shaped, key=lambda row: row[0].connective or ((), ())):
        if g.connective and g.connective.runs in known and pair.left_end == pair.right_start:
            beside.setdefault(pair.right_start, Reading(pair, swapped, None, g.connective))
    rows: list[tuple[Reading, str, str | None]] = []
    inferred = set()
    for g, pair, swapped in shaped:
        reading = Reading(pair, swapped, g.connective)
        if not g.connective:
            reading = reading._replace(beside=beside.get(pair.right_start, reading).beside)
            inferred.add(pair.right_start)
        rows.append((reading, g.relation.sense, g.relation.inserted))
    unrelated = dict(beside)
    # The smallest pair stands for a place where no relation meets.
    empty = np.bincount(links.group, right)[links.group] == 0
    firsts = np.diff(links.group, prepend=-1) > 0
    for bounds in links.bounds[empty & firsts & (links.connective < 0)].tolist():
        pair = Pair(*bounds)
        unrelated.setdefault(pair.right_start, Reading(pair, arg2_is_left(text, pair, None)))
    rows += [(r, senses.NOREL, None) for split, r in unrelated.items() if split not in inferred]
    rows.sort(key=lambda row: row[0].pair)
    return [row[0] for row in rows], [row[1] for row in rows], [row[2] for row in rows]
