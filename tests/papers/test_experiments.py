import pytest
from corpora.samples import write_pdtb3
from spacy.util import load_config

from spacy_disco.corpora import DOC_ID
from spacy_disco.papers.pyatkin_webber.corpus import balanced, labelled_vps
from spacy_disco.papers.rutherford_xue.system import collect, implicit_pairs, task_rows

pytest.importorskip("matplotlib")

from spacy_disco.papers import report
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


def section(page, heading):
    """The cells of the table under a heading, by their row's name."""
    body = page.split(f"## {heading}")[1].split("\n## ")[0]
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

    page = (tmp_path / "out/rutherford-xue.md").read_text("utf-8")
    temporal = section(page, "Table 2")["Temporal"]
    assert temporal[:6] == ["8/32", "2/8", "100.0", "100.0", "100.0 [100.0, 100.0]", "40.0"]
    assert section(page, "Figure 2")["Temporal"] == ["8", "100.0", "100.0"]
    for image in ("cluster-pairs.png", "coreference-rates.png"):
        assert (tmp_path / "out" / image).read_bytes().startswith(b"\x89PNG")
    page = (tmp_path / "out/pyatkin-webber.md").read_text("utf-8")
    assert section(page, "Table 1")["Explicit + Implicit"][0] == "24"
    systems = section(page, "Section 6")
    assert float(systems["Majority"][1]) < float(systems["Two classifiers"][1]) == 100
    assert section(page, "Table 8")["parses/parses"][1] == "100.0"


def test_a_pdtb_is_read_by_the_papers_sections(configs, lexicons, tmp_path, monkeypatch):
    for section_number in (0, 1, 2, 10, 20, 21, 22, 24):
        write_pdtb3(tmp_path / "pdtb", f"wsj_{section_number:02}01")
    seen = {}

    def first_paper(config, splits, folder):
        seen.update({s: [v.text.doc.user_data[DOC_ID][4:6] for v in splits[s]] for s in splits})
        return []

    def second_paper(config, parsed, gold_trees):
        seen["pooled"] = len(parsed), gold_trees
        return []

    monkeypatch.setattr(report, "rutherford_xue", first_paper)
    monkeypatch.setattr(report, "pyatkin_webber", second_paper)
    main(tmp_path, lexicons, tmp_path / "out", tmp_path, str(tmp_path / "pdtb"), configs)
    assert seen == {
        "train": ["02", "10", "20"],
        "dev": ["00", "01"],
        "test": ["21", "22"],
        "rest": ["24"],
        "pooled": (8, None),
    }
