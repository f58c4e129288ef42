import pytest

from spacy_disco.inventories import (
    CONLL_LABELS,
    DISRPT_LABELS,
    PDTB2_SENSES,
    map_sense,
    shared_inventory,
    spell,
)
from spacy_disco.senses import ROLES


def test_sizes():
    assert (len(CONLL_LABELS), len(DISRPT_LABELS)) == (15, 17)
    assert len({map_sense(sense, "disrpt") for sense in ROLES} - {None}) == 13


def test_what_has_no_counterpart():
    assert [sense for sense in ROLES if not map_sense(sense, "conll")] == ["Hypophora"]
    assert [sense for sense in ROLES if not map_sense(sense, "disrpt")] == ["EntRel"]
    assert all(map_sense(sense, "pdtb3") for sense in PDTB2_SENSES)
    assert map_sense("Side effect", "conll") is None


def test_each_label_maps_to_itself():
    assert [map_sense(label, "conll") for label in CONLL_LABELS] == list(CONLL_LABELS)
    assert [map_sense(label, "disrpt") for label in DISRPT_LABELS] == list(DISRPT_LABELS)


@pytest.mark.parametrize(
    ("sense", "inventory", "expected"),
    [
        ("temporal.synchronous", "conll", "Temporal.Synchrony"),
        ("Expansion.List", "conll", "Expansion.Conjunction"),
        ("Contingency.Condition.Unreal past", "conll", "Contingency.Condition"),
        ("Expansion.Restatement.Equivalence", "pdtb3", "Expansion.Equivalence"),
        ("Contingency.Cause+Belief.Reason+Belief", "disrpt", "explanation"),
        ("expansion.exception.arg2-as-except", "disrpt", "contrast"),
    ],
)
def test_mappings(sense, inventory, expected):
    assert map_sense(sense, inventory) == expected


def test_spelling():
    assert spell(" contingency.Pragmatic_Cause") == "Contingency.Pragmatic cause"
    assert spell("Expansion.Level of detail") == "Expansion.Level-of-detail"


def test_where_two_inventories_meet():
    pdtb2, pdtb3 = ["Temporal.Synchrony"], ["Temporal.Synchronous"]
    assert shared_inventory(pdtb2, pdtb3) == "conll"
    assert shared_inventory(["causal", "frame"], pdtb3) == "disrpt"
    assert shared_inventory(pdtb2, pdtb2) is None
    assert shared_inventory(["Side effect"], pdtb3) is None
