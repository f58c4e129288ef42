"""Relation types, the PDTB-3 senses, and what each sense calls its arguments."""

from __future__ import annotations

from functools import lru_cache

EXPLICIT, IMPLICIT, ALTLEX = "Explicit", "Implicit", "AltLex"
ENTREL, HYPOPHORA, NOREL = "EntRel", "Hypophora", "NoRel"
# These carry no sense, so the type's name stands in for one.
SENSELESS = (ENTREL, HYPOPHORA, NOREL)
# AltLexC and NoRel occur in gold data; the parser writes neither to a Doc.
TYPES = (EXPLICIT, IMPLICIT, ALTLEX, "AltLexC", *SENSELESS)


def _directed(sense: str, name: str, marked: str, other: str) -> dict[str, tuple[str, str]]:
    return {f"{sense}.Arg1-as-{name}": (marked, other), f"{sense}.Arg2-as-{name}": (other, marked)}


def _causal(suffix: str, cause: str, effect: str) -> dict[str, tuple[str, str]]:
    return {
        f"Contingency.Cause{suffix}.Reason{suffix}": (effect, cause),
        f"Contingency.Cause{suffix}.Result{suffix}": (cause, effect),
    }


# Sense -> the plain names of Arg1 and Arg2.
ROLES: dict[str, tuple[str, str]] = {
    "Temporal.Synchronous": ("event", "simultaneous"),
    "Temporal.Asynchronous.Precedence": ("earlier", "later"),
    "Temporal.Asynchronous.Succession": ("later", "earlier"),
    **_causal("", "cause", "effect"),
    **_causal("+Belief", "evidence", "claim"),
    **_causal("+SpeechAct", "cause", "utterance"),
    "Contingency.Cause.NegResult": ("cause", "prevented"),
    **_directed("Contingency.Condition", "cond", "condition", "consequence"),
    "Contingency.Condition+SpeechAct": ("utterance", "condition"),
    **_directed("Contingency.Negative-condition", "negCond", "unless", "consequence"),
    "Contingency.Negative-condition+SpeechAct": ("utterance", "unless"),
    **_directed("Contingency.Purpose", "goal", "goal", "action"),
    **_directed("Comparison.Concession", "denier", "claim", "concession"),
    "Comparison.Concession+SpeechAct.Arg2-as-denier+SpeechAct": ("concession", "claim"),
    "Comparison.Contrast": ("first", "second"),
    "Comparison.Similarity": ("first", "second"),
    "Expansion.Conjunction": ("first", "second"),
    "Expansion.Disjunction": ("first", "second"),
    "Expansion.Equivalence": ("statement", "restatement"),
    **_directed("Expansion.Exception", "excpt", "exception", "rule"),
    **_directed("Expansion.Instantiation", "instance", "example", "generalization"),
    "Expansion.Instantiation": ("generalization", "example"),
    **_directed("Expansion.Level-of-detail", "detail", "detail", "summary"),
    **_directed("Expansion.Manner", "manner", "manner", "action"),
    **_directed("Expansion.Substitution", "subst", "chosen", "rejected"),
    ENTREL: ("first", "second"),
    HYPOPHORA: ("question", "answer"),
}


def sense_at(sense: str, level: int) -> str:
    if level < 1:
        raise ValueError(f"Sense levels start at 1, not {level}.")
    return ".".join(sense.split(".")[:level])


_SPELLINGS = {
    sense_at(sense, level).lower(): sense_at(sense, level)
    for sense in (*ROLES, NOREL)
    for level in (1, 2, 3)
}
# Spellings that occur in GDTB.
_VARIANTS = {"cmparison": "comparison", "-as-except": "-as-excpt"}


@lru_cache(maxsize=1024)
def canonical_sense(sense: str) -> str:
    """The PDTB-3 spelling of a sense. A label of another inventory is only trimmed."""
    trimmed = ".".join(part.strip() for part in sense.split("."))
    folded = trimmed.lower()
    for variant, spelling in _VARIANTS.items():
        folded = folded.replace(variant, spelling)
    return _SPELLINGS.get(folded, trimmed)


def canonical_type(name: str) -> str:
    for known in TYPES:
        if known.lower() == str(name).strip().lower():
            return known
    raise ValueError(f"Unknown relation type {name!r}. Use one of {', '.join(TYPES)}.")


def role_names(sense: str) -> tuple[str, str]:
    """A sense with no direction, or from another inventory, keeps the PDTB's own names."""
    return ROLES.get(sense, ("arg1", "arg2"))
