"""Sense inventories other than PDTB-3's, and every mapping between inventories."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from spacy_disco import senses

PDTB3, CONLL, DISRPT = "pdtb3", "conll", "disrpt"


def _with_parents(labels: Iterable[str]) -> frozenset[str]:
    return frozenset(senses.sense_at(label, level) for label in labels for level in (1, 2, 3))


def _under(sense: str, *subtypes: str) -> list[str]:
    return [f"{sense}.{subtype}" for subtype in subtypes]


PDTB3_SENSES = _with_parents([*senses.ROLES, senses.NOREL])
PDTB2_SENSES = _with_parents(
    [
        "Temporal.Synchrony",
        *_under("Temporal.Asynchronous", "Precedence", "Succession"),
        *_under("Contingency.Cause", "Reason", "Result"),
        "Contingency.Pragmatic cause.Justification",
        *_under("Contingency.Condition", "Hypothetical", "General", "Unreal present"),
        *_under("Contingency.Condition", "Unreal past", "Factual present", "Factual past"),
        *_under("Contingency.Pragmatic condition", "Relevance", "Implicit assertion"),
        *_under("Comparison.Contrast", "Juxtaposition", "Opposition"),
        *_under("Comparison.Concession", "Expectation", "Contra-expectation"),
        *_under("Comparison", "Pragmatic contrast", "Pragmatic concession"),
        *_under("Expansion", "Conjunction", "Instantiation", "Exception", "List"),
        *_under("Expansion.Restatement", "Specification", "Equivalence", "Generalization"),
        *_under("Expansion.Alternative", "Conjunctive", "Disjunctive", "Chosen alternative"),
        senses.ENTREL,
        senses.NOREL,
    ]
)

# In each table, a sense that is not listed goes where its nearest listed parent goes.
_PDTB2_TO_PDTB3 = {
    "Temporal.Synchrony": "Temporal.Synchronous",
    "Contingency.Pragmatic cause": "Contingency.Cause+Belief.Reason+Belief",
    "Contingency.Condition": "Contingency.Condition.Arg2-as-cond",
    "Contingency.Pragmatic condition": "Contingency.Condition+SpeechAct",
    "Comparison.Contrast": "Comparison.Contrast",
    "Comparison.Pragmatic contrast": "Comparison.Contrast",
    "Comparison.Concession.Expectation": "Comparison.Concession.Arg1-as-denier",
    "Comparison.Concession.Contra-expectation": "Comparison.Concession.Arg2-as-denier",
    "Comparison.Pragmatic concession": "Comparison.Concession+SpeechAct",
    "Expansion.List": "Expansion.Conjunction",
    "Expansion.Restatement": "Expansion.Level-of-detail",
    "Expansion.Restatement.Specification": "Expansion.Level-of-detail.Arg2-as-detail",
    "Expansion.Restatement.Generalization": "Expansion.Level-of-detail.Arg1-as-detail",
    "Expansion.Restatement.Equivalence": "Expansion.Equivalence",
    "Expansion.Alternative": "Expansion.Disjunction",
    "Expansion.Alternative.Chosen alternative": "Expansion.Substitution.Arg2-as-subst",
}

# Each label of an inventory, with the PDTB-3 senses that it takes in.
_CONLL = {
    "Temporal.Asynchronous.Precedence": [],
    "Temporal.Asynchronous.Succession": [],
    "Temporal.Synchrony": ["Temporal.Synchronous"],
    "Contingency.Cause.Reason": [
        "Contingency.Cause+Belief.Reason+Belief",
        "Contingency.Cause+SpeechAct.Reason+SpeechAct",
        "Contingency.Purpose.Arg1-as-goal",
    ],
    "Contingency.Cause.Result": [
        "Contingency.Cause+Belief.Result+Belief",
        "Contingency.Cause+SpeechAct.Result+SpeechAct",
        "Contingency.Cause.NegResult",
        "Contingency.Purpose",
    ],
    "Contingency.Condition": ["Contingency.Condition+SpeechAct"],
    "Comparison.Contrast": [],
    "Comparison.Concession": ["Comparison.Concession+SpeechAct"],
    "Expansion.Conjunction": ["Comparison.Similarity"],
    "Expansion.Instantiation": [],
    "Expansion.Restatement": _under("Expansion", "Level-of-detail", "Equivalence", "Manner"),
    # PDTB-2 files "unless" under Alternative.
    "Expansion.Alternative": [
        "Expansion.Disjunction",
        *_under("Contingency", "Negative-condition", "Negative-condition+SpeechAct"),
    ],
    "Expansion.Alternative.Chosen alternative": ["Expansion.Substitution"],
    "Expansion.Exception": [],
    senses.ENTREL: [],
}
_DISRPT = {
    "alternation": ["Expansion.Disjunction"],
    "attribution": [],
    "causal": ["Contingency.Cause"],
    "comment": [],
    "concession": _under("Comparison", "Concession", "Concession+SpeechAct"),
    "condition": [
        *_under("Contingency", "Condition", "Condition+SpeechAct"),
        *_under("Contingency", "Negative-condition", "Negative-condition+SpeechAct"),
    ],
    "conjunction": ["Expansion.Conjunction"],
    "contrast": ["Comparison.Contrast", "Expansion.Exception", "Expansion.Substitution"],
    "elaboration": ["Expansion.Instantiation", "Expansion.Level-of-detail"],
    "explanation": ["Contingency.Cause+Belief", "Contingency.Cause+SpeechAct"],
    "frame": [],
    "mode": ["Expansion.Manner", "Comparison.Similarity"],
    "organization": [],
    "purpose": ["Contingency.Purpose"],
    "query": [senses.HYPOPHORA],
    "reformulation": ["Expansion.Equivalence"],
    "temporal": ["Temporal"],
}
CONLL_LABELS, DISRPT_LABELS = tuple(_CONLL), tuple(_DISRPT)
_FROM_PDTB3 = {
    name: {sense: label for label, taken in table.items() for sense in (label, *taken)}
    for name, table in ((CONLL, _CONLL), (DISRPT, _DISRPT))
}


def label_key(label: str) -> str:
    """What all spellings of one label share."""
    return re.sub(r"[\s_-]+", "", senses.canonical_sense(label)).casefold()


# "Q/A" is TED-MDB's name for Hypophora.
_PDTB_SPELLINGS = {label_key(sense): sense for sense in PDTB2_SENSES | PDTB3_SENSES} | {
    "q/a": senses.HYPOPHORA
}


@lru_cache(maxsize=1024)
def spell(label: str) -> str:
    """The manual's spelling of a PDTB-2 or PDTB-3 sense. Any other label is only trimmed."""
    return _PDTB_SPELLINGS.get(label_key(label), senses.canonical_sense(label))


