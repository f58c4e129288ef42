import pytest
from markup import gold_doc

from spacy_disco.evaluation.report import evaluate, format_report
from spacy_disco.evaluation.scorer import score_docs

GOLD = "[We all stayed in the house]arg1 [because]conn [it rained]arg2."
REASON = "Contingency.Cause.Reason"
NAMES = ("connective", "arguments", "parse", "parse_overlap", "parse_strict")


@pytest.mark.parametrize(
    ("found", "sense", "expected"),
    [
        (GOLD, REASON, [1, 1, 1, 1, 1]),
        (GOLD, "Contingency.Cause.Result", [1, 1, 1, 1, 0]),
        (GOLD, "Comparison.Contrast", [1, 1, 0, 0, 0]),
        ("[We all stayed in the house]arg1 [because it rained.]arg2", REASON, [0, 1, 1, 1, 0]),
        (
            "We [all stayed in the house]arg1 [because]conn [it rained]arg2.",
            REASON,
            [1, 0, 0, 1, 0],
        ),
        (
            "[We all stayed in the house]arg2 [because]conn [it rained]arg1.",
            REASON,
            [1, 0, 0, 0, 0],
        ),
    ],
)
def test_measures(english, found, sense, expected):
    gold, predicted = gold_doc(english, GOLD, REASON), gold_doc(english, found, sense, score=0.8)
    scores = score_docs([gold], [predicted])
    assert [scores[f"{name}_f"] for name in NAMES] == pytest.approx(expected)
    assert scores["score_error"] == pytest.approx(abs(0.8 - expected[3]))


def test_nothing_to_score_is_none():
    assert score_docs([], [])["parse_f"] is None


def test_report(nlp, english):
    scores = evaluate(nlp, [gold_doc(english, GOLD, REASON)])
    assert (scores["explicit_acc"], scores["implicit_acc"]) == (1, None)
    assert "| Contingency.Cause | 100.0 | 100.0 | 100.0 |    1 |" in format_report(scores)
