"""`python -m spacy_disco.papers`. It needs the extra `papers`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import spacy
import typer
from spacy.util import load_config

from spacy_disco.corpora.gum import read_gum
from spacy_disco.corpora.reading import read_corpus
from spacy_disco.papers import report
from spacy_disco.papers.instances import Resources
from spacy_disco.training.trainer import read_docbins

SPLITS = ("train", "dev", "test")
# Rutherford & Xue's splits. Pyatkin & Webber cross-validate on all sections.
WSJ_SECTIONS = {split: f"rutherford-{split}" for split in SPLITS} | {"rest": "23-24"}


def write_report(path: Path, title: str, sections: Iterable[report.Section]) -> None:
    parts = [f"# {title}"]
    for heading, body in sections:
        parts.append(f"## {heading}\n\n{body}")
        print(parts[-1], end="\n\n", flush=True)
    path.write_text("\n\n".join(parts) + "\n", "utf-8")


def main(
    corpus: Path,
    lexicons: Path,
    output: Path,
    gum: Annotated[Path | None, typer.Option(help="GUM, for gold trees of the same texts.")] = None,
    pdtb: Annotated[
        str, typer.Option(help="A PDTB-3 folder, to use instead of CORPUS and GUM.")
    ] = "",
    configs: Annotated[Path, typer.Option(exists=True)] = Path("configs/papers"),
) -> None:
    """Run both papers' experiments on CORPUS/{train,dev,test}.spacy, and write them to OUTPUT."""
    nlp, resources = spacy.blank("en"), Resources(lexicons)
    if pdtb:
        parser = spacy.load("en_core_web_sm", exclude=["ner"])
        docs = {s: read_corpus(pdtb, parser, split=own) for s, own in WSJ_SECTIONS.items()}
    else:
        docs = {s: read_docbins(corpus / f"{s}.spacy", nlp) for s in SPLITS}
    splits = {split: resources.views(own) for split, own in docs.items()}
    output.mkdir(parents=True, exist_ok=True)

    sections = report.rutherford_xue(load_config(configs / "rutherford-xue.cfg"), splits, output)
    write_report(output / "rutherford-xue.md", "Rutherford & Xue (2014)", sections)

    parsed = [view for views in splits.values() for view in views]
    trees = None
    if gum and not pdtb:
        trees = resources.views(d for s in SPLITS for d in read_gum(gum, s, nlp, gold_trees=True))
    sections = report.pyatkin_webber(load_config(configs / "pyatkin-webber.cfg"), parsed, trees)
    write_report(output / "pyatkin-webber.md", "Pyatkin & Webber (2017)", sections)


if __name__ == "__main__":
    typer.run(main)
