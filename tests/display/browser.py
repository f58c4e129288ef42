"""Chromium for the tests. Run as a script, this retakes docs/images/viewer.png."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import spacy

from spacy_disco import render

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
FLAGS = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update"
TEXT = """\
The harbour was closed on Tuesday because the storm had torn two boats from their moorings. \
Nobody was hurt. However, the fish market lost a day's trade, and several cafés stayed shut.

Although the council promised a new sea wall three years ago, work has not begun. The money ran \
out. Engineers inspected the old wall and found cracks along half its length.

If the wall fails this winter, the lower town will flood. Some families have already moved their \
furniture upstairs. Others are waiting until the council meets in March."""


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS.split())


if __name__ == "__main__":
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("disco_sense")
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1100, "height": 570}, device_scale_factor=1.5)
        page.set_content(render(nlp(TEXT)))
        page.get_by_role("button", name="because").hover()
        page.screenshot(path=Path(__file__).parents[2] / "docs/images/viewer.png")
