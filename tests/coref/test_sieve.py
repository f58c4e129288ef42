import re

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_disco.coref.sieve import resolve, resolve_by_string
from spacy_disco.parsing.text import Text

# Each mention is in brackets, with the number of its chain. No other words corefer.
TEXTS = [
    "[The plant]1 kept losing money. [Its]1 owner closed [it]1.",
    "[Maria Lopez]1 joined in May. [Lopez]1 now runs the office.",
    "[Maria Lopez]1 joined in May. Everyone likes [Maria]1.",
    "[The World Health Organization]1 met. [The WHO]1 issued a warning.",
    "Maria Lopez joined in May. Carlos Lopez left.",
    "Mr. Reed came early. Mrs. Reed stayed at home.",
    "We bought [a red kettle]1. [The kettle]1 leaks.",
    "We bought a red kettle. The blue kettle leaks.",
    "A dog barked. A dog howled.",
    "The king of Spain arrived. The king of Norway left.",
    "[The boy]1 met [the woman]2. [She]2 gave [him]1 a coin.",
    "[The farmers]1 sold [a tractor]2. [They]1 never liked [it]2.",
    "[The doctor]1 hurt [herself]1.",
    "The doctor thanked her.",
    "Ann likes [the park]1. Tom hates [it]1.",
    "The road flooded. It is hard to say why.",
    "[The company]1 grew, and [they]1 hired more staff.",
    "[I]1 told [you]2 that [my]1 car was [your]2 problem.",
    "[I]1 asked for directions. “[I]2 am lost too,” [the woman]2 told [me]1.",
    "Nothing here repeats.",
    "",
]


@pytest.fixture(scope="module")
def resolver():
    return spacy.blank("en").add_pipe("disco_coref")


def marked(doc):
    marks = [
        mark
        for number, chain in enumerate(doc._.mention_chains, 1)
        for mention in chain
        for mark in ((mention.start_char, "["), (mention.end_char, f"]{number}"))
    ]
    text = doc.text
    for position, sign in sorted(marks, reverse=True):
        text = text[:position] + sign + text[position:]
    return text


@pytest.mark.parametrize("text", TEXTS)
def test_texts(english, resolver, text):
    assert marked(resolver(english(re.sub(r"\[|\]\d", "", text)))) == text


def test_the_baseline_matches_strings_only(english):
    text = Text(english("The plant lost money. The plant closed. It was sold."))
    assert resolve_by_string(text) == [[(0, 2, 1), (5, 7, 6)]]


def test_chains_need_no_entities_or_lemmas_and_come_through_a_docbin(english, resolver):
    doc = english("Ann Reed called. She was late.", disable=["ner", "lemmatizer"])
    saved = DocBin(docs=[resolver(doc)], store_user_data=True).to_bytes()
    (doc,) = DocBin().from_bytes(saved).get_docs(english.vocab)
    assert marked(doc) == "[Ann Reed]1 called. [She]1 was late."


def test_one_deep_sentence(english):
    size = 2000
    doc = Doc(
        english.vocab,
        ["she", "sang", "and"] * size,
        tags=["PRP", "VBD", "CC"] * size,
        deps=["nsubj", "ROOT", "cc"] + ["nsubj", "conj", "cc"] * (size - 1),
        heads=[head for i in range(1, 3 * size, 3) for head in (i, max(1, i - 3), i)],
    )
    assert resolve(Text(doc)) == [[(i, i + 1, i) for i in range(0, 3 * size, 3)]]
