"""The choices that stand in for a parser's own: which verb is a sister, and where a VP ends.

Parsers mistag verbs beside a conjunction and attach them wrongly, so candidates come from the
words. The parse is one cue among others.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from spacy_disco.parsing.conjuncts.pairs import (
    AUXILIARY_DEPS,
    PAUSE_TAGS,
    PHRASE_ENDS,
    Link,
    conjunction_ending_at,
    has_subject,
)
from spacy_disco.parsing.conjuncts.verbs import NOT_A_VERB, verb_forms
from spacy_disco.parsing.labels import VERB_TAGS
from spacy_disco.parsing.text import Run, Text

# Bounds that keep the work linear in the length of a sentence.
MOST_SISTERS, REACH, _MOST_FRONTED = 6, 70, 16

_JOINING_TAGS = PAUSE_TAGS | {"CC"}
_SKIPPED_TAGS = frozenset({"RB", "RBR", "UH", "``"})
_MISTAKEN_TAGS = frozenset({"NN", "NNS", "NNP", "JJ", "IN"})
_NOMINAL_TAGS = frozenset({"DT", "PRP$", "JJ", "POS", "CD", "HYPH"})
_FRONTING_TAGS = frozenset({",", "IN", "WRB", "RB"})
_OPEN_TAGS = _JOINING_TAGS | {"."}
_BREAK_TAGS = _OPEN_TAGS | {"-LRB-", "-RRB-", "''"}


class Opening(NamedTuple):
    """A place where a right VP may start."""

    conjunction: Run | None
    start: int
    # The first word of its verb group, and the last.
    first: int
    verb: int
    sisters: list[int]


def openings(text: Text) -> list[Opening]:
    tags, norms, deps, forms = text.tags, text.norms, text.deps, verb_forms()
    found: dict[int, tuple[Run | None, int, int]] = {}
    for i, tag in enumerate(tags[:-1]):
        if tag in _JOINING_TAGS or (norms[i] in PHRASE_ENDS and conjunction_ending_at(text, i)):
            first = _verb_after(text, i)
            if first is not None:
                conjunction = conjunction_ending_at(text, i) or _waiting_conjunction(text, i)
                start = conjunction[1] if conjunction else i + 1
                found.setdefault(_main_verb(text, first), (conjunction, start, first))
    for i in [i for i, dep in enumerate(deps) if dep == "conj" and tags[i] in VERB_TAGS]:
        start = text.edges[0][i]
        if i not in found and start and not has_subject(text, i):
            before = start - 2 if start > 1 and tags[start - 1] == "," else start - 1
            found[i] = conjunction_ending_at(text, before), start, i

    verbs = [
        i
        for i, tag in enumerate(tags)
        if (tag in VERB_TAGS and deps[i] not in AUXILIARY_DEPS)
        or (
            tag in _MISTAKEN_TAGS
            and tags[i - 1] not in _NOMINAL_TAGS
            and (i in found or forms.get(norms[i], NOT_A_VERB)[1] > "1")
        )
    ]
    result = []
    for verb, (conjunction, start, first) in sorted(found.items()):
        sentence = text.sentence_starts[bisect_right(text.sentence_starts, verb) - 1]
        floor, ceiling = max(sentence, verb - REACH), conjunction[0] if conjunction else start
        last = bisect_left(verbs, ceiling)
        sisters = verbs[max(bisect_left(verbs, floor), last - MOST_SISTERS) : last][::-1]
        above = text.heads[verb]
        if sentence <= above < ceiling and tags[above] in VERB_TAGS and above not in sisters:
            sisters.append(above)
        if sisters:
            result.append(Opening(conjunction, start, first, verb, sisters))
    return result


def _verb_after(text: Text, joiner: int) -> int | None:
    """The word after a conjunction or a pause, past any adverbs, if it can start a verb group."""
    tags = text.tags
    for i in range(joiner + 1, min(joiner + 5, len(tags) - 1) + 1):
        tag = tags[i]
        if tag in VERB_TAGS or tag == "TO":
            return i
        if tag in _MISTAKEN_TAGS and (form := verb_forms().get(text.norms[i])):
            is_name = tag == "NNP" and not text.words[i].isupper()
            if not is_name and (form[1] > "0" or form[0] in "dg"):
                return i
        before_gerund = tag == "IN" and tags[i + 1 : i + 2] == ["VBG"]
        if tag not in _SKIPPED_TAGS and not before_gerund:
            break
    return None


def _main_verb(text: Text, first: int) -> int:
    above = text.heads[first]
    return above if text.deps[first] in AUXILIARY_DEPS and above > first else first


def _waiting_conjunction(text: Text, comma: int) -> Run | None:
    """A conjunction before an adverbial that ends here: "and, a year later, returned"."""
    tags = text.tags
    if tags[comma] == ",":
        for i in range(comma - 1, max(0, comma - _MOST_FRONTED), -1):
            if tags[i] == "CC":
                first = _verb_after(text, i)
                free = first is None or (first > i + 1 and tags[first - 1] == "IN")
                return (i, i + 1) if free and tags[i + 1] in _FRONTING_TAGS else None
            if tags[i] in (".", ":") or (tags[i] == "," and tags[i - 1] != "CC"):
                break
    return None


def endings(text: Text, link: Link, limit: int) -> list[int]:
    """Where a right VP may end: at its verb, at a break, or where one of its dependents does."""
    verb, tags, (lefts, rights) = link.right_verb, text.tags, text.edges
    limit = min(limit, verb + REACH)
    ends = {rights[verb] + 1, limit}
    ends.update(i for i in range(verb + 1, limit) if tags[i] in _BREAK_TAGS)
    ends.update(lefts[i] for i in text.children[verb] if i > verb)
    # Two verbs can share an object only if the first has none: "design and build boats".
    left_is_open = set(tags[link.left_verb + 1 : link.joint][:3]) <= {"IN", "RP", "RB", ","}
    takes_object = any(text.deps[i] == "dobj" and verb < i < limit for i in text.children[verb])
    left_entry = verb_forms().get(text.norms[link.left_verb], NOT_A_VERB)
    if takes_object and link.joint == link.left_verb + 1 and left_entry[2] == "4":
        return [verb + 1]
    ends = {end for end in ends if verb + 1 < end <= limit and tags[end - 1] not in _OPEN_TAGS}
    return sorted(ends if ends and takes_object and not left_is_open else {verb + 1, *ends})
