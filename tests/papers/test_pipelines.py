import shutil

import pytest
import spacy
from spacy.cli.assemble import assemble_cli
from spacy.util import load_config
from typer import Context
from typer.core import TyperCommand

from spacy_disco.papers.trainer import PaperTrainer

PRECEDENCE = "Temporal.Asynchronous.Precedence"
SMALL = {
    "rutherford-xue": {"cutoffs": [1], "class_weights": [1]},
    "pyatkin-webber": {"least_count": 2},
}


@pytest.fixture(scope="module")
def train(configs, corpus, lexicons, english, tmp_path_factory):
    """A component with a paper's model, which has been saved and loaded."""

    def component(name, lexicons=lexicons, **settings):
        config = load_config(configs / f"{name}.cfg")
        paths = {split: str(corpus / f"{split}.spacy") for split in ("train", "dev")}
        paths = config["paths"] | paths | {"lexicons": str(lexicons)}
        model = PaperTrainer(paths, config["paper"] | SMALL[name] | settings)(english)
        model.to_archive().write(folder := tmp_path_factory.mktemp("model"))
        return spacy.blank("en").add_pipe("disco_sense", config={"model": str(folder)})

    return component


def implicit_senses(disco, doc):
    gold = [r for r in doc._.relations if r.type == "Implicit"][:4]
    found = disco.classify([(r.arg1, r.arg2, None, "Implicit") for r in gold])
    return [r.sense for r in found], [r.sense_at(1) for r in gold], found


@pytest.mark.parametrize("classifier", ["naive_bayes", "maxent", "svm", "winnow"])
def test_rutherford_xue_learns_the_top_senses(train, toy_doc, classifier):
    found, wanted, _ = implicit_senses(train("rutherford-xue", classifier=classifier), toy_doc)
    assert found == wanted


def test_a_model_keeps_its_lexicons_and_explains_itself(
    train, toy_doc, english, lexicons, tmp_path
):
    copy = shutil.copytree(lexicons, tmp_path / "lexicons")
    tasks = ["Comparison", "Contingency", "Expansion+EntRel", "Temporal"]
    disco = train("rutherford-xue", copy, tasks=tasks)
    shutil.rmtree(copy)
    found, wanted, relations = implicit_senses(disco, toy_doc)
    assert found == wanted
    assert any("Brown cluster pair" in e.text for e in disco.explain(relations[0], 200))

    (explicit,) = disco(english("We stayed in because it rained."))._.relations
    assert explicit.sense == "Contingency.Cause.Reason"
    assert "because" in disco.explain(explicit)[0].text


@pytest.mark.parametrize("strategy", ["two_classifiers", "one_vs_rest"])
def test_pyatkin_webber_gives_one_sense_or_two(train, english, strategy):
    disco = train("pyatkin-webber", strategy=strategy)
    doc = disco(english("She opened the door and walked in.\n\nHe likes tea and loves cake."))
    assert [set(pair.senses) for pair in doc._.conjoined_vps] == [
        {"Expansion.Conjunction", PRECEDENCE},
        {"Expansion.Conjunction"},
    ]


def test_spacy_assemble_gives_a_pipeline(configs, corpus, lexicons, tmp_path):
    context = Context(TyperCommand("assemble"))
    context.args = [f"--paths.train={corpus / 'train.spacy'}", f"--paths.lexicons={lexicons}"]
    context.args.append("--paper.least_count=2")
    assemble_cli(context, configs / "pyatkin-webber.cfg", tmp_path, None, False)
    (pair,) = spacy.load(tmp_path)("They tried hard but lost the game.")._.conjoined_vps
    assert pair.senses == ["Comparison.Contrast"]


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("rutherford-xue", {"tasks": ["Cause"]}, "no task 'Cause'"),
        ("rutherford-xue", {"cutoffs": [999]}, "Lower paper.cutoffs"),
        ("pyatkin-webber", {"strategy": "vote"}, "no strategy 'vote'"),
        ("pyatkin-webber", {"least_count": 999}, "Lower least_count"),
    ],
)
def test_bad_settings(train, name, settings, message):
    with pytest.raises(ValueError, match=message):
        train(name, **settings)
