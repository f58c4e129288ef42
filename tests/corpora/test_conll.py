import io
import json
import shutil

import pytest
from corpora import samples
from corpora.samples import summary

from spacy_disco.corpora import conll
from spacy_disco.corpora.files import InputError
from spacy_disco.inventories import CONLL_LABELS


def output(docs):
    stream = io.StringIO()
    conll.write_output(docs, stream)
    return stream.getvalue()


def test_each_sense_gives_a_relation_and_an_inserted_connective_is_no_extent(tmp_path, read):
    (doc,) = read(samples.write_conll(tmp_path))
    assert summary(doc)[:2] == samples.PDTB3_RELATIONS[:2]
    assert [(r.sense, r.inserted) for r in doc._.relations[2:]] == [("Temporal.Synchrony", "so")]


def test_the_2015_names_without_raw_files(tmp_path, read):
    expected = summary(read(samples.write_conll(tmp_path))[0])
    shutil.rmtree(tmp_path / "raw")
    (tmp_path / "relations.json").rename(tmp_path / "pdtb-data.json")
    (tmp_path / "parses.json").rename(tmp_path / "pdtb-parses.json")
    assert summary(read(tmp_path)[0]) == expected


def test_output_counts_in_the_tasks_own_tokens(tmp_path, read):
    found = map(json.loads, output(read(samples.write_conll(tmp_path))).splitlines())
    gold = map(json.loads, (tmp_path / "relations.json").read_text().splitlines())
    for ours, theirs in zip(found, gold, strict=True):
        assert (ours["DocID"], ours["Sense"]) == (theirs["DocID"], theirs["Sense"][:1])
        for part in ("Arg1", "Arg2", "Connective"):
            assert ours[part]["TokenList"] == [token[2] for token in theirs[part]["TokenList"]]


def test_output_has_only_the_scorers_types_and_labels(tmp_path, read, caplog):
    labels = [
        ("AltLexC", "Expansion.Level-of-detail.Arg2-as-detail"),
        ("Hypophora", ""),
        ("NoRel", ""),
    ]
    rows = [samples.BECAUSE | {0: kind, 8: sense} for kind, sense in labels] + samples.PDTB3[1:]
    samples.write_pdtb3(tmp_path, rows=rows)
    records = [json.loads(line) for line in output(read(tmp_path)).splitlines()]
    assert [(r["Type"], *r["Sense"]) for r in records] == [
        ("AltLex", "Expansion.Restatement"),
        ("Implicit", "Contingency.Cause.Result"),
        ("Explicit", "Expansion.Conjunction"),
        ("EntRel", "EntRel"),
    ]
    assert all(r["Sense"][0] in CONLL_LABELS for r in records)
    assert "1 Hypophora" in caplog.text
    assert "2 second senses" in caplog.text


def test_another_systems_output_is_read_by_token_numbers(tmp_path, read):
    record = {"DocID": "wsj_0201", "Type": "Explicit", "Sense": ["Contingency.Cause.Reason"]}
    tokens = {"Arg1": [4, 5, 6], "Arg2": [1, 2], "Connective": [0]}
    record |= {part: {"TokenList": numbers} for part, numbers in tokens.items()}
    path = samples.save(tmp_path / "output.json", json.dumps(record))
    (doc,) = read(path, raw=samples.write_conll(tmp_path / "dev"))
    assert summary(doc) == samples.PDTB3_RELATIONS[:1]
    with pytest.raises(InputError, match=r"output.json:1: .*--raw"):
        read(path)


def test_a_gold_folder_comes_back_as_it_was(tmp_path, read):
    conll.write_gold(read(samples.write_conll(tmp_path / "in")), tmp_path / "out")
    before, after = (
        [json.loads(line) | {"ID": 0} for line in (tmp_path / name / "relations.json").open()]
        for name in ("in", "out")
    )
    assert after == before


def test_a_malformed_line_is_named(tmp_path, read):
    with open(samples.write_conll(tmp_path) / "relations.json", "a") as file:
        file.write('{"DocID": "wsj_0201"}\n')
    with pytest.raises(InputError, match=r"relations.json:3: 'Arg1' is missing"):
        read(tmp_path)
