import re

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_disco.corpora.gum import read_gum
from spacy_disco.evaluation.conjuncts import score_conjuncts
from spacy_disco.parsing.conjuncts import Conjuncts, find_conjuncts
from spacy_disco.parsing.conjuncts.cues import Cues
from spacy_disco.parsing.conjuncts.finder import Finder
from spacy_disco.parsing.text import Text
from spacy_disco.training.conjuncts import train_finder

# Each VP is in brackets, and each conjunction between asterisks.
PAIRS = [
    "She [opened the door] *and* [walked in].",
    "The firm [built the plant] *but* [closed it in 1985].",
    "You can [pay now] *or* [wait for the bill].",
    "He [washed the dishes], [dried them], *and* [put them away].",
    "They [packed the van], [fed the cat] *and* [drove off].",
    "They [packed the van], [locked the house], [fed the cat] *and* [drove off].",
    "We decided to [fix the roof] *rather than* [sell the house].",
    "She [walked to work] *instead of* [taking the bus].",
    "The app [stores your notes] *as well as* [syncing them].",
    "The council has [raised taxes] *and* [cut services].",
    "The bridge was [built in 1902] *and* [painted in 1950].",
    "The bridge [was built in 1902] *and* [is still used].",
    "He [did not call] *but* [sent a letter].",
    "I want to [learn Greek] *and* [visit Athens].",
    "I want [to learn Greek] *and* [to visit Athens].",
    "The children were [tired] *and* [longing for home].",
    "The road is [narrow] *and* [covered with ice].",
    "The soup [is cheap] *and* [tastes good].",
    "She often [reads novels] *and* [writes reviews].",
    "It not only [saves money] *but* [also reduces waste].",
    "He [finished school] *and* [then joined the navy].",
    "She [taught in Leeds] *and*, [two years later, returned to Paris].",
    "They [design] *and* [build] small boats.",
    "He [sat] *and* [watched the game].",
    "They won [by training hard] *and* [by resting well].",
    "[Boil the water] *and* [add the rice].",
]
NO_PAIRS = [
    "She bought apples and pears.",
    "The sun rose and the birds sang.",
    "He was tall and thin.",
    "When it rains, take an umbrella.",
    "The owner, sitting by the window, waved.",
    "When it rains, instead of walking, we drive.",
    "And left.",
    "",
]


@pytest.fixture(scope="module")
def finder():
    return spacy.blank("en").add_pipe("disco_conjuncts")


def marked(doc):
    marks = set()
    for pair in doc._.conjoined_vps:
        for extent, signs in ((pair.arg1, "[]"), (pair.arg2, "[]"), (pair.conjunction, "**")):
            if extent:
                marks |= {(extent.start_char, signs[0]), (extent.end_char, signs[1])}
    text = doc.text
    for position, sign in sorted(marks, reverse=True):
        text = text[:position] + sign + text[position:]
    return text


@pytest.mark.parametrize("sentence", PAIRS + NO_PAIRS)
def test_sentences(english, finder, sentence):
    assert marked(finder(english(re.sub(r"[][*]", "", sentence)))) == sentence


def tree(vocab, rows):
    """From `word/tag/dep/head` items."""
    words, tags, deps, heads = zip(*(item.split("/") for item in rows.split()), strict=True)
    return Doc(vocab, list(words), tags=list(tags), deps=list(deps), heads=list(map(int, heads)))


def test_a_mistagged_verb_is_found(english, finder):
    doc = tree(
        english.vocab,
        "They/PRP/nsubj/1 search/VBP/ROOT/1 for/IN/prep/1 the/DT/det/4 ball/NN/pobj/2 ,/,/punct/1 "
        "and/CC/cc/1 attempt/NN/conj/1 to/TO/aux/9 catch/VB/acl/7 it/PRP/dobj/9 ././punct/1",
    )
    assert marked(finder(doc)) == "They [search for the ball] , *and* [attempt to catch it] . "


