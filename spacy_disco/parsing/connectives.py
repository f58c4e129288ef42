"""Where the lexicon's phrases stand in a text, and choosing among those that overlap."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from spacy_disco.parsing.lexicon import GAP, Entry, Kind, Lexicon
from spacy_disco.parsing.text import Run, Text

# The furthest that the halves of a paired connective stand apart, in words.
PAIR_REACH = 40


class Connective(NamedTuple):
    # One run of words, or the two halves of "if … then".
    runs: tuple[Run, ...]
    phrase: str
    entry: Entry

    @property
    def words(self) -> list[int]:
        return [i for start, end in self.runs for i in range(start, end)]

    @property
    def anchor(self) -> Run:
        """The part that stands in Arg2: "if" in "if … then", but "or" in "either … or"."""
        return self.runs[-1 if self.entry.kind == Kind.COORDINATOR else 0]


class ConnectiveMatcher:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._by_first_word: dict[str, list[tuple[str, list[str], list[str]]]] = {}
        for phrase in lexicon:
            first, _, second = (half.split() for half in phrase.partition(GAP))
            self._by_first_word.setdefault(first[0], []).append((phrase, first, second))

    def __call__(self, text: Text) -> list[Connective]:
        """Every match, in text order, overlapping ones too."""
        norms, found = text.norms, []
        sentence_ends = [*text.sentence_starts[1:], len(text)]
        for start in [i for i, norm in enumerate(norms) if norm in self._by_first_word]:
            limit = sentence_ends[bisect_right(sentence_ends, start)]
            for phrase, first, second in self._by_first_word[norms[start]]:
                end = start + len(first)
                if end > limit or norms[start:end] != first:
                    continue
                runs: tuple[Run, ...] = ((start, end),)
                if second:
                    other = _find(norms, second, end + 1, min(limit, end + PAIR_REACH), first[0])
                    if other is None:
                        continue
                    runs += (other,)
                found.append(Connective(runs, phrase, self.lexicon[phrase]))
        return found

    def given(self, text: Text, runs: Sequence[Run]) -> Connective:
        """A connective that a corpus or a caller names, whether or not the lexicon has it."""
        phrase = phrase_of(text, runs)
        # "Partly because" and "two days later" behave like their last words.
        words = phrase.split()
        tails = (" ".join(words[i:]) for i in range(len(words)))
        known = next((tail for tail in tails if tail in self.lexicon), None)
        entry = self.lexicon[known] if known else Entry(Kind.ADVERBIAL, "", False)
        return Connective(tuple(runs), known or phrase, entry)


def phrase_of(text: Text, runs: Sequence[Run]) -> str:
    return f" {GAP} ".join(" ".join(text.norms[start:end]) for start, end in runs)


def _find(norms: list[str], words: list[str], start: int, limit: int, opener: str) -> Run | None:
    """The second half of a pair, unless another first half comes before it."""
    for i in range(start, limit - len(words) + 1):
        if norms[i] == words[0] and norms[i : i + len(words)] == words:
            return i, i + len(words)
        if norms[i] == opener:
            break
    return None


def choose(candidates: list[Connective], chances: list[float], least: float) -> list[int]:
    """The likeliest candidates that share no word, in text order."""
    taken: set[int] = set()
    chosen = []
    likely = [i for i, chance in enumerate(chances) if chance >= least]
    for i in sorted(likely, key=chances.__getitem__, reverse=True):
        words = candidates[i].words
        if taken.isdisjoint(words):
            taken.update(words)
            chosen.append(i)
    return sorted(chosen)


def opens_clause(text: Text, connective: Connective) -> bool:
    start = connective.anchor[0]
    sentence = text.sentence_starts[bisect_right(text.sentence_starts, start) - 1]
    return start == sentence or text.tags[start - 1] in (",", ":", "CC", "``")
