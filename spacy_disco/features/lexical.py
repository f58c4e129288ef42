"""Classes of words from the General Inquirer, MPQA and VerbNet."""

from __future__ import annotations

from collections import Counter
from itertools import product

from spacy_disco.features.strings import (
    alone_and_crossed,
    by_argument,
    crossed,
    lemma,
    string_family,
    verbs,
)
from spacy_disco.features.surface import NEGATIONS
from spacy_disco.features.view import View
from spacy_disco.features.word_lists import word_lists

# How many words a negation reaches over.
_NEGATION_SCOPE = 4


def _verb_classes(view: View, name: str, arg: range) -> list[list[str]]:
    table = word_lists(view)[name]
    return [table.get(lemma(view, verb), []) for verb in verbs(view, arg)]


def _all_classes(view: View, name: str, arg: range) -> list[str]:
    return [label for labels in _verb_classes(view, name, arg) for label in labels]


@string_family("lexical.inquirer")
def inquirer_tags(view: View, *arguments: range) -> list[str]:
    return alone_and_crossed(*(set(_all_classes(view, "inquirer", arg)) for arg in arguments))


@string_family("lexical.polarity")
def polarity(view: View, *arguments: range) -> list[str]:
    table, norms = word_lists(view)["polarity"], view.text.norms

    def counts(arg: range) -> list[str]:
        found: Counter[str] = Counter()
        for i in arg:
            negated = not NEGATIONS.isdisjoint(norms[max(arg.start, i - _NEGATION_SCOPE) : i])
            for label in table.get(norms[i]) or table.get(lemma(view, i)) or ():
                found[f"negated {label}" if negated and label == "positive" else label] += 1
        return [f"has {min(count, 3)} {label}" for label, count in found.items()]

    return alone_and_crossed(*map(counts, arguments))


@string_family("lexical.levin")
def levin_classes(view: View, *arguments: range) -> list[str]:
    """How many pairs of verbs share a class. VerbNet's numbers start with Levin's."""
    first, second = (
        [
            {label.partition("-")[2].partition(".")[0] for label in labels}
            for labels in _verb_classes(view, "verbnet", arg)
        ]
        for arg in arguments
    )
    shared = sum(not a.isdisjoint(b) for a, b in product(first, second))
    return [f"{min(shared, 4)} pair(s) of verbs share a Levin class"]


@string_family("lexical.verbnet")
def verbnet_bag(view: View, *arguments: range) -> list[str]:
    return by_argument(*(_all_classes(view, "verbnet", arg) for arg in arguments))


@string_family("lexical.verbnet_pairs")
def verbnet_pairs(view: View, *arguments: range) -> list[str]:
    return crossed(*(_all_classes(view, "verbnet", arg) for arg in arguments))