def test_a_wrong_attachment_is_mended(english, finder):
    doc = tree(
        english.vocab,
        "She/PRP/nsubj/1 sells/VBZ/ROOT/1 bread/NN/dobj/1 and/CC/cc/2 "
        "repairs/VBZ/conj/2 old/JJ/amod/6 clocks/NNS/dobj/4 ././punct/1",
    )
    assert marked(finder(doc)) == "She [sells bread] *and* [repairs old clocks] . "


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            "He/PRP/nsubj/1 ate/VBD/root/1 figs/NNS/obj/1 ,/,/punct/4 paid/VBD/conj/1 "
            "and/CC/cc/6 left/VBD/conj/1",
            "He [ate figs] , [paid] *and* [left] ",
        ),
        (
            "It/PRP/nsubj/2 is/VBZ/cop/2 old/JJ/root/2 but/CC/cc/4 works/VBZ/conj/2",
            "It [is old] *but* [works] ",
        ),
        (
            "We/PRP/nsubj/1 buy/VBP/root/1 and/CC/cc/3 sell/VBP/conj/1 cars/NNS/obj/1",
            "We [buy] *and* [sell] cars ",
        ),
        (
            "I/PRP/nsubj/1 left/VBD/root/1 and/CC/cc/4 she/PRP/nsubj/4 stayed/VBD/conj/1",
            "I left and she stayed ",
        ),
    ],
)
def test_universal_dependencies(english, finder, rows, expected):
    assert marked(finder(tree(english.vocab, rows))) == expected


def test_one_deep_sentence_with_a_thousand_conjuncts(english):
    rows = ["We/PRP/nsubj/1 ate/VBD/ROOT/1 figs/NNS/dobj/1"]
    for verb in range(1, 3001, 3):
        rows.append(f"and/CC/cc/{verb} ate/VBD/conj/{verb} figs/NNS/dobj/{verb + 3}")
    pairs = find_conjuncts(Text(tree(english.vocab, " ".join(rows))))
    assert pairs == [
        Conjuncts((i, i + 2), (i + 3, i + 5), (i + 2, i + 3), i, i + 3) for i in range(1, 3001, 3)
    ]


def test_pairs_come_through_a_docbin(english, finder):
    docs = DocBin(
        docs=[finder(english("She opened the door and walked in."))], store_user_data=True
    )
    (doc,) = DocBin().from_bytes(docs.to_bytes()).get_docs(english.vocab)
    assert marked(doc) == "She [opened the door] *and* [walked in]."


def test_extents_are_ordered_and_hold_their_heads_on_gold_trees(data):
    texts = map(Text, read_gum(data / "gum", "dev", spacy.blank("en"), gold_trees=True))
    pairs = [pair for text in texts for pair in find_conjuncts(text)]
    assert len(pairs) > 200
    for left, right, conjunction, left_head, right_head in pairs:
        middle = conjunction or (left[1], right[0])
        assert left[0] <= left_head < left[1] <= middle[0] <= middle[1] <= right[0]
        assert right[0] <= right_head < right[1]


def test_the_scorer_wants_both_heads_and_roughly_the_right_extent(english):
    rows = (
        "It/PRP/nsubj/2 is/VBZ/cop/2 old/JJ/root/2 but/CC/cc/4 runs/VBZ/conj/2 "
        "on/IN/case/7 cheap/JJ/amod/7 fuel/NN/obl/4"
    )
    text = Text(tree(english.vocab, rows))
    (gold,) = find_conjuncts(text)

    def counts(**changes):
        total = score_conjuncts([(text, [gold._replace(**changes)], text, [gold])])
        return total.tp, total.fp, total.fn

    assert counts() == counts(left=(2, 3)) == counts(right=(4, 6)) == (1, 0, 0)
    assert counts(left=(1, 2)) == counts(right=(4, 5)) == (0, 1, 1)


def test_training_learns_what_the_gold_trees_say(english, tmp_path):
    gold = tree(
        english.vocab,
        "We/PRP/nsubj/1 ate/VBD/root/1 figs/NNS/obj/1 ,/,/punct/4 saying/VBG/conj/1 "
        "nothing/NN/obj/4 ././punct/1",
    )
    parsed = Text(english(gold.text))
    assert find_conjuncts(parsed) == []
    train_finder([(parsed, Text(gold))] * 20).to_disk(tmp_path)
    links = Finder.from_disk(tmp_path).links(Cues(parsed))
    assert [(link.left_verb, link.right) for link in links] == [(1, (4, 6))]
