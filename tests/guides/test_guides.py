"""Runs the examples of the docs, each page's in their order."""

import json
import re
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import spacy
from cli.running import run  # noqa: F401
from corpora import samples
from corpora.samples import save
from spacy.cli import app as spacy_app
from typer.testing import CliRunner

ROOT = Path(__file__).parents[2]
RAIN = "We stayed in because it rained."


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, flags=re.M | re.S)


def run_spacy(command):
    arguments = shlex.split(command.replace("configs/", f"{shlex.quote(ROOT.as_posix())}/configs/"))
    result = CliRunner().invoke(spacy_app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output


@pytest.fixture
def follow(run):  # noqa: F811
    """Runs a page beside the files that it speaks of. Returns its Python variables."""
    save(Path("reports/march.txt"), RAIN)
    save(Path("reviews.csv"), f"stars,body\n2,{RAIN}\n")
    save(Path("pairs.csv"), "arg1,arg2\nWe stayed in,because it rained\n")
    samples.write_rels(Path("test.rels"))
    samples.write_tokens(Path("test.conllu"))
    samples.write_conll(Path("conll16-dev"))
    for name in ("wsj_0001", "wsj_0201", "wsj_0202", "wsj_0301", "wsj_2101"):
        samples.write_pdtb3(Path("pdtb3"), name)

    def run_page(page):
        for line in "".join(blocks(page, "sh")).splitlines():
            if line.startswith("spacy-disco "):
                run(line.removeprefix("spacy-disco "))
            else:
                run_spacy(line.removeprefix("python -m spacy "))
        variables = {}
        exec("\n".join(blocks(page, "python")), variables)
        return variables

    return run_page


def test_command_line(follow, run):  # noqa: F811
    follow("command-line.md")
    assert "it rained" in Path("relations.csv").read_text()
    shown, real = json.loads(blocks("command-line.md", "json")[0]), run("parse", RAIN).stdout
    shown["relations"][0]["score"] = json.loads(real)["relations"][0]["score"]
    assert shown == json.loads(real)


def test_formats(follow):
    assert follow("formats.md")["doc"].user_data["id"] == "wsj_2101"
    assert "Conn=B-conn" in Path("predicted.conllu").read_text()


def test_viewer(follow):
    follow("viewer.md")
    for name in ("relations", "reports", "gold"):
        assert "ecause</span>" in Path(f"{name}.html").read_text("utf-8")


def test_recipes(follow):
    found = follow("recipes.md")
    pairs = found["pairs"].set_index("cause")
    assert pairs.loc["the river had flooded", "effect"] == "The bridge was closed"

    doc = found["nlp"]("\n\n".join([found["text"]] * 3))
    chunks = list(found["chunks"](doc, size=20))
    assert len(chunks) > 1
    assert "".join(chunk.text_with_ws for chunk in chunks) == doc.text
    for rel in (rel for rel in doc._.relations if rel.score >= 0.3):
        assert sum(rel in chunk._.relations for chunk in chunks) == 1


def test_own_corpus(follow, run):  # noqa: F811
    follow("own-corpus.md")
    assert json.loads(Path("scores.json").read_text())["connective_f"] > 0
    assert "Contingency.Cause.Reason" in spacy.load("my-pipeline").get_pipe("disco_sense").labels
    (wheel,) = Path("en_my_discourse-1.0.0/dist").glob("*.whl")
    assert any("/disco_sense/" in name for name in zipfile.ZipFile(wheel).namelist())

    save(Path("own.jsonl"), json.dumps(json.loads(blocks("own-corpus.md", "json")[0])))
    assert "Consequence,1.0,,It rained,We stayed in" in run("convert own.jsonl -f csv").stdout


def test_another_inventory_trains_as_it_is(run):  # noqa: F811
    labels = ["Temporal.Synchrony", "Side effect"]
    rows = [samples.BECAUSE | {8: labels[0]}, samples.PDTB3[2] | {8: labels[1]}]
    for name in "abc":
        samples.write_pdtb3(Path("mine"), name, rows)
    run("convert mine -o all.spacy")
    run_spacy("assemble configs/fast.cfg model --paths.train all.spacy --paths.dev all.spacy")
    found = json.loads(
        run("parse --model model --sense side-effect,synchrony", samples.TEXT).stdout
    )
    assert {relation["sense"] for relation in found["relations"]} == set(labels)


def test_dask_gives_what_one_process_gives(run):  # noqa: F811
    pytest.importorskip("distributed")
    texts = [RAIN, samples.TEXT, ""]
    for shard in "abc":
        records = ({"id": f"{shard}{n}", "text": text} for n, text in enumerate(texts))
        save(Path(f"shards/{shard}.jsonl"), "".join(json.dumps(r) + "\n" for r in records))
    save(Path("script.py"), blocks("dask.md", "python")[0])
    subprocess.run([sys.executable, "script.py"], check=True)
    parsed = "".join(path.read_text("utf-8") for path in sorted(Path("parsed").iterdir()))
    assert parsed == run("parse shards").stdout
