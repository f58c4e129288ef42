"""Every experiment of a paper, as sections of Markdown."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from spacy_disco.features.strings import EXTERNAL
from spacy_disco.features.view import View
from spacy_disco.papers.instances import Instances
from spacy_disco.papers.pyatkin_webber import system as vp_system
from spacy_disco.papers.pyatkin_webber import tables as vp_tables
from spacy_disco.papers.pyatkin_webber.corpus import labelled_vps
from spacy_disco.papers.rutherford_xue.cluster_graph import cluster_graph
from spacy_disco.papers.rutherford_xue.coreference_rates import coreference_rates
from spacy_disco.papers.rutherford_xue.system import Settings, collect
from spacy_disco.papers.rutherford_xue.tables import Tables

# A heading, and what stands under it.
Section = tuple[str, str]
CLUSTER_GRAPH, COREFERENCE_RATES = "cluster-pairs.png", "coreference-rates.png"


def _settings(config: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in config["paper"].items() if key != "name"}


def rutherford_xue(
    config: Mapping[str, Any], splits: Mapping[str, list[View]], folder: Path
) -> Iterator[Section]:
    data = collect({split: splits[split] for split in ("train", "dev", "test")})
    tables = Tables(data, Settings(**_settings(config)))
    yield "Table 2: one sense against all others", tables.results()
    yield "The four classifiers", tables.classifiers()
    yield "Table 3: ablation", tables.ablation()
    yield "Other forms of the cluster pairs", tables.brown_variants(config["experiments"]["brown"])
    summary = cluster_graph(data, folder / CLUSTER_GRAPH)
    yield "Figure 1: cluster pairs", f"![Cluster pairs]({CLUSTER_GRAPH})\n\n{summary}"
    rates = coreference_rates(data, folder / COREFERENCE_RATES)
    yield "Figure 2: coreference rates", f"![Coreference rates]({COREFERENCE_RATES})\n\n{rates}"


def pyatkin_webber(
    config: Mapping[str, Any], parsed: list[View], gold_trees: list[View] | None
) -> Iterator[Section]:
    """Without gold trees, the gold standard is the corpus's own arguments, as spaCy tags them."""
    find_gold = partial(labelled_vps, annotated_spans=not gold_trees)
    data = Instances.collect(gold_trees or parsed, find_gold)
    settings, experiments = vp_system.Settings(**_settings(config)), config["experiments"]
    tables = vp_tables.Tables(data, settings)
    internal = experiments["scope"]
    external = {family + EXTERNAL: weighting for family, weighting in internal.items()}
    scopes = {"Internal": internal, "External": external, "Int. + Ext.": internal | external}
    # The threshold and the cap as the same shares of this corpus as they were of the paper's.
    share = len(data.answers) / experiments["paper_pairs"]
    least, most = round(share * settings.least_count), round(share * settings.most_conjunctions)
    scaled = vp_tables.Tables(data, replace(settings, least_count=least, most_conjunctions=most))
    in_proportion = f"with a threshold of {least} and a cap of {most}"

    yield "Table 1: pairs by the source of their senses", vp_tables.sense_counts(data.answers)
    yield "Table 3: the senses that are kept", tables.senses_used()
    yield "Table 2: majority baselines", tables.baselines()
    yield "Table 4: syntactic features", tables.feature_sets(experiments["syntactic"])
    yield "Table 5: semantic features", tables.feature_sets(experiments["semantic"])
    yield "Table 6: feature scope", tables.feature_sets(scopes)
    yield f"Table 7: Concession and Contrast, {in_proportion}", scaled.comparisons(scopes)
    yield "Table 8: automatic parses", tables.parses(Instances.collect(parsed, labelled_vps))
    yield "Recursive feature elimination", tables.eliminated(experiments["eliminate"])
    yield "Section 6: whole systems", tables.systems()
    yield f"Whole systems, {in_proportion}", scaled.systems()