class Spellings:
    """Gives each label of one corpus a single spelling: the manual's, or else the first seen."""

    def __init__(self) -> None:
        self._seen: dict[str, str] = {}

    def __call__(self, label: str) -> str:
        return self._seen.setdefault(label_key(label), spell(label))


def is_pdtb(label: str) -> bool:
    return label_key(label) in _PDTB_SPELLINGS


def _nearest(table: dict[str, str], sense: str) -> str | None:
    parents = (senses.sense_at(sense, level) for level in (3, 2, 1))
    return next((table[parent] for parent in parents if parent in table), None)


@lru_cache(maxsize=1024)
def map_sense(label: str, inventory: str) -> str | None:
    """The label in another inventory, or None where that has no counterpart."""
    if inventory == DISRPT and label_key(label) in _DISRPT:
        return label_key(label)
    sense = spell(label)
    pdtb3 = sense if sense in PDTB3_SENSES else _nearest(_PDTB2_TO_PDTB3, sense)
    return pdtb3 if inventory == PDTB3 or not pdtb3 else _nearest(_FROM_PDTB3[inventory], pdtb3)


def shared_inventory(first: Iterable[str], second: Iterable[str]) -> str | None:
    """Where two sets of labels can be compared, if they come from different inventories."""

    def origin(labels: Iterable[str]) -> str | None:
        found = set(labels) - set(senses.SENSELESS)
        if found and all(label_key(label) in _DISRPT for label in found):
            return DISRPT
        if found & (PDTB2_SENSES - PDTB3_SENSES):
            return CONLL
        return PDTB3 if found & (PDTB3_SENSES - PDTB2_SENSES) else None

    origins = {origin(first), origin(second)}
    if len(origins) == 2 and DISRPT in origins:
        return DISRPT
    return CONLL if origins == {CONLL, PDTB3} else None
