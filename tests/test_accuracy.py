"""Floors on GUM dev, just under the shipped models' scores. Raise them with the weights."""

import os

import pytest
import spacy

from spacy_disco.corpora.gum import read_gum
from spacy_disco.evaluation.report import evaluate

NAMES = ("connective_f", "parse_f", "parse_overlap_f", "explicit_acc", "implicit_acc")
FLOORS = {"fast": (88.0, 38.2, 44.3, 78.5, 47.0), "accurate": (89.8, 45.0, 51.3, 81.0, 55.5)}


@pytest.mark.parametrize("model", FLOORS)
def test_scores_have_not_fallen(data, model):
    if model == "accurate" and not os.environ.get("DISCO_DOWNLOADS"):
        pytest.skip("DISCO_DOWNLOADS does not allow the encoder to be downloaded")
    nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])
    nlp.add_pipe("disco_sense", config={"model": model})
    scores = evaluate(nlp, read_gum(data / "gum", "dev", spacy.blank("en")))
    floors = zip(NAMES, FLOORS[model], strict=True)
    assert {name: scores[name] for name, floor in floors if 100 * scores[name] < floor} == {}
    assert scores["score_error"] < 0.05
