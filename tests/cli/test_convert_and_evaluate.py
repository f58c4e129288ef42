import json
from pathlib import Path

import pytest
from corpora import samples
from spacy.tokens import DocBin


def scores(run, arguments):
    run(f"evaluate {arguments} -o scores.json")
    return json.loads(Path("scores.json").read_text())


def test_a_split_becomes_a_parsed_docbin(run, english):
    for name in ("wsj_0201", "wsj_2101"):
        samples.write_pdtb3(Path("pdtb"), name)
    run("convert pdtb --split ji-test -o corpus/test.spacy")
    (doc,) = DocBin().from_disk("corpus/test.spacy").get_docs(english.vocab)
    assert doc.user_data["id"] == "wsj_2101"
    assert doc.has_annotation("DEP")
    assert samples.summary(doc) == samples.PDTB3_RELATIONS


def test_senses_are_mapped_and_entrel_folded(run):
    samples.write_pipes(Path("pipes"))
    record = json.loads(run("convert pipes --inventory pdtb3 --fold-entrel").stdout)
    assert [(r["type"], r["sense"]) for r in record["relations"][1:]] == [
        ("Implicit", "Contingency.Cause+Belief.Reason+Belief"),
        ("Implicit", "Temporal.Synchronous"),
        ("Implicit", "Expansion"),
    ]


def test_a_malformed_corpus_writes_nothing(run):
    samples.write_pdtb3(Path("pdtb"))
    samples.write_pdtb3(Path("pdtb"), "wsj_0202", [samples.BECAUSE | {14: "x"}])
    assert "wsj_0202:1: " in run("convert pdtb -o out.jsonl", status=2).stderr
    assert not Path("out.jsonl").exists()


def test_a_corpus_agrees_with_itself_in_another_format(run):
    samples.write_pdtb3(Path("pdtb"))
    run("convert pdtb -o same.jsonl")
    assert scores(run, "pdtb --predicted same.jsonl")["parse_f"] == 1


@pytest.mark.parametrize(
    ("write", "format"), [(samples.write_pdtb3, "jsonl"), (samples.write_conll, "conll")]
)
def test_a_model_and_its_saved_output_score_alike(run, write, format):
    write(Path("gold"))
    run(f"parse gold -f {format} -o output.json")
    saved, direct = scores(run, "gold --predicted output.json"), scores(run, "gold")
    assert saved["connective_f"] == direct["connective_f"] > 0


def test_pdtb2_and_pdtb3_senses_meet_in_the_conll_labels(run):
    for name, sense in (("two", "Temporal.Synchrony"), ("three", "Temporal.Synchronous")):
        samples.write_pdtb3(Path(name), rows=[samples.BECAUSE | {8: sense}])
    assert scores(run, "two --predicted three")["parse_f"] == 1


def test_disrpt_accuracy(run):
    samples.write_rels(Path("gold.rels"))
    samples.write_rels(Path("half.rels"), [samples.RELS[0], [*samples.RELS[1][:-1], "mode"]])
    samples.write_rels(Path("swapped.rels"), samples.RELS[::-1])
    assert scores(run, "gold.rels --predicted half.rels")["accuracy"] == 0.5
    assert "swapped.rels:2" in run("evaluate gold.rels -p swapped.rels", status=2).stderr


@pytest.mark.parametrize("suffix", ["conllu", "tok"])
def test_disrpt_connectives(run, suffix):
    gold = samples.write_tokens(Path(f"gold.{suffix}")).read_text()
    samples.save(Path(f"half.{suffix}"), gold.replace("Conn=B-conn", "Conn=O", 1))
    half = scores(run, f"gold.{suffix} -p half.{suffix}")
    assert (half["connective_p"], half["connective_r"]) == (1, 0.5)

    run(f"parse half.{suffix} -o found.{suffix}")
    found = Path(f"found.{suffix}").read_text()
    assert found.splitlines()[1].endswith("Conn=B-conn")
    assert found.replace("B-conn", "O") == gold.replace("B-conn", "O")
    assert scores(run, f"gold.{suffix} -p found.{suffix}") == scores(run, f"gold.{suffix}")
