from itertools import pairwise

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_disco.cli import long_texts

PARAGRAPHS = [
    "The ferry stayed in port because the wind rose. We bought tickets and waited.",
    "However, the night train was running. If it left on time, we would arrive by six.",
]
BLANK = spacy.blank("en")


@pytest.fixture(scope="module", autouse=True)
def small_parts():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(long_texts, "PART", 300)
        patch.setattr(long_texts, "CONTEXT", 400)
        yield


def test_parts_give_the_relations_of_the_whole(nlp):
    text = "\r\n\r\n".join(PARAGRAPHS * 6)
    parts = list(long_texts.split(text))
    assert len(parts) > 3
    assert all(text[: part.start].endswith("\n") for part in parts[1:])
    joined, whole = long_texts.parse_text(nlp, text), nlp(text)
    assert joined.text == text

    def explicit(doc):
        return [(r["connective"], r["arg2"]) for r in doc._.relations if r.type == "Explicit"]

    assert explicit(joined) == explicit(whole)
    assert len(joined._.conjoined_vps) == len(whole._.conjoined_vps) == 6
    assert [token._.brown_cluster for token in joined] == [t._.brown_cluster for t in whole]
    mentions = [(m.start, m.end) for chain in joined._.mention_chains for m in chain]
    assert len(set(mentions)) == len(mentions) > 0


@given(st.lists(st.sampled_from(["It is. ", "a b", "\n\n", "\r\n  ", " ", "> ", "x" * 70, "- é"])))
def test_any_text_comes_back_whole(pieces):
    text = "".join(pieces) * 30
    assert all(a.end == b.start for a, b in pairwise(long_texts.split(text)))
    assert long_texts.parse_text(BLANK, text).text == text
