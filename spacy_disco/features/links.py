"""Are these two stretches the arguments of a relation? 1 is the left stretch and 2 the right."""

from __future__ import annotations

import numpy as np

from spacy_disco.features.base import Features, family
from spacy_disco.features.connectives import FIELDS, connective_table
from spacy_disco.features.templates import Templates
from spacy_disco.features.view import View, bucket, tag_mask
from spacy_disco.parsing.pairs import Pairs

_MARKS = np.array([tag_mask(":", "."), tag_mask("CC"), tag_mask(","), tag_mask("``", "''")])
_BRACKET = tag_mask("-LRB-").astype(int) - tag_mask("-RRB-")


def link_shapes(view: View, pairs: Pairs) -> dict[str, np.ndarray]:
    """The small numbers that describe a pair's outline."""
    start1, end1, start2, end2, tail = pairs.bounds.T
    units = np.searchsorted(pairs.unit_starts, pairs.bounds.T)
    connective = dict(
        zip(FIELDS, connective_table(pairs.connectives)[:, pairs.connective], strict=True)
    )
    distance = view.sentence[start2] - view.sentence[start1]
    fronted = (connective["conn"] >= 0) & (connective["conn"] < end1)
    inside = np.where(fronted, 1, 2 * (tail > end2) + 3 * (end1 < start2))
    edge = view.column["edge"]
    return connective | {
        "form": np.where(distance > 0, 3 + distance, inside),
        "units1": np.minimum(units[1] - units[0], 6),
        "units2": np.minimum(units[3] - units[2], 6),
        "units3": np.minimum(units[4] - units[3], 6),
        "outside": 3 * np.minimum(edge[start1], 1) + np.minimum(edge[tail], 1),
        "offset": bucket(np.abs(connective["conn"] - np.where(fronted, start1, start2)))
        * (pairs.connective >= 0),
        "sentences2": np.minimum(view.sentence[end2 - 1] - view.sentence[start2], 4),
        "paragraphs": np.minimum(_between(_totals(view)[-1], start1, start2), 2),
        "unit_numbers": units,
    }


def _totals(view: View) -> np.ndarray:
    """Running counts of _MARKS, then of open brackets before each word, then of paragraphs."""
    if "link_totals" not in view.cache:
        tags = view.column["tag"]
        steps = np.vstack([_MARKS[:, tags], _BRACKET[tags], view.column["edge"] == 2])
        view.cache["link_totals"] = totals = steps.cumsum(axis=1)
        totals[-2] -= steps[-2]
    return view.cache["link_totals"]


