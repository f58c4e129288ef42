"""The viewer: Doc to plain data in `data`, data to HTML in `page`."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

from spacy.tokens import Doc, Span

from spacy_disco.components.extensions import RELATIONS
from spacy_disco.display.data import Explain, view_of


class Html(str):
    """A whole page, which shows itself in a notebook."""

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and script apart from the notebook's.
        style = "width: 100%; height: 28rem; border: 0"
        return (
            f'<iframe title="Discourse relations" style="{style}" srcdoc="{escape(self)}"></iframe>'
        )


def render(
    docs: Doc | Span | Iterable[Doc | Span],
    *,
    attr: str = RELATIONS,
    explain: Explain | bool = True,
    title: str = "Discourse relations",
) -> Html:
    """One self-contained HTML page that shows the relations of the Docs in their running text.

    `explain` is a component's `explain` method, or False for no explanations. By default they come
    from the component that parsed each Doc, if it is still in this process.
    """
    from spacy_disco.display.page import page

    if isinstance(docs, str):
        raise TypeError("render takes parsed Docs, not text: render(nlp(text)).")
    items = [docs] if isinstance(docs, (Doc, Span)) else docs
    return Html("".join(page((view_of(item, attr, explain) for item in items), title)))
