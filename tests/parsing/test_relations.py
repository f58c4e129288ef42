import pytest
from markup import check_invariants, summary, unmark

CASES = {
    "[Because]conn [it rained]arg2, [we stayed in]arg1.": "Explicit Contingency.Cause.Reason",
    "[The shop was shut]arg1, [so]conn [we went home]arg2.": "Explicit Contingency.Cause.Result",
    "[If]conn [you heat it]arg2, [then]conn [it melts]arg1.": "Explicit Contingency.Condition",
    "[Either]conn [we act now]arg1 [or]conn [we lose it]arg2.": "Explicit Expansion.Disjunction",
    "[The dam broke]arg1. [As a result]conn, [we fled]arg2.": "Explicit Contingency.Cause.Result",
    "[She is rich]arg1. [Her brother]arg2, [however]conn, [is poor]arg2.": "Explicit Comparison",
    "[We left]arg1 [after]conn [the film ended]arg2.": "Explicit Temporal.Asynchronous.Succession",
    "[The dam broke]arg1. [That is why]conn [we fled]arg2.": "AltLex Contingency.Cause.Result",
    "[She went to town]arg1 [to buy some bread]arg2.": "Implicit Contingency.Purpose.Arg2-as-goal",
    "[To save money]arg2, [we walked to work]arg1.": "Implicit Contingency.Purpose.Arg2-as-goal",
    "[She opened the door]arg1 [and]conn [walked in]arg2.": "Explicit Expansion.Conjunction",
    "[She opened the door]arg1 and [walked in]arg2.": "Implicit Temporal.Asynchronous.Precedence",
    "[Why did it take so long?]arg1 [Nobody had read the report]arg2.": "Hypophora Hypophora",
}


@pytest.mark.parametrize(("marked", "label"), CASES.items())
def test_finds(nlp, marked, label):
    text, parts = unmark(marked)
    doc = nlp(text)
    check_invariants(doc)
    found = [
        f"{rel.type} {rel.sense}"
        for rel in doc._.relations
        if (rel["arg1"], rel["arg2"], rel["connective"]) == tuple(parts.values())
    ]
    assert any(name.startswith(label) for name in found), doc._.relations


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Hello",
        " \n\t ",
        "\ufeff",
        "- ",
        "...",
        "She keeps cats and dogs.",
        "We have lived here since 1990.",
        "He is so tall.",
        "She works as a nurse.",
        "The bridge was built by a local firm for the council.",
    ],
)
def test_finds_nothing(nlp, text):
    doc = nlp(text)
    assert doc._.relations == doc._.conjoined_vps == []


def test_roles_name_the_cause_in_either_direction(nlp):
    for text in ("We stayed in because it rained.", "It rained, so we stayed in."):
        (rel,) = nlp(text)._.relations
        assert {role: arg.text.lower() for role, arg in rel.roles.items()} == {
            "cause": "it rained",
            "effect": "we stayed in",
        }
        assert (rel.sense_at(1), rel.sense_at(2)) == ("Contingency", "Contingency.Cause")


def test_conjoined_vps_carry_every_sense(nlp):
    doc = nlp("She opened the door and walked in.")
    (vps,) = doc._.conjoined_vps
    assert (vps.arg1.text, vps.conjunction.text, vps.arg2.text) == (
        "opened the door",
        "and",
        "walked in",
    )
    assert vps.senses == ["Expansion.Conjunction", "Temporal.Asynchronous.Precedence"]
    doc._.relations = doc._.relations[:1]
    assert doc._.conjoined_vps[0].senses == ["Expansion.Conjunction"]


def test_one_component_fills_every_extension(nlp):
    doc = nlp("The plant lost money, so it closed.")
    assert [[m.text for m in chain] for chain in doc._.mention_chains] == [["The plant", "it"]]
    assert set(doc[1]._.brown_cluster) <= {"0", "1"}
    assert summary(doc)[0][2] == "so"
