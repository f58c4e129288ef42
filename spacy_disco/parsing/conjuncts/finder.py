"""Sister verbs in a parser's output, chosen by two rankers."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import islice, zip_longest
from math import exp
from pathlib import Path
from typing import NamedTuple

from spacy_disco.parsing.conjuncts.candidates import endings
from spacy_disco.parsing.conjuncts.cues import Cues
from spacy_disco.parsing.conjuncts.pairs import BE, Link
from spacy_disco.parsing.conjuncts.ranker import Ranker, Row
from spacy_disco.parsing.conjuncts.verbs import WEIGHTS
from spacy_disco.parsing.labels import VERB_TAGS
from spacy_disco.parsing.text import Run, Text

THRESHOLD, THRESHOLD_IN_LIST = 0.4, 0.25


class Finder(NamedTuple):
    sisters: Ranker
    endings: Ranker

    def links(self, cues: Cues) -> list[Link]:
        links = self._unfinished(cues)
        options = list(ending_options(cues, links))
        scores = iter(self.endings.scores([row for _, rows in options for row in rows]))
        return [
            link._replace(right=(link.right[0], _central_end(link, ends, scores)))
            for link, (ends, _) in zip(links, options, strict=True)
        ]

    def choices(self, cues: Cues) -> list[tuple[float, int]]:
        """For each opening, the chance that it has a left sister, and the likeliest one."""
        scores = iter(self.sisters.scores([row for rows in sister_rows(cues) for row in rows]))
        return [_best(opening.sisters, scores) for opening in cues.openings]

    def _unfinished(self, cues: Cues) -> list[Link]:
        """Links whose right VP stops at its verb."""
        choices = self.choices(cues)
        links: list[Link] = []
        continued = set()
        # From the end, since a list's last pair vouches for the bare commas before it.
        for opening, (chance, left) in zip(cues.openings[::-1], choices[::-1], strict=True):
            conjunction, start, _, verb, sisters = opening
            least = THRESHOLD_IN_LIST if verb in continued and not conjunction else THRESHOLD
            if chance <= least and not _follows_phrase(cues.text, conjunction, verb):
                left = _shared_copula(cues.text, verb)
            if left in sisters:
                links.append(Link(left, verb, conjunction, (start, verb + 1)))
                continued.add(left)
        return list(_between_neighbours(links[::-1]))

    def to_disk(self, folder: Path) -> None:
        for name, ranker in self._asdict().items():
            ranker.to_disk(folder / name)

    @classmethod
    def from_disk(cls, folder: Path) -> Finder:
        return cls(*(Ranker.from_disk(folder / name) for name in cls._fields))


@cache
def shipped_finder() -> Finder:
    return Finder.from_disk(WEIGHTS)


def _between_neighbours(links: list[Link]) -> Iterator[Link]:
    """When two verbs chose the same sister, the later one follows the earlier in a list."""
    latest: dict[int, Link] = {}
    for link in links:
        earlier = latest.get(link.left_verb)
        latest[link.left_verb] = link
        if earlier and earlier.right_verb < link.joint:
            link = link._replace(left_verb=earlier.right_verb)
        yield link


def _follows_phrase(text: Text, conjunction: Run | None, verb: int) -> bool:
    """Treebanks seldom call "rather than" or "instead of" coordination, so the ranker doubts it.

    They do join a verb to a sister, unless they are fronted: "Instead of walking, we drove."
    """
    start, end = conjunction or (0, 0)
    return end - start > 1 and text.tags[verb] in VERB_TAGS and min(text.heads[start:end]) < start


def _shared_copula(text: Text, verb: int) -> int:
    """The "is" of "is narrow and covered with ice", or -1.

    A participle with a complement heads a VP, though treebanks often tag it as an adjective.
    """
    adjective = text.heads[verb]
    copula = text.heads[adjective]
    is_participle = text.tags[verb] in ("VBG", "VBN") and text.edges[1][verb] > verb
    is_conjoined = (text.deps[adjective], text.deps[verb]) == ("acomp", "conj")
    return copula if is_participle and is_conjoined and text.norms[copula] in BE else -1


def _best(options: list[int], scores: Iterator[float]) -> tuple[float, int]:
    """The chance that any option beats choosing none, which scores 0, and the likeliest one."""
    odds = [exp(score) for score in islice(scores, len(options))]
    return sum(odds) / (1 + sum(odds)), options[odds.index(max(odds))]


def _central_end(link: Link, ends: list[int], scores: Iterator[float]) -> int:
    """The end that is expected to share most words with the true VP.

    The likeliest one alone would often be the shortest, since longer ones split their votes.
    """
    start = link.right[0]
    votes = [(end - start, exp(next(scores))) for end in ends]

    def overlap(length: int) -> float:
        return sum([odds * min(length, other) / (length + other) for other, odds in votes])

    likeliest = sorted(votes, key=lambda vote: -vote[1])[:4]
    return start + max((length for length, _ in likeliest), key=overlap)


def sister_rows(cues: Cues) -> list[list[Row]]:
    return [cues.sisters(*pair) for pair in zip_longest(cues.openings, cues.openings[1:])]


def ending_options(cues: Cues, links: list[Link]) -> Iterator[tuple[list[int], list[Row]]]:
    """For each link, where its right VP may end, and a row for each of those places."""
    text = cues.text
    joints = sorted((link.joint, link.left_verb) for link in links)
    for link in links:
        verb = link.right_verb
        following = bisect_right(text.sentence_starts, verb)
        limit = (text.sentence_starts[following : following + 1] or [len(text)])[0]
        first = bisect_left(joints, (verb + 1, 0))
        later = [(joint, left) for joint, left in joints[first : first + 4] if joint < limit]
        # The next conjunct of this list, or of one around it, is no part of this VP.
        limit = next((joint for joint, left in later if left <= verb), limit)
        ends = endings(text, link, limit)
        yield ends, cues.endings(link, ends, limit, later[0][0] if later else limit + 2)
