"""`python -m spacy_disco.coref`. It needs the package scorch."""

from pathlib import Path
from typing import Annotated

import spacy
import typer
from spacy.tokens import Doc, DocBin

from spacy_disco.components.coref import read_chains, write_chains
from spacy_disco.evaluation.coreference import built_in_sources, compare_sources
from spacy_disco.parsing.text import Text


def main(
    gum: Annotated[Path, typer.Argument(exists=True, file_okay=False, help="A checkout of GUM.")],
    corpus: Annotated[Path, typer.Argument(exists=True, help="A split of it, as a parsed DocBin.")],
    pipeline: Annotated[
        str | None, typer.Option(help="One with disco_coref, to score too.")
    ] = None,
) -> None:
    """Score sources of coreference on OntoGUM, and measure how they change disco_sense."""
    blank = spacy.blank("en")
    sources = built_in_sources(blank, gum)
    if pipeline:
        nlp = spacy.load(pipeline)
        if "disco_coref" not in nlp.pipe_factories.values():
            raise typer.BadParameter(f"{pipeline} has no disco_coref component.")

        def outside(doc: Doc) -> None:
            text = Text(nlp(doc.text))
            if text.starts != (own := Text(doc)).starts:
                raise typer.BadParameter(f"{pipeline} does not tokenize as the corpus does.")
            write_chains(own, read_chains(text) or [])

        sources[pipeline] = outside
    gold_docs = list(DocBin().from_disk(corpus).get_docs(blank.vocab))
    print(compare_sources(blank, gum, gold_docs, sources))


if __name__ == "__main__":
    typer.run(main)
