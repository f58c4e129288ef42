import pytest
from spacy.util import load_config

from spacy_disco.papers.pyatkin_webber.corpus import balanced, labelled_vps
from spacy_disco.papers.rutherford_xue.system import collect, implicit_pairs, task_rows

pytest.importorskip("matplotlib")

from spacy_disco.papers.__main__ import main


def test_implicit_relations_beside_a_connective_are_left_out(resources, toy_doc):
    (view,) = resources.views([toy_doc])
    labels = [min(own) for own in implicit_pairs(view).values()]
    assert labels == ["Comparison", "Contingency", "Expansion", "Temporal", "EntRel"]
    data = collect({"train": [view]})
    assert task_rows(data, "Expansion", "train")[1].tolist() == [0, 0, 1, 0]
    assert task_rows(data, "Expansion+EntRel", "train")[1].tolist() == [0, 0, 1, 0, 1]


def test_the_threshold_and_the_cap(resources, toy_doc):
    answers = [answer for _, answer in labelled_vps(resources.views([toy_doc])[0])]
    assert answers[0].explicit == ["Expansion.Conjunction"]
    assert answers[0].implicit == ["Temporal.Asynchronous.Precedence"]
    assert len(balanced(answers, 1, 5)) == 6
    # The cap spares pairs that have another sense too, unless the threshold took that away.
    assert list(balanced(answers, 1, 0)) == [0, 2, 3, 4, 5]
    assert len(balanced(answers, 2, 2)) == 2


def section(report, heading):
    """The cells of the table under a heading, by their row's name."""
    body = report.split(f"## {heading}")[1].split("\n## ")[0]
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in body.splitlines()]
    return {row[0]: row[1:] for row in rows if row}


def test_the_whole_run_without_gold_trees(configs, corpus, lexicons, tmp_path):
    first = load_config(configs / "rutherford-xue.cfg")
    first["paper"] |= {"cutoffs": [1], "class_weights": [1]}
    first["paper"]["features"] = dict(list(first["paper"]["features"].items())[:2])
    first["experiments"]["brown"] = {"Few": {"family": "clusters.pairs8", "keep": 20}}
    first.to_disk(tmp_path / "rutherford-xue.cfg")
    second = load_config(configs / "pyatkin-webber.cfg")
    second["paper"]["least_count"], second["experiments"]["paper_pairs"] = 2, 100
    del second["experiments"]["semantic"]["WordNet"]
    second["experiments"]["syntactic"] = {"2g words": {"ngrams.words2": "tfidf"}}
    second["experiments"]["eliminate"] = {"ngrams.words1": "tfidf"}
    second.to_disk(tmp_path / "pyatkin-webber.cfg")

    main(corpus, lexicons, tmp_path / "out", configs=tmp_path)

    report = (tmp_path / "out/rutherford-xue.md").read_text("utf-8")
    temporal = section(report, "Table 2")["Temporal"]
    assert temporal[:6] == ["8/32", "2/8", "100.0", "100.0", "100.0 [100.0, 100.0]", "40.0"]
    assert section(report, "Figure 2")["Temporal"] == ["8", "100.0", "100.0"]
    for image in ("cluster-pairs.png", "coreference-rates.png"):
        assert (tmp_path / "out" / image).read_bytes().startswith(b"\x89PNG")
    report = (tmp_path / "out/pyatkin-webber.md").read_text("utf-8")
    assert section(report, "Table 1")["Explicit + Implicit"][0] == "24"
    systems = section(report, "Section 6")
    assert float(systems["Majority"][1]) < float(systems["Two classifiers"][1]) == 100
    assert section(report, "Table 8")["parses/parses"][1] == "100.0"