def _between(totals: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    return totals[..., ends] - totals[..., starts]


def _facts(view: View, pairs: Pairs) -> dict[str, np.ndarray]:
    facts = link_shapes(view, pairs)
    start1, end1, start2, end2, tail = bounds = pairs.bounds.T
    units, edges, heads = facts["unit_numbers"], pairs.unit_starts, view.heads
    unit_heads = np.append(view.head_of(edges[:-1], edges[1:]), -1)
    edge, word, tags = view.column["edge"], view.column["word"], view.column["tag"]
    head1, head2 = view.head_of(start1, end1), view.head_of(start2, end2)
    head3 = np.where(tail > end2, view.head_of(end2, tail), -1)
    # The units next to the pair, if they are in its sentence.
    earlier = np.where(edge[start1] > 0, -1, unit_heads[units[0] - 1])
    later = np.where(edge[tail] > 0, -1, unit_heads[units[4]])
    opening1, closing1 = unit_heads[units[0]], unit_heads[units[1] - 1]
    opening2, closing2 = unit_heads[units[2]], unit_heads[units[3] - 1]

    # Where each word's head lies: before the pair, in one of its stretches, or after it.
    words = np.array([head1, head2, head3, earlier, later, opening2, closing1])
    above = heads[words]
    zones = (above[:, None] >= bounds).sum(axis=1) + 6 * ((above == head1) | (above == head2))
    zones[above == words] = 12
    names = ("to1", "to2", "to3", "toearlier", "tolater", "toopening", "toclosing")
    facts |= dict(zip(names, zones, strict=True))

    totals = _totals(view)
    # A stretch's own first and last word do not divide it.
    marks1 = _between(totals, start1, np.maximum(end1 - 2, start1))
    marks2 = _between(totals, start2, np.maximum(end2 - 2, start2))
    depth = totals[-2]
    subject, aux = view.dependents[:2]
    return facts | {
        "always": np.zeros_like(start1),
        "first1": start1,
        "second1": start1 + 1,
        "last1": end1 - 1,
        "before": start1 - 1,
        "first2": start2,
        "second2": start2 + 1,
        "last2": end2 - 1,
        "after": tail,
        "first3": np.where(tail > end2, end2, -1),
        "head1": head1,
        "head2": head2,
        "head3": head3,
        "parent1": heads[head1],
        "subject1": subject[head1],
        "subject2": subject[head2],
        "aux1": aux[head1],
        "aux2": aux[head2],
        "earlier": earlier,
        "later": later,
        "opening1": opening1,
        "closing1": closing1,
        "opening2": opening2,
        "closing2": closing2,
        "lastunit1": edges[units[1] - 1],
        "lastunit2": edges[units[3] - 1],
        "earlierunit": np.where(earlier < 0, -1, edges[units[0] - 1]),
        "length1": bucket(end1 - start1),
        "length2": bucket(end2 - start2),
        "stops": (marks1[0] > 0) + 2 * (marks2[0] > 0),
        "conjunctions": (marks1[1] > 0) + 2 * (marks2[1] > 0),
        "commas": (marks1[2] > 0) + 2 * (marks2[2] > 0),
        "quotes": marks1[3] % 2 + 2 * (marks2[3] % 2),
        "brackets": np.sign(depth[start2] - depth[start1]) + 3 * np.sign(depth[tail] - depth[end1]),
        "reach1": np.sign(view.edges[0, head1] - start1),
        "reach2": np.clip(view.edges[1, head2] + 1 - end2, -2, 1),
        "same_first": word[start1] == word[start2],
        "same_subject": (word[subject[head1]] == word[subject[head2]]) * (1 + (subject[head1] < 0)),
        "same_tag": tags[head1] == tags[head2],
        "marked": pairs.connective >= 0,
    }


_TEMPLATES = Templates("""
    form marked, form kind, form phrase, form meaning, form kind offset, form phrase offset
    form units1 units2, form kind units1, form kind units2, form units3 outside, form outside kind
    form phrase outside, form first2.word outside, form paragraphs kind, form phrase paragraphs
    form length1 kind, form length2 kind, form length1 length2, form first2.edge first1.edge kind
    form first2.word marked, form first2.word second2.word, form first2.tag second2.tag last1.tag
    form last1.word first2.tag marked, form last1.word first2.word, form first1.word kind
    form first1.word first2.word, form first1.tag second1.tag before.tag
    form first1.word before.word
    form before.word last1.word, form last2.word after.word, form after.word first2.word
    form last2.word last1.word after.pos, form last1.word last2.word first2.edge
    form first2.vp kind
    form to1 to2, form to1 to2 kind, form to2 head2.dep head2.tag, form to1 head1.dep head1.tag
    form to1 to2 head1.dep head2.dep, form to2 head2.dep first2.word, form to2 head2.dep phrase
    form head1.dep first2.word, form head1.tag head2.tag first2.tag, form head1.pos head2.pos kind
    form head1.word kind, form head2.word kind
    form head1.cluster head2.dep, form head1.word head2.dep
    form head1.dep parent1.word to1, form head1.dep parent1.class to1, form head1.vp head2.vp to2
    form head2.dep head2.tag subject2.pos aux2.tag, form subject1.pos subject2.pos first2.word
    form subject1.word kind, form subject2.word kind
    form aux1.word aux2.word, form same_tag first2.tag
    form same_first first2.word, form same_subject kind, form same_first kind
    form reach1 reach2 kind, form reach1 head1.dep, form reach2 head2.dep, form reach2 later.dep
    form tolater later.dep, form tolater later.dep after.word, form tolater later.dep kind
    form later.dep later.tag last2.tag, form later.word after.tag, form later.dep head2.dep tolater
    form toearlier earlier.dep head1.dep, form earlier.word head1.dep
    form earlier.cluster before.tag
    form toearlier earlier.dep earlierunit.word, form earlier.dep first1.word kind
    form earlier.dep earlier.tag before.tag first1.pos, form earlierunit.word first2.word
    form opening1.dep opening1.tag units1, form opening1.word units1, form opening1.cluster units1
    form closing1.dep toclosing units1, form lastunit1.word first2.word units1
    form closing1.dep closing1.tag opening2.dep opening2.tag, form closing1.word opening2.dep
    form opening2.dep toopening units2, form opening2.dep toopening first2.word marked
    form opening2.word units2, form closing2.dep lastunit2.word
    form closing2.dep closing2.tag units2
    form lastunit2.word first2.word outside, form closing2.word last2.tag
    form stops last1.tag, form conjunctions first2.word
    form conjunctions commas first2.tag last1.tag
    form commas last1.tag last2.tag, form quotes, form brackets
    form head3.dep to3 first3.tag, form head1.dep head1.pos length1 head3.dep
    form first3.word last1.word
    form sentences2 after.edge last1.word, form first2.edge last1.word last2.word marked
""")


@family("links")
def link_features(view: View, pairs: Pairs) -> Features:
    return _TEMPLATES(view, _facts(view, pairs))
