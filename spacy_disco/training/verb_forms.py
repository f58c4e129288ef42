"""The conjunct finder's list of verb forms, made from WordNet's sense counts and verb frames."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.tokens import Doc

from spacy_disco.features.nltk_readers import open_wordnet

_VERB, _NOUN = "2", "1"
# WordNet's sentence frames with a direct object.
_TRANSITIVE = frozenset({5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31})
_VERB_GRADES, _OBJECT_GRADES = (0.04, 0.25, 0.6, 0.9), (0.15, 0.4, 0.65, 0.85)


def build_verb_forms(archive: Path, treebank: Iterable[Doc]) -> dict[str, str]:
    """For each code that `verb_forms` describes, its words joined by spaces."""
    wordnet = open_wordnet(archive)
    verb, noun, other = (Counter[str]() for _ in range(3))
    transitive: dict[str, float] = defaultdict(float)
    for line in wordnet.raw("index.sense").splitlines():
        key, offset, _, tagged = line.split()
        lemma, kind = key.split("%")
        # Half a count for each sense, since most were never seen in the tagged texts.
        count = 2 * int(tagged) + 1
        if kind[0] != _VERB:
            (noun if kind[0] == _NOUN else other)[lemma] += count
        elif lemma.isalpha():
            frames = wordnet.synset_from_pos_and_offset("v", int(offset)).frame_ids()
            verb[lemma] += count
            transitive[lemma] += count * len(_TRANSITIVE.intersection(frames)) / len(frames)
    uses, with_object = Counter[str](), Counter[str]()
    for token in (token for doc in treebank for token in doc if token.pos_ == "VERB"):
        below = {child.dep_ for child in token.children}
        uses[token.lemma_] += 1
        with_object[token.lemma_] += (
            "obj" in below or "aux:pass" in below or (token.tag_ == "VBN" and "aux" not in below)
        )
    irregular = defaultdict(list)
    for form, *lemmas in map(str.split, wordnet.raw("verb.exc").splitlines()):
        irregular[lemmas[0]].append(form)

    codes: dict[str, str] = {}
    for lemma, count in verb.most_common():
        # WordNet's frames count as three uses, which settles the verbs that the treebank lacks.
        rate = (with_object[lemma] + 3 * transitive[lemma] / count) / (uses[lemma] + 3)
        objects = bisect_left(_OBJECT_GRADES, rate)
        for inflection, form in _inflect(lemma, irregular[lemma]):
            rivals = noun[lemma if inflection == "s" else form] + other[form]
            share = bisect_left(_VERB_GRADES, count / (count + rivals))
            codes.setdefault(form, f"{inflection}{share}{objects}")
    by_code = defaultdict(list)
    for form, code in sorted(codes.items()):
        by_code[code].append(form)
    return {code: " ".join(forms) for code, forms in sorted(by_code.items())}


def _inflect(lemma: str, irregular: list[str]) -> Iterator[tuple[str, str]]:
    hissing = lemma.endswith(("s", "x", "z", "ch", "sh", "o"))
    stem = lemma.removesuffix("e")
    regular = {
        "s": lemma + ("es" if hissing else "s"),
        "d": stem + "ed",
        "g": (lemma if lemma.endswith("ee") else stem) + "ing",
    }
    if lemma.endswith("y") and lemma[-2:-1] not in "aeiou":
        regular |= {"s": lemma[:-1] + "ies", "d": lemma[:-1] + "ied"}
    yield "b", lemma
    for form in irregular:
        inflection = "g" if form.endswith("ing") else "s" if form.endswith("s") else "d"
        regular.pop(inflection, None)
        yield inflection, form
    yield from regular.items()
