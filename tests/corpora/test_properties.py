"""Whatever is written comes back, and a damaged file gives a result or a named error."""

import pytest
from corpora import samples
from corpora.samples import summary
from hypothesis import given
from hypothesis import strategies as st

from spacy_disco import Relation
from spacy_disco.cli.outputs import Destination
from spacy_disco.corpora.files import InputError

WORDS = st.lists(st.sampled_from(["it", "café", "😀", "|", "<b>", "=1", ",", "so"]), min_size=6)
SENSES = st.sampled_from(["Comparison.Contrast", "Expansion.Conjunction", "Comparison.Concession"])


@st.composite
def annotated(draw):
    words = draw(WORDS)
    text = "".join(word + draw(st.sampled_from([" ", "\r\n", "  "])) for word in words)
    tokens = st.lists(st.integers(0, len(words) - 1), min_size=4, max_size=4, unique=True)
    return text, draw(st.lists(st.tuples(tokens, SENSES, st.booleans()), min_size=1, max_size=1))


@pytest.mark.parametrize("format", ["pdtb3", "conll-gold", "jsonl", "docbin"])
@given(annotated())
def test_round_trip(tmp_path_factory, blank, read, format, example):
    doc = blank(example[0])
    words = [token for token in doc if not token.is_space]
    doc._.relations = [
        Relation([words[a], words[b]], words[c], sense, connective=words[d] if overt else None)
        for (a, b, c, d), sense, overt in example[1]
    ]
    path = tmp_path_factory.mktemp("corpus") / ("out.jsonl" if format == "jsonl" else "out")
    Destination(path, format, with_text=True).write([doc])
    (back,) = read(path)
    assert (back.text, summary(back)) == (doc.text, summary(doc))


WRITERS = {
    "pdtb3": samples.write_pdtb3,
    "pdtb2": samples.write_pipes,
    "conll": lambda root: samples.write_conll(root) / "relations.json",
    "rels": lambda root: samples.write_rels(root / "a.rels"),
    "conllu": lambda root: samples.write_tokens(root / "a.conllu"),
}


@pytest.mark.parametrize("format", WRITERS)
@given(
    st.floats(0, 1), st.integers(0, 9), st.sampled_from([b"", b"|", b"\t", b"9", b"\n", b"\xff"])
)
def test_damage_gives_a_result_or_names_the_file(
    tmp_path_factory, read, format, position, length, insert
):
    path = WRITERS[format](tmp_path_factory.mktemp("damaged"))
    content = path.read_bytes()
    start = int(position * len(content))
    path.write_bytes(content[:start] + insert + content[start + length :])
    try:
        assert read(path, format)
    except InputError as error:
        assert path.name in str(error)
