import csv
import io
import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from corpora.samples import save
from spacy.tokens import DocBin

from spacy_disco.cli import pipelines
from spacy_disco.corpora import files

RAIN = "We stayed in because it rained."
SUN = "Although the sun was out, the lake was cold."


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def table(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_standard_input_gives_json_lines(run):
    (record,) = lines(run("parse", RAIN).stdout)
    (relation,) = record.pop("relations")
    assert record == {"id": "stdin"}
    assert 0 < relation.pop("score") <= 1
    assert relation == {
        "type": "Explicit",
        "sense": "Contingency.Cause.Reason",
        "connective": {"text": "because", "spans": [[13, 20]]},
        "arg1": {"text": "We stayed in", "spans": [[0, 12]]},
        "arg2": {"text": "it rained", "spans": [[21, 30]]},
    }


def test_offsets_count_the_files_own_characters(run):
    text = f"Café 😀\r\n\r\n{RAIN}\r\n"
    save(Path("a.txt"), text, "utf-8-sig")
    (relation,) = [r for r in lines(run("parse a.txt").stdout)[0]["relations"] if r["connective"]]
    assert text[slice(*relation["arg2"]["spans"][0])] == "it rained"


def test_a_bad_document_is_named_and_the_rest_go_on(run):
    save(Path("in/a.txt"), RAIN)
    save(Path("in/b.txt"), "Café", "cp1252")
    save(Path("in/deep/c.jsonl"), '{"id": 7, "text": "\\ud83d"}\n{\n{"id": 8, "text": ""}\n')
    save(Path("in/d.pdf"), "%PDF")
    result = run("parse in absent.txt", status=1)
    assert [record["id"] for record in lines(result.stdout)] == ["in/a.txt", 8]
    for named in ("in/b.txt", "c.jsonl:2", "error: 7: ", "d.pdf", "absent.txt"):
        assert named in result.stderr


def test_other_columns_are_carried_and_formulas_stay_text(run):
    save(Path("r.csv"), f"id,body,score,note\n=1+1,{RAIN},-5,=SUM(A1)\n")
    (record,) = lines(run("parse r.csv --text-column body").stdout)
    assert (record["id"], record["score"], record["note"]) == ("=1+1", "-5", "=SUM(A1)")
    (row,) = table(run("parse r.csv --text-column body -f csv").stdout)
    assert (row["id"], row["input_score"], row["note"]) == ("'=1+1", "-5", "'=SUM(A1)")
    assert (row["arg2"], row["arg2_role"], row["arg2_spans"]) == ("it rained", "cause", "21..30")


def test_the_summary_has_every_document(run):
    records = [{"id": 1, "text": RAIN}, {"id": 2, "text": "Hello.", "year": 1999}]
    save(Path("a.jsonl"), "\n".join(map(json.dumps, records)))
    run("parse a.jsonl -o out.jsonl --summary summary.csv")
    rain, hello = table(Path("summary.csv").read_text())
    assert (rain["words"], rain["Contingency.Cause"]) == ("6", "1")
    assert rain["Contingency.Cause_per_1000_words"] == "166.67"
    assert (hello["relations"], hello["Contingency.Cause"], hello["year"]) == ("0", "0", "1999")
    assert table(run("parse a.jsonl -f summary").stdout) == [rain, hello]


@pytest.mark.parametrize(
    ("options", "connectives"),
    [
        ("--type explicit", ["because", "Although"]),
        ("--type explicit --sense cause", ["because"]),
        ("--type explicit --sense Temporal,Comparison", ["Although"]),
        ("--min-score 1", []),
    ],
)
def test_filters(run, options, connectives):
    rows = table(run(f"parse -f csv {options}", f"{RAIN} {SUN}").stdout)
    assert [row["connective"] for row in rows] == connectives


def test_a_misspelt_filter_is_refused(run):
    assert "Contingency.Cause" in run("parse --sense Cuase", RAIN, status=2).stderr


def test_docbin_and_html(run, english):
    save(Path("a.txt"), f"{RAIN} <script>alert(1)</script>")
    run("parse a.txt -o a.spacy")
    (doc,) = DocBin().from_disk("a.spacy").get_docs(english.vocab)
    assert doc.user_data["id"] == "a.txt"
    assert any(r.connective and r.connective.text == "because" for r in doc._.relations)
    page = run("parse a.txt -f html").stdout
    assert "<script>alert" not in page
    assert '"evidence": [[' in page


@pytest.mark.parametrize("format", ["pdtb3", "conll-gold", "docbin", "rels"])
def test_corpus_formats_are_read_back(run, format):
    save(Path("a.txt"), RAIN)
    run(f"parse a.txt -f {format} -o out")
    (row,) = table(run(f"convert out --input-format {format.removesuffix('-gold')} -f csv").stdout)
    assert (row["sense"], row["arg1"]) == ("Contingency.Cause.Reason", "We stayed in")


def test_no_input_and_no_earlier_output_is_destroyed(run):
    save(Path("in/a.txt"), RAIN)
    save(Path("out.csv"), "earlier")
    run("parse in/a.txt -o in/a.txt", status=2)
    run("parse in -o in/a.txt", status=2)
    run("parse in -o in -f pdtb3", status=2)
    run("parse absent.txt -o out.csv", status=2)
    assert (Path("in/a.txt").read_text(), Path("out.csv").read_text()) == (RAIN, "earlier")
    assert sorted(map(str, Path().rglob("*"))) == ["in", "in/a.txt", "out.csv"]


def test_a_table_written_into_the_input_folder_can_be_written_again(run):
    save(Path("in/a.txt"), RAIN)
    for _ in range(2):
        run("parse in -o in/out.csv")
    assert len(table(Path("in/out.csv").read_text())) == 1


def test_a_terminated_run_leaves_the_earlier_output(tmp_path):
    out = save(tmp_path / "out.jsonl", "earlier")
    command = [sys.executable, "-m", "spacy_disco", "parse", "-o", out]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
        while process.poll() is None and not list(tmp_path.glob(".*/*")):
            time.sleep(0.05)
        process.terminate()
        assert process.wait() in (128 + signal.SIGTERM, 1)
    assert (list(tmp_path.iterdir()), out.read_text()) == ([out], "earlier")


def test_two_processes_give_the_same_output(run, monkeypatch):
    monkeypatch.setattr("spacy_disco.cli.batches.BATCH_DOCUMENTS", 2)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    texts = [RAIN, SUN, "\ud83d", f"{SUN} {RAIN}"] * 6
    save(Path("a.jsonl"), "\n".join(json.dumps({"text": text}) for text in texts))
    one, two = (run(f"parse a.jsonl --n-process {n}", status=1) for n in (1, 2))
    assert len(lines(one.stdout)) == 18
    assert (two.stdout, two.stderr) == (one.stdout, one.stderr)


def test_a_document_over_the_limit_is_refused(run):
    save(Path("big.txt"), "word " * (files.MAX_CHARACTERS // 5 + 1))
    assert "big.txt: over the limit of 20,000,000" in run("parse big.txt", status=2).stderr


def test_a_pipeline_that_has_seen_many_words_is_renewed(monkeypatch):
    monkeypatch.setattr(pipelines, "MOST_WORDS_KEPT", 50)
    loaded = pipelines.Loaded(pipelines.Recipe())
    first = loaded.fresh()
    assert loaded.fresh() is first
    first.make_doc(" ".join(f"word{n}" for n in range(60)))
    assert loaded.fresh() is not first


def test_a_missing_pipeline_says_how_to_get_one(run):
    assert "spacy download" in run("parse --pipeline en_absent", RAIN, status=2).stderr
