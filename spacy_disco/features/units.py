"""Does a clause unit start at this word?"""

from __future__ import annotations

import numpy as np

from spacy_disco.features.base import Features, family
from spacy_disco.features.templates import Templates
from spacy_disco.features.view import View, bucket, tag_mask

_VERB = tag_mask("VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "MD")
_PAUSE = tag_mask(",", ":", "-LRB-", "-RRB-")


def word_facts(view: View, words: np.ndarray, ends: np.ndarray) -> dict[str, np.ndarray]:
    """The surroundings of the words from each of `words` to its end."""
    if "word_facts" not in view.cache:
        view.cache["word_facts"] = _clause_cues(view)
    previous_verb, next_verb, since_break, to_break = view.cache["word_facts"]
    heads, (opens, closes) = view.heads, view.phrases
    opened, following = opens[words], opens[ends]
    subject, aux, _, marker, complement, _ = view.dependents
    return {
        "w": words,
        "p1": words - 1,
        "p2": words - 2,
        "n1": ends,
        "n2": ends + 1,
        "n3": ends + 2,
        "head": heads[words],
        "grand": heads[heads[words]],
        "headsubject": subject[heads[words]],
        "child": complement[words],
        "opened": opened,
        "above": heads[opened],
        "subject": subject[opened],
        "aux": aux[opened],
        "marker": marker[opened],
        "following": following,
        "nextsubject": subject[following],
        "closed": closes[words - 1],
        "closed2": closes[words - 2],
        "verb": next_verb[ends - 1],
        "lastverb": previous_verb[words - 1],
        "size": bucket(view.edges[1, opened] + 1 - words),
        "nextsize": bucket(np.abs(view.edges[1, following] + 1 - ends)),
        "closedsize": bucket(np.abs(words - view.edges[0, closes[words - 1]])),
        "toverb": bucket(np.abs(next_verb[ends - 1] - words)),
        "since": bucket(since_break[words]),
        "until": bucket(to_break[ends - 1]),
        "always": np.zeros_like(words),
    }


def _clause_cues(view: View) -> tuple[np.ndarray, ...]:
    """The nearest verbs in the sentence, and the distance to punctuation, on either side."""
    tags, sentence = view.column["tag"], view.sentence
    numbers = np.arange(len(tags))
    is_verb = _VERB[tags]
    is_break = _PAUSE[tags] | (view.column["edge"] > 0)
    marks = np.array([is_verb, is_break])
    before = np.maximum.accumulate(np.where(marks, numbers, -1), axis=1)
    after = np.minimum.accumulate(np.where(marks, numbers, numbers[-1])[:, ::-1], axis=1)[:, ::-1]
    previous_verb = np.where(sentence[before[0]] == sentence, before[0], -1)
    next_verb = np.where(sentence[after[0]] == sentence, after[0], -1)
    return previous_verb, next_verb, numbers - before[1], after[1] - numbers


_TEMPLATES = Templates("""
    always, w.word, p1.word, n1.word, p2.word, w.tag w.dep, p1.tag p1.dep, n1.tag n1.dep
    p1.word w.word, w.word n1.word, p1.word w.tag, p1.tag w.word, w.word n1.tag, w.tag n1.word
    p1.tag w.tag n1.tag, p2.tag p1.tag w.tag, w.tag n1.tag n2.tag, p2.word p1.word w.pos
    w.word n1.tag n2.tag, p1.cluster w.tag, w.cluster p1.pos, w.class n1.class, p1.class w.class
    w.word w.dep w.side, w.dep p1.dep, w.dep n1.dep w.tag, w.word head.tag head.dep
    w.word head.word, w.shape p1.tag w.pos, p1.dep p1.side w.dep w.side
    opened.dep opened.tag, opened.dep opened.tag w.word, opened.dep opened.tag p1.tag
    opened.dep size, opened.dep opened.side, opened.dep above.tag above.dep, opened.dep above.word
    opened.dep above.cluster w.tag, opened.dep opened.word, opened.dep subject.pos aux.tag w.pos
    opened.dep opened.pos closed.dep closed.pos, opened.dep p1.word above.pos
    closed.dep closed.tag w.pos, closed.dep closed.side closedsize, closed.dep closed.word
    p1.word closed2.dep closed2.tag, p1.word closed2.dep closed2.pos opened.dep
    p1.word closed2.word, p1.word closed2.dep closed2.side
    w.word following.dep following.tag, w.word following.dep following.pos nextsubject.pos
    w.tag following.dep following.pos nextsize, w.tag following.dep following.pos p1.tag
    w.vp w.tag, w.vp n1.tag n2.tag, w.vp p1.tag, w.vp nextsize, n1.vp w.tag
    w.word toverb verb.tag, w.tag verb.dep toverb, p1.tag lastverb.dep verb.dep
    w.tag lastverb.word, p1.tag verb.word toverb, p1.tag lastverb.tag verb.tag w.pos
    since w.pos, until w.pos p1.tag, since until opened.dep, p1.edge p1.tag w.tag
    p2.edge p2.word p1.word, n1.edge w.tag, n2.edge w.tag
""")


@family("units")
def unit_features(view: View, words: np.ndarray) -> Features:
    return _TEMPLATES(view, word_facts(view, words, words + 1))
