"""A Doc's relations under another inventory of senses."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from spacy.tokens import Doc

from spacy_disco import senses
from spacy_disco.components.extensions import get_relations, set_relations
from spacy_disco.corpora.files import logger, some_of
from spacy_disco.inventories import map_sense


def relabel(docs: Iterable[Doc], inventory: str | None, fold_entrel: bool = False) -> Iterator[Doc]:
    """Changes each Doc. With `fold_entrel`, EntRel becomes an Implicit Expansion."""
    unmapped: Counter[str] = Counter()
    for doc in docs:
        relations = get_relations(doc)
        if relations and (inventory or fold_entrel):
            kept = []
            for relation in relations:
                kind, sense = relation.type, relation.sense
                label = map_sense(sense, inventory) if inventory and kind != senses.NOREL else sense
                if fold_entrel and kind == senses.ENTREL:
                    kind, label = senses.IMPLICIT, "Expansion"
                if label:
                    kept.append(relation.replace(type=kind, sense=label))
                else:
                    unmapped[sense] += 1
            set_relations(doc, list(dict.fromkeys(kept)))
        yield doc
    report_left_out(unmapped, inventory)


def report_left_out(unmapped: Counter[str], inventory: str | None) -> None:
    if counts := [f"{n} {sense}" for sense, n in unmapped.most_common() if sense != senses.NOREL]:
        logger.warning(f"Left out, as the {inventory} labels have none for them: {some_of(counts)}")
