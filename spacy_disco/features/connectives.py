"""Is this phrase a connective here?"""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from spacy_disco.clusters import hash_string
from spacy_disco.features.base import Features, family
from spacy_disco.features.templates import Templates
from spacy_disco.features.units import word_facts
from spacy_disco.features.view import NO_WORD, View, bucket
from spacy_disco.parsing.connectives import Connective
from spacy_disco.parsing.lexicon import Entry

FIELDS = ("conn", "postconn", "partner", "phrase", "meaning", "kind", "reliable")


@lru_cache(maxsize=4096)
def _codes(phrase: str, entry: Entry) -> tuple[int, ...]:
    return hash_string(phrase) >> 1, hash_string(entry.meaning) >> 1, entry.kind, entry.reliable


def connective_table(connectives: list[Connective]) -> np.ndarray:
    """One row for each of FIELDS, one column a connective, and a last column for none."""
    rows = [
        (*c.anchor, c.runs[-1][0] if len(c.runs) > 1 else NO_WORD, *_codes(c.phrase, c.entry))
        for c in connectives
    ]
    return np.array([*rows, (NO_WORD, NO_WORD, NO_WORD, 0, 0, 0, 0)], np.int64).T


_CONTEXTS = """
    always, p1.word, n1.word, p1.tag, n1.tag, p1.tag n1.tag, n1.tag n2.tag, p2.tag p1.tag
    w.tag w.dep, w.edge n1.tag, p1.edge p1.tag, w.dep head.tag head.dep, w.dep w.side, w.vp
    opened.dep opened.pos, following.dep following.tag, following.dep following.pos nextsubject.pos
    following.dep following.pos nextsize, toverb verb.tag, toverb verb.dep, head.cluster
    closed.dep closed.pos, until, since, w.dep headsubject.pos head.pos, rivals
"""
_TEMPLATES = Templates(
    ",".join(
        f"{identity} {context}"
        for identity in ("phrase", "kind reliable")
        for context in _CONTEXTS.replace("\n", ",").split(",")
        if context.strip()
    )
    + """
    , reliable, meaning kind, reliable w.edge, reliable rivals, rivals, phrase p2.word p1.word
    phrase n1.word n2.word, phrase head.word, phrase n1.cluster, phrase p1.cluster
    phrase n1.tag n2.tag n3.tag, phrase p1.dep n1.dep, phrase head.dep grand.pos
    phrase w.vp p1.tag n2.tag, phrase w.vp nextsize, phrase w.vp following.dep head.dep
    phrase lastverb.tag verb.tag toverb, phrase w.edge verb.word, phrase w.edge following.word
    phrase lastverb.word, phrase following.pos following.dep p1.tag, phrase w.shape p1.pos
    phrase prepartner.tag partner.dep, phrase reach, phrase head.pos following.pos following.dep
    """
)


@family("connectives")
def connective_features(view: View, candidates: list[Connective]) -> Features:
    facts = dict(zip(FIELDS, connective_table(candidates)[:, :-1], strict=True))
    facts |= word_facts(view, facts["conn"], facts["postconn"])
    facts["prepartner"] = facts["partner"] - 1
    facts["reach"] = bucket(np.array([c.runs[-1][0] - c.runs[0][0] for c in candidates]))
    # "As" is no connective inside "as a result", nor is "as a result" inside "as a result of".
    words = [candidate.words for candidate in candidates]
    longest: dict[int, tuple[int, int]] = {}
    for own, phrase in zip(words, facts["phrase"].tolist(), strict=True):
        for word in own:
            longest[word] = max(longest.get(word, (0, 0)), (len(own), phrase))
    rivals = ((longest[own[0]], len(own)) for own in words)
    facts["rivals"] = np.array([rival[1] if rival[0] > size else 0 for rival, size in rivals])
    return _TEMPLATES(view, facts)
