import json
import pickle
from pathlib import Path

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from markup import check_invariants, summary
from spacy.tokens import Doc, DocBin, Token
from spacy.vocab import Vocab

from spacy_disco import Relation

TEXT = (
    "The owner closed the plant and moved abroad because it lost money. "
    "She was sorry, but she had no choice."
)


def everything(doc):
    return (
        summary(doc),
        [rel.score for rel in doc._.relations],
        [(vps.arg1.text, vps.arg2.text, vps.senses) for vps in doc._.conjoined_vps],
        [[mention.text for mention in chain] for chain in doc._.mention_chains],
        [token._.brown_cluster for token in doc],
    )


def through_docbin(doc):
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    return next(DocBin().from_bytes(data).get_docs(Vocab()))


@pytest.mark.parametrize(
    "operation",
    [
        lambda doc: Doc(Vocab()).from_bytes(doc.to_bytes()),
        through_docbin,
        lambda doc: pickle.loads(pickle.dumps(doc)),
        Doc.copy,
        lambda doc: doc[:].as_doc(copy_user_data=True),
        lambda doc: Doc.from_docs([doc]),
    ],
)
def test_comes_through(nlp, operation):
    doc = nlp(TEXT)
    assert all(everything(doc))
    assert everything(operation(doc)) == everything(doc)


def test_json(nlp):
    doc = nlp(TEXT)
    data = json.loads(json.dumps(doc.to_json(underscore=["relations"])))
    assert Doc(Vocab()).from_json(data)._.relations == doc._.relations


def test_joining_and_slicing(nlp):
    first, second = nlp("It rained, so we stayed in."), nlp(TEXT)
    joined = Doc.from_docs([first, second])
    assert summary(joined) == summary(first) + summary(second)
    slices = [sentence.as_doc(copy_user_data=True) for sentence in joined.sents]
    assert [r[2] for r in summary(slices[2])] == ["but"]
    assert summary(Doc.from_docs(slices)) == summary(joined)
    # The middle sentence's records must not land on the text that takes its place.
    assert [r[2] for r in summary(Doc.from_docs(slices[::2]))] == ["so", "but"]


def test_split(nlp):
    doc = nlp("We stayed in because it rained.")
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[1], ["stay", "ed"], heads=[doc[1], (doc[1], 0)])
    assert [token.text for token in doc._.relations[0].arg1] == ["We", "stay", "ed", "in"]


@given(start=st.integers(0, 20), length=st.integers(2, 4))
def test_any_merge_leaves_sound_relations(nlp, start, length):
    doc = nlp(TEXT)
    senses = [rel.sense for rel in doc._.relations]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[start : start + length])
    for rel in doc._.relations:
        assert len(rel.arg1) and len(rel.arg2) and not set(rel.arg1) & set(rel.arg2)
    assert length > 2 or [rel.sense for rel in doc._.relations] == senses
    assert everything(through_docbin(doc)) == everything(doc)


def test_assigning(nlp, english):
    doc = english("It rained. We stayed in. Nobody minded.")
    assert doc._.relations is None and doc[:2]._.relations is None
    later = Relation(doc[3:6], doc[7:9], "EntRel")
    earlier = Relation(doc[:2], [doc[3:4], doc[5:6]], "contingency.cause.result")
    doc._.relations = [later, earlier]
    assert doc._.relations == [earlier, later]
    assert (earlier.type, earlier.sense, earlier.arg2.text) == (
        "Implicit",
        "Contingency.Cause.Result",
        "We in",
    )
    assert (doc[:1]._.relations, doc[4:5]._.relations, doc[2:3]._.relations) == (
        [earlier],
        [later],
        [],
    )
    doc._.relations = [later.replace(sense="Comparison.Contrast")]
    assert summary(doc) == [
        ("Implicit", "Comparison.Contrast", None, "We stayed in", "Nobody minded")
    ]
    doc._.relations = []
    assert through_docbin(doc)._.relations == []
    doc._.relations = None
    assert doc._.relations is None


def test_a_bad_assignment_loses_nothing(nlp):
    doc = nlp(TEXT)
    before = doc._.relations
    for bad in (before[0], ["a string"], nlp("It rained, so we stayed in.")._.relations):
        with pytest.raises((TypeError, ValueError)):
            doc._.relations = bad
    with pytest.raises(ValueError, match="overlaps"):
        Relation(doc[:3], doc[2:5], "Comparison.Contrast")
    assert doc._.relations == before


def test_spacy_keys_token_extensions_as_storage_expects():
    doc = spacy.blank("en")("one two")
    Token.set_extension("probe", default=None)
    doc[1]._.probe = 1
    Token.remove_extension("probe")
    assert doc.user_data == {("._.", "probe", 4, None): 1}


def test_a_newer_format_is_refused(nlp):
    doc = nlp(TEXT).copy()
    key = ("._.", "disco:relations", 0, None)
    doc.user_data[key] = (99, *doc.user_data[key][1:])
    with pytest.raises(ValueError, match="format 99"):
        _ = doc._.relations


def test_a_doc_saved_in_format_1_opens():
    (doc,) = (
        DocBin().from_disk(Path(__file__).parents[1] / "saved/format-1.spacy").get_docs(Vocab())
    )
    check_invariants(doc)
    assert summary(doc)[0] == (
        "Explicit",
        "Expansion.Conjunction",
        "and",
        "The owner closed the plant",
        "moved abroad because it lost money",
    )
    assert all(everything(doc))
