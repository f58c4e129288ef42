import pytest

from spacy_disco import Relation


@pytest.fixture
def disco(nlp):
    return nlp.get_pipe("disco_sense")


def test_takes_every_form_of_pair(disco, english):
    doc = english("We stayed in because it rained.")
    arg1, because, arg2 = doc[:3], doc[3:4], doc[4:6]
    pairs = [
        (arg1, arg2),
        (arg1, doc[3:]),
        ([arg1], [arg2], because),
        (arg1, arg2, because, "explicit"),
    ]
    for rel in disco.classify(pairs):
        assert (rel.type, rel.sense) == ("Explicit", "Contingency.Cause.Reason")
        assert (rel.connective.text, rel.arg2.text) == ("because", "it rained")
        assert rel.score == rel.scores[rel.sense] > 0.8
    assert doc._.relations is None


def test_answers_in_order_across_docs(disco, english):
    a, b = english("It rained, so we left."), english("We left although it was early.")
    pairs = [(a[:2], a[4:6]), (b[:2], b[3:6]), (a[:2], a[4:6])]
    assert [rel.connective.text for rel in disco.classify(pairs)] == ["so", "although", "so"]
    assert disco.classify([]) == []


def test_only_an_untyped_pair_can_be_unrelated(disco, english):
    doc = english("Opening hours\n\nBananas are yellow.")
    pair = (doc[:2], doc[3:])
    untyped, implicit, entrel = disco.classify(
        [pair, (*pair, None, "Implicit"), (*pair, None, "EntRel")]
    )
    assert (untyped.type, untyped.sense) == ("NoRel", "NoRel")
    assert implicit.type == "Implicit" and "." in implicit.sense
    assert (entrel.type, entrel.sense) == ("EntRel", "EntRel")


def test_a_fronted_subordinator_is_not_the_link_to_the_sentence_before(disco, english):
    first, second = english("It was late. Because we were tired, we left.").sents
    assert disco.classify([(first, second)])[0].connective is None


def test_bad_pairs_are_named(disco, english):
    doc, other = english("It rained. We left."), english("Another text.")
    for pair, message in [
        ((doc[:2],), "classify takes"),
        (("It rained", "We left"), "Span"),
        ((doc[:0], doc[3:]), "empty"),
        ((doc[:2], other[:2]), "one Doc"),
        ((doc[:2], doc[3:], None, "Hidden"), "Unknown relation type"),
    ]:
        with pytest.raises((ValueError, TypeError), match=message):
            disco.classify([pair])
    unparsed = english.make_doc("It rained. We left.")
    with pytest.raises(ValueError, match="parser"):
        disco.classify([(unparsed[:2], unparsed[3:])])


def test_explains_by_the_connective(disco, nlp):
    evidence = disco.explain(nlp("We stayed in because it rained.")._.relations[0])
    assert "“because”" in evidence[0].text
    assert [e.weight for e in evidence] == sorted((e.weight for e in evidence), reverse=True)


def test_explains_by_brown_pairs_and_coreference(disco, english):
    first, second = english("The company lost money last year. It closed three plants.").sents
    texts = [
        evidence.text
        for sense in disco.labels
        for evidence in disco.explain(Relation(first, second, sense), n=500)
    ]
    assert "coreferent subjects “company” and “It”" in texts
    assert any(text.startswith("Brown cluster pair “") for text in texts)
