import pytest

from spacy_disco.features.base import get_family
from spacy_disco.features.view import View
from spacy_disco.features.word_lists import WordLists
from spacy_disco.papers.instances import Resources
from spacy_disco.parsing.pairs import Pair, Reading, pairs_to_label


def features(english, resources, family, marked, lists=None):
    """The features of `before [arg1] [arg2] after`, in words."""
    doc = english(marked.replace("[", "").replace("]", ""))
    (view,) = resources.views([doc])
    view.cache[WordLists] = lists or resources.lists
    marks = [i for i, char in enumerate(marked) if char in "[]"]
    bounds = [sum(token.idx < i - n for token in doc) for n, i in enumerate(marks)]
    found = get_family(family)(view, pairs_to_label([Reading(Pair(*bounds, bounds[-1]))]))
    return {found.describe(i).removeprefix(f"{family}: ") for i in range(len(found.keys))}


@pytest.mark.parametrize(
    ("family", "marked", "expected"),
    [
        ("ngrams.tags2", "We [ate figs] [and went].", {"VBD NNS", "CC VBD"}),
        ("ngrams.words1.external", "We [ate figs] [and left] early. Fine.", {"we", "early", "."}),
        ("ngrams.words3.external", "[Eat] [and go]", set()),
        ("surface.conjunction", "We [walk] [rather than drive].", {"rather than", "RB"}),
        ("surface.conjunction", "We [walk], [run] and swim.", {"none"}),
        ("surface.adverbials", "We [ate] [and then left].", {"Arg2 then"}),
        (
            "surface.negation",
            "He [is unwell] [and cannot go].",
            {"Arg1 has un-", "Arg2 has a negation"},
        ),
        (
            "surface.numbers",
            "[Sales rose 4%.] [Costs fell.]",
            {"Arg1 has 1 numbers", "Arg1 has 1 percentages"},
        ),
        ("surface.times", "[We won.] [It was in 1990.]", {"Arg2 has a year"}),
        ("grammar.degree", "It [is bigger] [and works].", {"Arg1 has a comparative"}),
        (
            "grammar.rules",
            "[We won.] [They lost.]",
            {f"{a} VBD → nsubj *" for a in ("Arg1", "Arg2", "both")},
        ),
        (
            "lexical.inquirer",
            "[Prices rose.] [Wages fell.]",
            {"Arg1 Up", "Arg2 Down", "Arg1 Up, Arg2 Down"},
        ),
        ("lexical.polarity", "[We do not love it.] [Fine.]", {"Arg1 has 1 negated positive"}),
        ("lexical.polarity", "[Fine.] [Wages fell.]", {"Arg2 has 1 negative"}),
        (
            "lexical.levin",
            "[Prices rose.] [Wages fell.]",
            {"1 pair(s) of verbs share a Levin class"},
        ),
        (
            "lexical.verbnet_pairs",
            "It [rose] [and loves us].",
            {"Arg1 change-45.6, Arg2 feel-31.2"},
        ),
    ],
)
def test_families(english, resources, family, marked, expected):
    assert features(english, resources, family, marked) == expected


def test_crossed_families(english, resources):
    marked = "[We may try to go.] [Prices rose.]"
    assert {"Arg1 may", "Arg1 has a modal, Arg2 has no modal"} < features(
        english, resources, "grammar.modality", marked
    )
    assert "Arg1 starts with we, Arg2 starts with prices" in features(
        english, resources, "surface.first_last", marked
    )
    assert "Arg2 has VPs of length 1" in features(english, resources, "grammar.vp_length", marked)


def test_cluster_pairs_are_the_cartesian_product(english, resources):
    marked = "[Prices rose.] [She keeps cats.]"
    assert len(features(english, resources, "clusters.pairs", marked)) == 2 * 3
    assert len(features(english, resources, "clusters.content_pairs", marked)) == 2 * 2
    assert len(features(english, resources, "clusters.coarse_pairs", marked)) == 2 * 3


def test_wordnet(english, resources, data):
    lists = WordLists(data / "lexicons")
    found = features(english, resources, "wordnet", "We [buy] [and sell].", lists)
    assert found == {"antonyms", "antonyms: buy.v.01", "mean path similarity"}


def test_a_missing_lexicon_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"brown-rcv1-c3200\.tsv\.gz is missing"):
        Resources(tmp_path)


def test_a_lexical_family_outside_a_paper_config(resources, toy_doc):
    view = View(resources.views([toy_doc])[0].text, resources.clusters)
    with pytest.raises(ValueError, match=r"paths\.lexicons"):
        get_family("lexical.polarity")(view, pairs_to_label([Reading(Pair(0, 3, 3, 6, 6))]))
