"""Kinds of text that a corpus lacks."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markup import check_invariants, summary

TEXTS = {p.stem: p.read_text("utf-8") for p in (Path(__file__).parents[1] / "texts").glob("*.txt")}
# For each kind: a relation that is there, and words that are in no argument.
EXPECTED = {
    "capitals": (("BECAUSE", "THE ROAD IS CLOSED", "THE BRIDGE IS UNSAFE"), []),
    "citations": (("although", "Sleep improves", "the effect is small"), ["Discussion Sleep"]),
    "dialogue": (("after", "I felt better", "I stopped"), ["NURSE", "PATIENT"]),
    "email": (("because", "The boiler stopped on Friday", "a valve had rusted"), ["Subject"]),
    "languages": (("so", "Nobody translated", "half of the room"), ["Fuß", "avons", "завтра"]),
    "markdown": (("if", "Turn the cache off", "you are in a hurry"), ["#", "make", "fails The"]),
    "social": (("so", "Missed the bus", "I had to run"), ["🎉"]),
    "story": (("As a result", "The town protested", "the council met"), []),
    "table": (("because", "Sales rose in the south", "a new shop opened"), ["10.5", "120", "2.7"]),
    "transcript": (("because", "was cancelled", "there was a tree on the line"), []),
}


@pytest.mark.parametrize("kind", TEXTS)
def test_kind(nlp, kind):
    doc = nlp(TEXTS[kind])
    check_invariants(doc)
    (connective, arg1, arg2), absent = EXPECTED[kind]
    found = summary(doc)
    assert any(r[2] == connective and arg1 in r[3] and arg2 in r[4] for r in found), found
    assert not [word for word in absent for r in found if word in r[3] or word in r[4]]


PIECES = [
    *"and but so because if then however that is why to it we rained The 1990 not only".split(),
    *',.?;"()—😭é\ufeff\u00a0*|\n\t',
    *["Q:", "\n\n", "\r\n", "\n- ", "\n# ", "\n> ", "\n```\n", "we stayed in", "she ran home"],
]


@given(st.lists(st.sampled_from(PIECES), max_size=60).map(" ".join) | st.text(max_size=80))
def test_invariants_hold_on_any_text(nlp, text):
    doc = nlp(text)
    check_invariants(doc)
    disco = nlp.get_pipe("disco_sense")
    pairs = [(rel.arg1, rel.arg2) for rel in doc._.relations]
    assert len(disco.classify(pairs)) == len(pairs)


def test_one_endless_sentence(nlp):
    doc = nlp.make_doc(" and ".join(["we ran to the old shop in the rain"] * 500))
    for token in doc:
        token.is_sent_start = token.i == 0
    doc = nlp(doc)
    check_invariants(doc)
    assert 100 < len(doc._.relations) < 1500
