import html
import re

import pytest

from spacy_disco import render

TEXT = "The match was called off because the pitch was flooded. The fans went home."


def test_a_page_is_self_contained_and_shows_itself(nlp):
    page = render(nlp(TEXT))
    assert page.startswith("<!doctype html>")
    assert not re.search(r"\b(src|href)=|url\(|@import", page)
    assert html.unescape(page._repr_html_().split('srcdoc="')[1].split('"')[0]) == page


def test_explanations_come_from_the_parser_unless_refused(nlp):
    doc = nlp(TEXT)
    assert '"evidence": [[' in render(doc)
    assert '"evidence": [[' not in render(doc, explain=False)


def test_a_corrected_relation_is_shown_without_evidence(nlp):
    doc = nlp(TEXT)
    doc._.relations = [doc._.relations[0].replace(sense="Excuse")]
    assert '"evidence": [], ' in render(doc)


def test_a_span_shows_the_relations_inside_it(nlp):
    page = render(next(nlp(TEXT).sents))
    assert ">because</span>" in page
    assert "fans" not in page


def test_text_and_unparsed_docs_are_refused(english):
    with pytest.raises(TypeError, match="not text"):
        render(TEXT)
    with pytest.raises(ValueError, match="disco_sense"):
        render(english(TEXT))
