"""How good each source of coreference is, and how much it changes the relations."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import mean

from scorch.scores import b_cubed, ceaf_e, muc
from spacy.language import Language
from spacy.tokens import Doc

from spacy_disco import storage
from spacy_disco.components.coref import CorefResolver, write_chains
from spacy_disco.components.extensions import MENTION_CHAINS, get_mention_chains, get_relations
from spacy_disco.coref.ontogum import Cluster, read_clusters
from spacy_disco.coref.sieve import resolve_by_string
from spacy_disco.corpora import DOC_ID
from spacy_disco.evaluation.report import label_gold_pairs, markdown_table, sense_scores
from spacy_disco.evaluation.scorer import score_docs
from spacy_disco.parsing.text import Text

# Fills `doc._.mention_chains`.
Source = Callable[[Doc], object]
_GOLD_PREFIX = "ontogum"


def conll_scores(gold: Sequence[list[Cluster]], found: Sequence[list[Cluster]]) -> list[float]:
    """The F-scores of MUC, B-cubed and CEAF-e over all documents, and their mean."""
    key, response = (
        [{(n, *mention) for mention in cluster} for n, doc in enumerate(docs) for cluster in doc]
        for docs in (gold, found)
    )
    if set().union(*key).isdisjoint(set().union(*response)):
        return [0.0] * 4
    scores = [metric(key, response)[2] for metric in (muc, b_cubed, ceaf_e)]
    return [*scores, mean(scores)]


def built_in_sources(nlp: Language, gum: Path) -> dict[str, Source]:
    """The sieve first, then two sources that are worse and one that cannot be bettered."""
    read_spans = CorefResolver(nlp, "disco_coref", source="spans", prefix=_GOLD_PREFIX)

    def by_string(doc: Doc) -> None:
        text = Text(doc)
        write_chains(text, resolve_by_string(text))

    def annotated(doc: Doc) -> None:
        for n, cluster in enumerate(read_clusters(gum, doc.user_data[DOC_ID])):
            spans = (doc.char_span(*mention, alignment_mode="expand") for mention in cluster)
            doc.spans[f"{_GOLD_PREFIX}_{n}"] = [span for span in spans if span]
        read_spans(doc)

    return {
        "sieve": CorefResolver(nlp, "disco_coref", source="sieve", prefix=_GOLD_PREFIX),
        "string match": by_string,
        "no chains": lambda doc: storage.write(doc, MENTION_CHAINS, []),
        "OntoGUM's own chains": annotated,
    }


def compare_sources(
    nlp: Language, gum: Path, gold_docs: Sequence[Doc], sources: dict[str, Source]
) -> str:
    """A table with a row for each source. Changes are counted against the first one."""
    parser = nlp.create_pipe("disco_sense")
    keys = [read_clusters(gum, doc.user_data[DOC_ID]) for doc in gold_docs]
    rows, first = [], None
    for name, source in sources.items():
        docs = [doc.copy() for doc in gold_docs]
        for doc in docs:
            source(doc)
            parser(doc)
        responses = [
            [{(m.start_char, m.end_char) for m in chain} for chain in get_mention_chains(doc) or ()]
            for doc in docs
        ]
        found = {(n, hash(r)) for n, doc in enumerate(docs) for r in get_relations(doc) or ()}
        first = first or found
        labelled = [
            row
            for gold, doc in zip(gold_docs, docs, strict=True)
            for row in label_gold_pairs(parser, gold, doc)  # type: ignore[arg-type]
        ]
        figures = [
            *conll_scores(keys, responses),
            score_docs(gold_docs, docs)["parse_f"],
            sense_scores(labelled)["implicit_acc"] or 0,
            len(first - found) / len(first),
        ]
        rows.append([name, *(f"{100 * figure:.1f}" for figure in figures)])
    header = "Source", "MUC", "B³", "CEAF-e", "CoNLL", "parse_f", "implicit_acc", "% changed"
    return markdown_table(header, rows)
