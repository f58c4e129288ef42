"""What the rankers see of each candidate: one row of plain values.

A tuple in a row is a conjunction of cues. Any change here needs the rankers trained again.
"""

from __future__ import annotations

from bisect import bisect_left
from typing import NamedTuple

from spacy_disco.parsing.conjuncts.candidates import REACH, Opening, openings
from spacy_disco.parsing.conjuncts.pairs import BE, PAUSE_TAGS, Link, verb_group
from spacy_disco.parsing.conjuncts.ranker import Row
from spacy_disco.parsing.conjuncts.verbs import NOT_A_VERB, verb_forms
from spacy_disco.parsing.labels import FINITE_TAGS, SUBJECT_DEPS
from spacy_disco.parsing.text import Text

_FORM_OF_TAG = {"VB": "b", "VBP": "b", "VBZ": "s", "VBD": "d", "VBN": "d", "VBG": "g"}
_LENGTHS = (0, 1, 2, 4, 7, 12, 20, 35)


class Verb(NamedTuple):
    """A word that may be a verb."""

    form: str
    # The tag that starts its verb group.
    lead: str
    transitivity: str
    has_subject: bool
    has_object: bool
    has_marker: bool
    is_passive: bool
    is_copula: bool
    norm: str
    tag: str
    dep: str
    tag_and_listed_form: tuple[str, str]
    tagged_and_listed_as_verb: tuple[bool, str]
    tag_before: str
    tag_after: str
    norm_after: str
    tag_above: str


