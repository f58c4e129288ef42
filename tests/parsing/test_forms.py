"""One text, as different people type and save it, gives one answer."""

import re
import textwrap
import unicodedata

import pytest
from markup import summary

from spacy_disco.parsing.layout import read_layout

TEXT = (
    "A quiet year\n\n"
    "The café lost money because the road outside was closed for most of the summer. "
    "However, the owner didn't give up, and she kept all of her staff.\n\n"
    'She put up a sign that said "open" when the work finally ended. '
    "If the customers come back before the winter, the café will survive."
)


def wrap(text, width=48, indent=""):
    return "\n\n".join(
        textwrap.fill(p, width, initial_indent=indent, subsequent_indent=indent)
        for p in text.split("\n\n")
    )


FORMS = {
    "wrapped": wrap,
    "wrapped on Windows": lambda text: "\ufeff" + wrap(text, 72).replace("\n", "\r\n"),
    "indented": lambda text: wrap(text, 60, "    "),
    "a paragraph to a line": lambda text: text.replace("\n\n", "\n"),
    "tabs before paragraphs": lambda text: "\t" + text.replace("\n\n", "\n\t"),
    "double spaces": lambda text: text.replace(". ", ".  "),
    "no-break spaces": lambda text: text.replace(" the ", " the\u00a0"),
    "curly quotes": lambda text: re.sub('"(.*)"', r"“\1”", text).replace("'", "’"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
}


def explicit(doc):
    plain = str.maketrans("“”’", '""\'')
    return [
        [unicodedata.normalize("NFC", part).translate(plain) for part in relation]
        for relation in summary(doc)
        if relation[0] == "Explicit"
    ]


@pytest.mark.parametrize("name", FORMS)
def test_same_relations(nlp, name):
    text = FORMS[name](TEXT)
    doc = nlp(text)
    assert [relation[2] for relation in explicit(doc)] == [
        "because",
        "However",
        "and",
        "when",
        "If",
    ]
    assert explicit(doc) == explicit(nlp(TEXT))
    for rel in doc._.relations:
        assert text[rel.arg2.start_char : rel.arg2.end_char].startswith(rel.arg2.spans[0].text)


def test_a_byte_order_mark_is_not_part_of_the_first_word(nlp):
    (rel,) = nlp("\ufeffBecause it rained, we stayed in.")._.relations
    assert (rel.sense, rel.arg2.text) == ("Contingency.Cause.Reason", "it rained")


@pytest.mark.parametrize(
    "marked",
    [
        "¶Results\n¶The second trial was much longer than the first one.",
        "¶This line is as long as the margin lets it be, and\nAnna goes on in the next one.",
        "¶A short last line ends it.\n¶Then a new paragraph starts here and runs to the margin.",
        "# ¶Title\n¶words under it",
        "- ¶buy milk and\n- ¶eggs\n1. ¶first",
        "> ¶The quoted reply goes on over\n> two lines.\n¶My answer.",
        "Q: ¶Why?\nA: ¶No idea.\nQ: ¶Really?\nA: ¶Yes.",
    ],
)
def test_paragraphs(marked):
    starts = [match.start() - i for i, match in enumerate(re.finditer("¶", marked))]
    assert read_layout(marked.replace("¶", "")).paragraph_starts == starts
