"""Where two sister VPs start and end, once their verbs are known."""

from __future__ import annotations

from typing import NamedTuple

from spacy_disco.parsing.labels import FINITE_TAGS, SUBJECT_DEPS
from spacy_disco.parsing.text import Run, Text

AUXILIARY_DEPS = frozenset({"aux", "auxpass"})
BE = frozenset("be am is are was were been being 's 're 'm".split())
PAUSE_TAGS = frozenset({",", ":"})
_LOOSE_TAGS = PAUSE_TAGS | {".", "CC", "HYPH", "NFP", "``", "-LRB-"}
_COMPLEMENT_DEPS = frozenset({"acomp", "attr", "prep"})
_PHRASES = (("rather", "than"), ("instead", "of"), ("as", "well", "as"), ("and", "/", "or"))
PHRASE_ENDS = frozenset(phrase[-1] for phrase in _PHRASES)
# The longest verb group worth a look: "would not yet have been being built".
_GROUP = 7


class Conjuncts(NamedTuple):
    """Two bare VPs, in word numbers."""

    left: Run
    right: Run
    conjunction: Run | None
    left_head: int
    right_head: int


class Link(NamedTuple):
    """Two sister verbs, what joins them, and the words that the second one heads."""

    left_verb: int
    right_verb: int
    conjunction: Run | None
    right: Run

    @property
    def joint(self) -> int:
        """The first word after the left VP."""
        return self.conjunction[0] if self.conjunction else self.right[0]


def conjunction_ending_at(text: Text, last: int) -> Run | None:
    if text.norms[last] in PHRASE_ENDS:
        for phrase in _PHRASES:
            first = last + 1 - len(phrase)
            if first >= 0 and tuple(text.norms[first : last + 1]) == phrase:
                return first, last + 1
    return (last, last + 1) if text.tags[last] == "CC" or text.deps[last] == "cc" else None


def conjunction_starting_at(text: Text, first: int) -> Run | None:
    ends = range(min(first + max(map(len, _PHRASES)), len(text)) - 1, first - 1, -1)
    runs = (conjunction_ending_at(text, last) for last in ends)
    return next((run for run in runs if run and run[0] == first), None)


def has_subject(text: Text, verb: int) -> bool:
    return any(text.deps[child] in SUBJECT_DEPS for child in text.children[verb])


def verb_group(text: Text, verb: int, limit: int = 0) -> list[int]:
    """A verb and the auxiliaries before it, as far back as its subject or the limit."""
    group = [verb]
    for i in range(verb - 1, max(limit, verb - _GROUP) - 1, -1):
        if text.deps[i] in AUXILIARY_DEPS and text.heads[i] == verb:
            group.append(i)
        elif not text.tags[i].startswith("RB"):
            break
    return group[::-1]


def bare_pairs(text: Text, links: list[Link]) -> list[Conjuncts]:
    """The VPs of each link, in the order of the right ones.

    The middle of a list is the same VP in both of its pairs.
    """
    earlier: dict[int, Run] = {}
    pairs = []
    for link in sorted(links, key=lambda link: link.right_verb):
        left_head, right_head, conjunction, (start, end) = link
        right = _trimmed(text, start, end, right_head)
        if left_head in earlier:
            left_start = earlier[left_head][0]
        else:
            left_start, left_head = _left_start(text, link, right[0])
        earlier[right_head] = right
        left = _trimmed(text, left_start, link.joint, left_head)
        pairs.append(Conjuncts(left, right, conjunction, left_head, right_head))
    return pairs


def _left_start(text: Text, link: Link, right_start: int) -> tuple[int, int]:
    """The first word and the head of a left VP.

    Sisters are alike in form, so it starts at the verb or auxiliary that has the form with which
    the right one starts. Whatever comes earlier scopes over both.
    """
    tags, verb = text.tags, link.left_verb
    group, right_group = verb_group(text, verb), verb_group(text, link.right_verb, right_start)
    wanted = tags[right_group[0]]
    if text.norms[verb] in BE and wanted in ("VBG", "VBN") and tags[verb] != wanted:
        below = (i for i in text.children[verb] if verb < i < link.joint)
        complement = next((i for i in below if text.deps[i] in _COMPLEMENT_DEPS), None)
        if complement is not None:
            return verb + 1, complement
    alike = (
        {"VB", "VBP"} if wanted == "VBP" and len(right_group) == 1 else {wanted},
        FINITE_TAGS if wanted in FINITE_TAGS or (wanted == "VBN" and len(group) == 1) else (),
    )
    if wanted == "VBD" and len(right_group) == 1 and _could_be_participle(text, link):
        return verb, verb
    start = next((i for forms in alike for i in reversed(group) if tags[i] in forms), verb)
    before = start - 1
    if tags[right_start] == "IN" and before >= 0 and text.norms[before] == text.norms[right_start]:
        start = before
    return start, verb


def _could_be_participle(text: Text, link: Link) -> bool:
    """Taggers take "tested" in "was built and tested" for a past tense."""
    left, right = link.left_verb, link.right_verb
    if text.tags[left] != "VBN" or not text.norms[right].endswith("ed"):
        return False
    passive = any(text.deps[i] == "auxpass" for i in verb_group(text, left))
    return not (passive and any(text.deps[i] == "dobj" for i in text.children[right]))


def _trimmed(text: Text, start: int, end: int, head: int) -> Run:
    tags = text.tags
    while start < head and tags[start] in PAUSE_TAGS:
        start += 1
    while end - 1 > head and tags[end - 1] in _LOOSE_TAGS:
        end -= 1
    return start, end
