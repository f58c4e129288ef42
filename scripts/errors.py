"""Sort a model's missed gold relations by the first stage that lost them."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import spacy
import typer

from spacy_disco import Relation
from spacy_disco.evaluation.report import markdown_table
from spacy_disco.evaluation.scorer import Gold, Item, identical, same_arguments, same_relation
from spacy_disco.features.view import View
from spacy_disco.models.model import Model
from spacy_disco.parsing.decoding import find_links, parse
from spacy_disco.parsing.pairs import Pair
from spacy_disco.parsing.text import Run, Text
from spacy_disco.training.trainer import read_docbins


def causes(model: Model, view: View) -> list[str]:
    text, gold = view.text, Gold(view.text.doc)
    everything = replace(model, decoding=replace(model.decoding, least_score=0))
    proposed = gold.distinct(Relation.from_record(text.doc, r) for r in parse(everything, view))
    links = find_links(model, view).pairs

    def words(runs: list[Run]) -> frozenset[int]:
        return gold.content(text.chars(runs))

    pairs = [Pair(*bounds) for bounds in links.bounds.tolist()]
    offered = {frozenset((words(pair.left), words(pair.right))) for pair in pairs}
    edges = links.unit_starts.tolist()
    units = [words([run]) for run in pairwise(edges)]

    def cause(item: Item) -> str:
        same = [p for p in proposed if same_arguments(item, p)]
        if right := [p for p in same if same_relation(item, p)]:
            if max(p.score for p in right) < model.decoding.least_score:
                return "right, but scored too low"
            return "right" if any(identical(item, p) for p in right) else "type or direction"
        if item.connective and all(item.connective != p.connective for p in proposed):
            return "connective"
        if same:
            return "sense"
        if any(same_arguments(item._replace(arg1=item.arg2, arg2=item.arg1), p) for p in proposed):
            return "arguments swapped"
        if frozenset((item.arg1, item.arg2)) in offered:
            return "wrong extent, or link not chosen"
        cut = any(unit & arg and unit - arg for unit in units for arg in (item.arg1, item.arg2))
        return "unit boundary" if cut else "missing candidate"

    return list(map(cause, gold.items))


def main(corpus: Path, model: str = "fast") -> None:
    nlp = spacy.blank("en")
    loaded = nlp.add_pipe("disco_sense", config={"model": model}).weights
    views = (View(Text(doc), loaded.clusters) for doc in read_docbins(corpus, nlp))
    counts = Counter(cause for view in views for cause in causes(loaded, view))
    rows = [[cause, f"{100 * n / counts.total():.1f}"] for cause, n in counts.most_common()]
    print(markdown_table(["Gold relations", "%"], rows))


if __name__ == "__main__":
    typer.run(main)
