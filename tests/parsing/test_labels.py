import pytest

from spacy_disco.parsing.labels import to_spacy_scheme


def rewritten(rows):
    """From and to `word/tag/dep/head` items, of which the result leaves out the tag."""
    words, tags, deps, heads = map(list, zip(*(r.split("/") for r in rows.split()), strict=True))
    heads = list(map(int, heads))
    to_spacy_scheme(words, tags, deps, heads)
    return " ".join(f"{w}/{d}/{words[h]}" for w, d, h in zip(words, deps, heads, strict=True))


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        (
            "it/PRP/nsubj/3 is/VBZ/cop/3 not/RB/advmod/3 new/JJ/root/3",
            "it/nsubj/is is/ROOT/is not/neg/is new/acomp/is",
        ),
        (
            "go/VB/root/0 to/IN/case/3 the/DT/det/3 shop/NN/obl/0",
            "go/ROOT/go to/prep/go the/det/shop shop/pobj/to",
        ),
        (
            "eat/VB/root/0 ,/,/punct/2 pay/VB/conj/0 and/CC/cc/4 go/VB/conj/0",
            "eat/ROOT/eat ,/punct/eat pay/conj/eat and/cc/pay go/conj/pay",
        ),
        (
            "being/VBG/cop/1 late/JJ/csubj/3 is/VBZ/cop/3 rude/JJ/root/3",
            "being/csubj/is late/acomp/being is/ROOT/is rude/acomp/is",
        ),
    ],
)
def test_universal_dependencies_become_spacys(tree, expected):
    assert rewritten(tree) == expected


def test_spacys_own_trees_are_left_alone():
    assert rewritten("it/PRP/nsubj/1 is/VBZ/ROOT/1 new/JJ/acomp/1") == (
        "it/nsubj/is is/ROOT/is new/acomp/is"
    )


def test_a_third_scheme_is_refused():
    with pytest.raises(ValueError, match="sb"):
        rewritten("it/PRP/sb/1 rains/VBZ/ROOT/1")
