from types import SimpleNamespace

import pytest
import spacy
from display.browser import CHROMIUM, chromium

from spacy_disco import Relation, render

TEXT = "😀 We stayed in because it rained . The </script> <b>street</b> was & empty ."


@pytest.fixture(scope="module")
def show():
    pytest.importorskip("playwright")
    if not CHROMIUM:
        pytest.skip("Chromium is not on the PATH")
    with chromium() as browser:
        errors = []

        def opened(content):
            page = browser.new_page()
            page.on("pageerror", errors.append)
            page.set_content(content)
            return page

        yield opened
        assert not errors


def annotated(copies=1):
    doc = spacy.tokens.Doc(spacy.vocab.Vocab(), TEXT.split() * copies)
    size = len(TEXT.split())
    relations = []
    for start in range(0, len(doc), size):
        part = doc[start : start + size]
        reason = Relation(part[1:4], part[5:7], "Contingency.Cause.Reason", connective=part[4:5])
        gapped = [part[8:9], part[11:14]]
        relations += [
            reason.replace(score=0.9),
            reason.replace(sense="Temporal.Synchronous", score=0.6),
            Relation(part[1:7], gapped, "<i>Mine</i>", score=0.3),
        ]
    doc._.relations = relations
    doc.user_data["id"] = "<img src=x>"
    return doc


def lit(page, part):
    return "".join(page.locator(f".text .{part}").all_text_contents())


def evidence(relation):
    return [SimpleNamespace(text="the word <u>because</u>", weight=1.5)]


def test_hover_lights_the_arguments_and_shows_sense_score_and_evidence(show):
    page = show(render(annotated(), explain=evidence))
    page.get_by_role("button", name="because").hover()
    assert (lit(page, "arg1"), lit(page, "arg2")) == ("We stayed in", "it rained")
    details = page.inner_text("#details")
    for expected in ("Contingency.Cause.Reason", "0.90", "Arg2: cause", "<u>because</u>", "+1.50"):
        assert expected in details
    page.hover("h2")
    assert lit(page, "arg1") == ""


def test_the_keyboard_reaches_each_overlapping_relation(show):
    page = show(render(annotated(), explain=False))
    page.focus("#least")
    seen = []
    for _ in range(3):
        page.keyboard.press("Tab")
        seen.append(page.inner_text("#details h3"))
    assert sorted(seen) == ["<i>Mine</i>", "Contingency.Cause.Reason", "Temporal.Synchronous"]
    assert lit(page, "arg2") == "Thewas & empty"
    page.keyboard.press("Escape")
    assert lit(page, "arg2") == ""


def test_the_legend_filters(show):
    page = show(render(annotated(), explain=False))
    showing = page.locator("[data-relation]:not(.off)")
    assert showing.count() == 3
    page.get_by_label("Contingency").uncheck()
    assert showing.count() == 2
    page.get_by_role("button", name="because").hover()
    assert lit(page, "arg1") == ""
    page.fill("#least", "0.5")
    assert showing.get_attribute("title") == "Explicit Temporal.Synchronous, 0.60"


def test_markup_stays_text_in_ten_thousand_words(show):
    doc = annotated(700)
    page = show(render([doc], explain=False))
    assert page.text_content(".text") == doc.text
    assert page.inner_text("h2") == "<img src=x>"
    assert page.evaluate(
        "(main => main.scrollWidth <= main.clientWidth)(document.querySelector('main'))"
    )
    page.locator("span[data-relation]").last.hover()
    assert lit(page, "arg2") == "it rained"


def test_it_works_in_a_notebooks_frame(show):
    frame = show(render(annotated(), explain=False)._repr_html_()).frame_locator("iframe")
    frame.get_by_role("button", name="because").hover()
    assert lit(frame, "arg2") == "it rained"
