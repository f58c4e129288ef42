"""Plain data to HTML, a document at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache

from jinja2 import Environment, PackageLoader, Template

from spacy_disco import senses
from spacy_disco.display.data import View

# Okabe and Ito's colours, which stay apart under colour blindness, are in viewer.css.
_COLOURS = {
    "Temporal": 0,
    "Contingency": 1,
    "Comparison": 2,
    "Expansion": 3,
    senses.ENTREL: 4,
    senses.HYPOPHORA: 5,
}
_N_COLOURS = 8


@cache
def _template() -> Template:
    loader = PackageLoader("spacy_disco.display")
    return Environment(loader=loader, autoescape=True).get_template("page.html")


def page(views: Iterable[View], title: str) -> Iterator[str]:
    colours = dict(_COLOURS)

    def colour(top: str) -> int:
        return colours.setdefault(top, len(colours) % _N_COLOURS)

    return _template().generate(views=views, title=title, colour=colour)