class Cues:
    def __init__(self, text: Text) -> None:
        self.text = text
        self.openings = openings(text)
        self.tags, self.norms = ([*column, "", "", ""] for column in (text.tags, text.norms))
        self._after_comma = {opening.verb: not opening.conjunction for opening in self.openings}
        self._verbs: dict[int, Verb] = {}

    def _verb(self, i: int) -> Verb:
        if verb := self._verbs.get(i):
            return verb
        text, tags, norms = self.text, self.tags, self.norms
        form, likelihood, transitivity = tuple(verb_forms().get(norms[i], NOT_A_VERB))
        first = verb_group(text, i)[0]
        below = {text.deps[child] for child in text.children[i]}
        verb = self._verbs[i] = Verb(
            _FORM_OF_TAG.get(tags[i], form),
            "finite" if first < i and tags[first] in FINITE_TAGS else tags[first],
            transitivity,
            not below.isdisjoint(SUBJECT_DEPS),
            "dobj" in below,
            "mark" in below,
            "auxpass" in below,
            norms[i] in BE,
            norms[i],
            tags[i],
            text.deps[i],
            (tags[i], form),
            (tags[i] in _FORM_OF_TAG, likelihood),
            tags[first - 1],
            tags[i + 1],
            norms[i + 1],
            tags[text.heads[i]],
        )
        return verb

    def sisters(self, opening: Opening, following: Opening | None) -> list[Row]:
        """A row for each word that may head the left VP, the nearest first."""
        tags, norms, heads, rights = self.tags, self.norms, self.text.heads, self.text.edges[1]
        conjunction, start, first, verb, sisters = opening
        right, bare_comma = self._verb(verb), conjunction is None
        joint = conjunction[0] if conjunction else start - 1
        left_end = joint - 1 if tags[joint - 1] == "," else joint
        shared = (*right, *self._joint(opening, following, joint, left_end))
        lefts = [self._verb(i) for i in sisters]
        rivals = [i for i in sisters if _FORM_OF_TAG.get(tags[i]) == right.form]
        rows: list[Row] = []
        rivals_between = clauses_between = 0
        for rank, (i, left) in enumerate(zip(sisters, lefts, strict=True)):
            arc, alike = self._arc(i, verb), left.form == right.form
            between = tags[i:left_end] if left_end - i < REACH else []
            rows.append(
                (
                    *shared,
                    *left,
                    rank,
                    bisect_left(_LENGTHS, left_end - i - 1),
                    arc,
                    (arc, alike, bare_comma),
                    (arc, left.is_copula, right.tag),
                    heads[joint] == i,
                    rights[i] >= left_end - 1,
                    alike,
                    (left.form, right.form),
                    (left.lead, right.lead),
                    (alike, left.has_subject, right.lead),
                    (alike, self._after_comma.get(i), bare_comma),
                    (left.has_object, right.has_object),
                    left.lead == right.lead,
                    left.tag == right.tag,
                    left.norm == right.norm,
                    left.tag_after == right.tag_after,
                    start < first and norms[i - 1] == norms[first - 1],
                    min(between.count(","), 3),
                    "CC" in between,
                    ":" in between or between.count("-LRB-") != between.count("-RRB-"),
                    min(rivals_between, 2),
                    min(clauses_between, 2),
                    (i in rivals, heads[i] != i and heads[i] in rivals, left.dep),
                    (bool(rivals), alike, i in rivals[-1:]),
                )
            )
            rivals_between += i in rivals
            clauses_between += left.has_subject
        return rows

    def _joint(self, opening: Opening, following: Opening | None, joint: int, left_end: int) -> Row:
        tags, norms = self.tags, self.norms
        conjunction, start, first, verb, _ = opening
        above, right = self.text.heads[verb], self._verb(verb)
        fronted = {tag[:2] for tag in tags[start : min(first, start + 8)]}
        # A bare comma is likelier to join VPs when "and" brings in another of the same form.
        list_goes_on = None
        if following and verb in following.sisters:
            alike = self._verb(following.verb).form == right.form
            list_goes_on = (alike, following.conjunction is None, following.sisters[0] == verb)
        return (
            norms[joint],
            joint != left_end,
            norms[start] if start < first else "",
            ("NN" in fronted or "PR" in fronted, "VB" in fronted, "," in fronted),
            tags[left_end - 1],
            tags[left_end - 1] == tags[first],
            (tags[left_end - 1][:1], verb_forms().get(norms[left_end - 1], NOT_A_VERB)[1]),
            (right.tag in _FORM_OF_TAG, right.tag_after),
            tags[verb + 2],
            tags[first + 1] == "HYPH",
            (above > verb) - (above < verb),
            (conjunction is None, right.dep),
            list_goes_on,
        )

    def _arc(self, left: int, right: int) -> str:
        """How the parser related the two words."""
        heads = self.text.heads
        above = heads[right]
        if above == left:
            return self.text.deps[right]
        if heads[left] == right:
            return "below"
        if heads[above] == left:
            return "complement" if self.text.deps[above] == "acomp" else "grandchild"
        if heads[left] == above:
            return "sibling"
        return "inside" if self.text.edges[1][left] >= right else ""

    def endings(self, link: Link, ends: list[int], limit: int, next_joint: int) -> list[Row]:
        """A row for each place where the right VP may end."""
        text, tags, verb, start = self.text, self.tags, link.right_verb, link.right[0]
        heads, deps, (lefts, rights) = text.heads, text.deps, text.edges
        left, right, joiner = self._verb(link.left_verb), self._verb(verb), self.norms[link.joint]
        left_length = link.joint - link.left_verb
        attached = {lefts[i]: deps[i] for i in text.children[verb] if i > verb}
        rest = "dobj" if right.has_object else attached.get(verb + 1, "")
        # A left verb that still lacks its object shares the one after the right verb.
        bare = left_length == 1
        if bare:
            wants = "passive" if left.is_passive else left.transitivity
        else:
            wants = "stranded" if left_length == 2 and left.tag_after in ("IN", "RP") else ""
        sharing = (
            (wants,),
            (wants, right.has_object),
            (bare, rest),
            (bare, right.transitivity, right.has_object),
            (bare, joiner),
            (bare, left.tag),
            (bare and left.norm,),
        )
        shared = (bisect_left(_LENGTHS, left_length), right.tag, right.tag_after, left.dep)
        rows: list[Row] = []
        leaves_vp = has_subject = has_sister = False
        for rank, (previous, end) in enumerate(zip([verb + 1, *ends], ends, strict=False)):
            for i in range(previous, end):
                leaves_vp |= heads[i] < start and tags[i] not in PAUSE_TAGS
                has_subject |= deps[i] in SUBJECT_DEPS
                has_sister |= deps[i] == "conj" and heads[i] == verb
            after = end + 1 if tags[end] in PAUSE_TAGS else end
            past_subtree = (after > rights[verb]) + (end > rights[verb] + 1)
            rows.append(
                (
                    *shared,
                    *[(end == verb + 1, *cue) for cue in sharing],
                    min(rank, 4),
                    min(len(ends) - rank, 4),
                    bisect_left(_LENGTHS, end - verb - 1),
                    tags[end],
                    tags[after] if after > end else "",
                    self.norms[after],
                    tags[after + 1],
                    attached.get(after, ""),
                    past_subtree,
                    (past_subtree, tags[end]),
                    after >= limit - 1,
                    next_joint in (end, end + 1),
                    end > next_joint,
                    min(tags[verb:end].count(","), 2),
                    leaves_vp,
                    has_subject,
                    has_sister,
                )
            )
        return rows
