"""Words and numbers in the arguments (Pitler et al. 2009; Pyatkin & Webber 2017)."""

from __future__ import annotations

import re

from spacy_disco.features.strings import alone_and_crossed, by_argument, string_family
from spacy_disco.features.view import View
from spacy_disco.parsing.conjuncts.pairs import conjunction_starting_at
from spacy_disco.parsing.connectives import ConnectiveMatcher
from spacy_disco.parsing.lexicon import Kind, built_in_lexicon

_AMOUNTS = {"percentages": ("%", "percent"), "sums of money": ("$", "£", "€", "dollars")}
_TIMES = {
    "year": r"(1[5-9]|20)\d\ds?",
    "date": "(mon|tues|wednes|thurs|fri|satur|sun)day|jan(uary|\\.)|feb(ruary|\\.)|march|april|"
    "june|july|aug(ust|\\.)|sept(ember|\\.)|oct(ober|\\.)|nov(ember|\\.)|dec(ember|\\.)",
    "period": "(minute|hour|day|night|morning|evening|week|month|year|decade)s?|centur(y|ies)",
    "deictic time": "now|today|tonight|yesterday|tomorrow|ago|earlier|later|recently|soon",
}
_TIME = re.compile("|".join(f"(?P<g{n}>{pattern})" for n, pattern in enumerate(_TIMES.values())))
NEGATIONS = frozenset("not no never nor neither none nobody nothing nowhere hardly without".split())
_ADVERBIALS = ConnectiveMatcher(
    {phrase: entry for phrase, entry in built_in_lexicon().items() if entry.kind == Kind.ADVERBIAL}
)


@string_family("surface.first_last")
def first_and_last_words(view: View, *arguments: range) -> list[str]:
    norms = view.text.norms
    words = [[norms[i] for i in arg if norms[i][:1].isalnum()] for arg in arguments]
    return [
        *alone_and_crossed(*([f"starts with {w}" for w in own[:1]] for own in words)),
        *alone_and_crossed(*([f"ends with {w}" for w in own[-1:]] for own in words)),
        *by_argument(*([f"has {w} in its first three" for w in own[:3]] for own in words)),
    ]


@string_family("surface.numbers")
def numerical_expressions(view: View, *arguments: range) -> list[str]:
    tags, norms = view.text.tags, view.text.norms

    def amounts(arg: range) -> list[str]:
        counts = {kind: sum(norms[i] in signs for i in arg) for kind, signs in _AMOUNTS.items()}
        counts["numbers"] = sum(tags[i] == "CD" for i in arg)
        return [f"has {min(count, 3)} {kind}" for kind, count in counts.items() if count]

    return alone_and_crossed(*map(amounts, arguments))


@string_family("surface.times")
def time_expressions(view: View, *arguments: range) -> list[str]:
    def kinds(arg: range) -> set[str]:
        matches = filter(None, (_TIME.fullmatch(view.text.norms[i]) for i in arg))
        return {f"has a {list(_TIMES)[int(str(match.lastgroup)[1:])]}" for match in matches}

    return alone_and_crossed(*map(kinds, arguments))


@string_family("surface.negation")
def negation(view: View, *arguments: range) -> list[str]:
    tags, norms = view.text.tags, view.text.norms

    def kinds(arg: range) -> set[str]:
        found = {"has a negation" for i in arg if norms[i] in NEGATIONS}
        prefixed = (i for i in arg if re.match("un(?!der|i|til|less)", norms[i]))
        return found | {"has un-" for i in prefixed if tags[i][:2] in ("JJ", "RB", "VB")}

    return by_argument(*map(kinds, arguments))


@string_family("surface.conjunction")
def conjunction(view: View, arg1: range, arg2: range) -> list[str]:
    """The conjunction that opens Arg2, and its tag."""
    text = view.text
    run = conjunction_starting_at(text, arg2.start) if arg2 else None
    return [" ".join(text.norms[slice(*run)]), text.tags[run[0]]] if run else ["none"]


@string_family("surface.adverbials")
def discourse_adverbials(view: View, *arguments: range) -> list[str]:
    """Every match in the lexicon, whether or not it works as a connective here."""
    if "adverbials" not in view.cache:
        view.cache["adverbials"] = {c.anchor[0]: c.phrase for c in _ADVERBIALS(view.text)}
    found = view.cache["adverbials"]
    return by_argument(*([found[i] for i in arg if i in found] for arg in arguments))
