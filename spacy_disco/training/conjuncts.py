"""Training the conjunct finder on a parser's output, against gold trees of the same texts."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from spacy.tokens import Doc

from spacy_disco.parsing.conjuncts.cues import Cues
from spacy_disco.parsing.conjuncts.finder import Finder, ending_options, sister_rows
from spacy_disco.parsing.conjuncts.pairs import BE, Link
from spacy_disco.parsing.conjuncts.trees import links_in_tree
from spacy_disco.parsing.text import Text
from spacy_disco.training.ranking import Group, fit_ranker


def train_finder(texts: Iterable[tuple[Text, Text]]) -> Finder:
    """From each text as a parser analysed it, and with its gold tree."""
    sisters: list[Group] = []
    endings: list[Group] = []
    for parsed, gold in texts:
        cues = Cues(parsed)
        wanted = dict(_gold_links(parsed, gold))
        links = []
        for opening, rows in zip(cues.openings, sister_rows(cues), strict=True):
            lefts, end = wanted.get(opening.verb) or wanted.get(opening.first) or (set(), 0)
            sisters.append((rows, [left in lefts for left in opening.sisters]))
            if found := lefts.intersection(opening.sisters):
                right = (opening.start, end)
                links.append(Link(min(found), opening.verb, opening.conjunction, right))
        for link, (ends, rows) in zip(links, ending_options(cues, links), strict=True):
            misses = [abs(end - link.right[1]) for end in ends]
            endings.append((rows, [miss == min(misses) for miss in misses]))
    return Finder(fit_ranker(sisters, members=4), fit_ranker(endings, members=2))


def likely_sentences(finder: Finder, docs: Iterable[Doc]) -> Iterator[str]:
    """Sentences that may hold a pair, and so are worth a slow parser's time."""
    for doc in docs:
        text = Text(doc)
        cues = Cues(text)
        choices = zip(cues.openings, finder.choices(cues), strict=True)
        verbs = (doc[text.tokens[opening.verb]] for opening, (p, _) in choices if p > 0.08)
        yield from dict.fromkeys(verb.sent.text.strip() for verb in verbs if len(verb.sent) < 60)


def _gold_links(parsed: Text, gold: Text) -> Iterator[tuple[int, tuple[set[int], int]]]:
    """For each right head, the left heads and where its VP ends, in the parser's word numbers."""

    def heads(verb: int) -> set[int]:
        # A parser may take a copula for an auxiliary, and its complement for the verb.
        below = gold.children[verb] if gold.norms[verb] in BE else ()
        words = [verb, *(i for i in below if gold.deps[i] in ("acomp", "attr"))]
        return {bisect_left(parsed.ends, gold.starts[i] + 1) for i in words}

    for link in links_in_tree(gold):
        end = bisect_left(parsed.starts, gold.ends[link.right[1] - 1])
        for head in heads(link.right_verb):
            yield head, (heads(link.left_verb), end)
