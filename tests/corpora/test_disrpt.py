import io

import pytest
from corpora.samples import RELS, summary, write_rels, write_tokens

from spacy_disco.corpora import disrpt_rels, disrpt_tokens
from spacy_disco.corpora.files import InputError

TEXT = "Because it rained, we didn't go. The street was wet, but warm."


def written(write, docs):
    stream = io.StringIO()
    write(docs, stream)
    return stream.getvalue()


def test_rels_alone_give_running_text_and_direction(tmp_path, read):
    (doc,) = read(write_rels(tmp_path / "a.rels"))
    assert doc.text == TEXT
    assert [row[3:] for row in summary(doc)] == [
        ("we didn't go", "Because it rained"),
        ("we didn't go", "The street but warm"),
    ]


@pytest.mark.parametrize("suffix", [".conllu", ".tok"])
def test_connectives_come_from_the_file_beside(tmp_path, read, suffix):
    write_tokens(tmp_path / f"a{suffix}")
    (doc,) = read(write_rels(tmp_path / "a.rels"))
    reason = ("Explicit", "Contingency.Cause.Reason", "Because", "we didn't go", "it rained")
    assert summary(doc)[0] == reason


def test_rels_come_back_as_they_were(tmp_path, read):
    write_tokens(tmp_path / "a.conllu")
    path = write_rels(tmp_path / "a.rels")
    assert written(disrpt_rels.write, read(path)) == path.read_text()


def test_a_corpus_of_another_framework_gives_the_2025_labels(tmp_path, read):
    path = write_rels(tmp_path / "a.rels", [[*RELS[0][:-3], "none", "context-background", "Frame"]])
    assert [row[:2] for row in summary(read(path)[0])] == [("Implicit", "frame")]


@pytest.mark.parametrize("suffix", ["conllu", "tok"])
def test_tokens_come_back_unchanged(tmp_path, read, suffix):
    path = write_tokens(tmp_path / f"a.{suffix}")
    (doc,) = read(path)
    assert doc.text == TEXT
    assert [span.text for span in doc.spans["gold_connectives"]] == ["Because", "but"]
    assert doc._.relations is None
    assert written(getattr(disrpt_tokens, f"write_{suffix}"), [doc]) == path.read_text()


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (RELS[0][:-1], "expected 15 columns"),
        (["walk", "1..3", *RELS[0][2:]], "token ranges"),
        (["walk", "1-2", *RELS[0][2:]], "counts 2 tokens"),
        ([*RELS[0][:11], "<", *RELS[0][12:]], "'dir'"),
    ],
)
def test_a_malformed_row_is_named(tmp_path, read, row, cause):
    with pytest.raises(InputError, match=f"a.rels:3: .*{cause}"):
        read(write_rels(tmp_path / "a.rels", [RELS[1], row]))


def test_a_malformed_token_is_named(tmp_path, read):
    path = write_tokens(tmp_path / "a.tok")
    path.write_text(path.read_text().replace("2\tit\t", "2 it "))
    with pytest.raises(InputError, match=r"a.tok:3: expected"):
        read(path)


def test_the_three_files_of_a_real_corpus_agree(data, read):
    stem = data / "disrpt/eng.pdtb.tedm/eng.pdtb.tedm_dev"
    rels, conllu, tok = (read(f"{stem}.{suffix}") for suffix in ("rels", "conllu", "tok"))
    assert sum(len(doc._.relations) for doc in rels) == 182
    for docs in (conllu, tok):
        assert sum(len(doc.spans["gold_connectives"]) for doc in docs) == 110
