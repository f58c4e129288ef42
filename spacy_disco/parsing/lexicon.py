"""Phrases that can be connectives. A model decides where they are, and with which sense."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple


class Kind(IntEnum):
    """A connective's grammar, which limits where its arguments can be. 0 is no connective."""

    COORDINATOR = 1
    SUBORDINATOR = 2
    PREPOSITION = 3
    ADVERBIAL = 4
    ALTLEX = 5


class Entry(NamedTuple):
    kind: int
    # Its usual meaning, which lets a rare connective learn from the common ones like it.
    meaning: str
    # Whether it has hardly any other use.
    reliable: bool


GAP = "…"

# Phrases are token norms. "!" marks the reliable ones, and GAP divides a paired connective.
_PHRASES = {
    Kind.COORDINATOR: {
        "addition": "and, &, plus, nor, but also, not only … but, not only … but also, "
        "not just … but, not just … but also, both … and, neither … nor",
        "alternative": "or, either … or, or else",
        "contrast": "but, yet",
        "result": "so",
        "substitute": "but rather",
    },
    Kind.SUBORDINATOR: {
        "reason": "because!, since, cause, cuz!, 'cause!, now that, given that!, in that, "
        "inasmuch as!, seeing as, insofar as!",
        "condition": "if!, if … then, as long as, so long as!, provided that!, providing that!, "
        "provided, assuming, in case, whether, whenever!, only if!, on condition that!, "
        "in the event that!, as far as, supposing, where",
        "unless": "unless!, lest!",
        "concession": "although!, though, even though!, even if!, even when!, albeit!, no matter, "
        "whatever, even as, even after",
        "contrast": "whereas!",
        "meanwhile": "when, while, whilst!, as, just as",
        "earlier": "after, once, as soon as!, ever since",
        "later": "before, until, till",
        "goal": "so that!, in order!, so as",
        "similar": "as if!, as though!, like, as much as",
        "except": "except, except that",
    },
    Kind.PREPOSITION: {
        "manner": "by, without, in, through",
        "reason": "for, given, because of, from, as a result of",
        "detail": "with",
        "example": "such as",
        "earlier": "upon, on",
        "concession": "despite, in spite of, regardless of",
        "rejected": "instead of, rather than",
        "addition": "as well as, in addition to, along with, besides",
    },
    Kind.ADVERBIAL: {
        "addition": "also, in addition!, additionally!, moreover!, furthermore!, further, as well, "
        "what is more!, in fact!, indeed, finally, lastly!, separately",
        "contrast": "however!, on the other hand!, by contrast!, in contrast, conversely!, "
        "on the contrary!, by comparison!, in comparison",
        "denial": "nevertheless!, nonetheless!, still, even so!, regardless, then again!, "
        "even then",
        "result": "therefore!, thus!, hence!, consequently!, accordingly, as a result!, "
        "as a consequence!, thereby!, for this reason!, for that reason!, to that end!",
        "later": "then, later, next, afterwards!, afterward!, subsequently!, thereafter!, "
        "eventually, ultimately, in the end, in turn",
        "earlier": "previously, earlier, beforehand",
        "meanwhile": "meanwhile!, in the meantime!, at the same time, simultaneously",
        "example": "for example!, for instance!, as an example!",
        "detail": "specifically, in particular, namely",
        "restatement": "in other words!, in short!, in sum!, in summary!",
        "substitute": "instead, rather",
        "alternative": "alternatively!, otherwise",
        "similar": "similarly!, likewise!",
    },
    Kind.ALTLEX: {
        "result": "that is why!, that 's why!, this is why!, which is why!, this means!, "
        "that means!, which means!, this meant!, this led to!, that led to!, which led to!, "
        "this resulted in!, this results in!, resulting in!, because of this!, because of that!, "
        "the result is!, the result was!, as such",
        "reason": "that is because!, that 's because!, this is because!, this was because!, "
        "the reason is!, the reason was!",
        "later": "after that!, after this!, after which!, followed by, since then!",
        "example": "this includes, examples include!, one example is!",
    },
}

Lexicon = dict[str, Entry]


def built_in_lexicon() -> Lexicon:
    return {
        phrase.rstrip("!"): Entry(int(kind), meaning, phrase.endswith("!"))
        for kind, meanings in _PHRASES.items()
        for meaning, phrases in meanings.items()
        for phrase in phrases.split(", ")
    }
