"""A paper's classifiers inside a pipeline. Other pairs keep the senses of a base model."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import log_softmax, logsumexp

from spacy_disco import senses
from spacy_disco.clusters import Clusters
from spacy_disco.features.view import View
from spacy_disco.features.word_lists import WordLists
from spacy_disco.models.archive import Arrays
from spacy_disco.models.columns import Block, Classifier, extract_block, side_by_side
from spacy_disco.models.linear import LinearScorer
from spacy_disco.parsing.conjuncts import Conjuncts
from spacy_disco.parsing.pairs import Pair, Pairs, Reading, pairs_to_label

# Which pairs the classifiers are for.
IMPLICIT_PAIRS, CONJOINED_VPS = "implicit pairs", "conjoined VPs"
# The classifiers of conjoined VPs: one for each kind of sense, or one for both.
EXPLICIT, IMPLICIT, ONE_VS_REST = "explicit", "implicit", "one_vs_rest"
NO = senses.NOREL
_NEVER = -100.0
# From an SVM's margins, which lie near -1 and 1, to logits.
_SHARPNESS = 2


def paper_view(view: View, clusters: Clusters, lists: WordLists) -> View:
    """The same text with a paper's own clusters and lexicons."""
    own = View(view.text, clusters, view.conjuncts, view.chains)
    own.cache[WordLists] = lists
    return own


def vp_pair(vps: Conjuncts) -> Pair:
    """The conjunction counts as part of Arg2."""
    start = vps.conjunction[0] if vps.conjunction else vps.right[0]
    return Pair(*vps.left, start, vps.right[1], vps.right[1])


@dataclass
class PaperScorer:
    kind = "paper"

    scope: str
    classifiers: dict[str, Classifier]
    clusters: Clusters
    lists: WordLists
    base: LinearScorer
    # The model's labels, which start with the base scorer's.
    labels: list[str]
    # Which of them the base model allows on a pair without a connective.
    base_implicit: list[str]

    def score(self, question: str, view: View, rows: Pairs) -> np.ndarray:
        base = self.base.score(question, view, rows)
        logits = np.full((len(rows), len(self.labels)), _NEVER)
        logits[:, : base.shape[1]] = base
        for row, margins in self._answers(view, rows):
            if self.scope == IMPLICIT_PAIRS:
                logits[row] = self._share_senses(logits[row], margins)
                continue
            # NO is a verdict, not a matter of degree: the relation is there only if NO loses.
            if NO in margins:
                margins[NO] = -_NEVER if margins[NO] >= max(margins.values()) else _NEVER
            logits[row] = [_SHARPNESS * margins.get(label, _NEVER) for label in self.labels]
        return logits

    def _share_senses(self, logits: np.ndarray, margins: dict[str, float]) -> np.ndarray:
        """The base model still says how likely it is that the pair has a sense at all."""
        shared = np.full(len(logits), _NEVER)
        senseless = np.isin(self.labels, senses.SENSELESS)
        shared[senseless] = logits[senseless]
        total = logsumexp(logits[~senseless & np.isin(self.labels, self.base_implicit)])
        shared[[self.labels.index(label) for label in margins]] = total + log_softmax(
            list(margins.values())
        )
        return shared

    def _asked(self, view: View, rows: Pairs) -> Iterator[tuple[int, Reading, list[str]]]:
        """The rows that are the paper's, each as the paper reads it, with its classifiers."""
        by_start = {vp_pair(vps).right_start: vps for vps in view.conjuncts}
        for row, bounds in enumerate(rows.bounds.tolist()):
            pair, own = Pair(*bounds), rows.connective[row]
            if self.scope == IMPLICIT_PAIRS:
                if own < 0 and rows.beside[row] < 0:
                    yield row, Reading(pair, bool(rows.swapped[row])), list(self.classifiers)
                continue
            vps = by_start.get(pair.right_start) or by_start.get(pair.right_start + 1)
            if vps and pair.left_start <= vps.left_head and vps.right_head < pair.right_end:
                is_conjunction = own >= 0 and rows.connectives[own].anchor[0] < vps.right[0]
                name = EXPLICIT if is_conjunction else IMPLICIT
                yield (
                    row,
                    Reading(vp_pair(vps)),
                    [name if name in self.classifiers else ONE_VS_REST],
                )

    def _blocks(self, view: View, readings: list[Reading]) -> dict[str, Block]:
        if self.kind not in view.cache:
            view.cache[self.kind] = paper_view(view, self.clusters, self.lists)
        texts = [(view.cache[self.kind], pairs_to_label(readings))]
        families = {part.family for own in self.classifiers.values() for part in own.columns}
        return {family: extract_block(family, texts) for family in families}

    def _answers(self, view: View, rows: Pairs) -> Iterator[tuple[int, dict[str, float]]]:
        asked = list(self._asked(view, rows))
        if not asked:
            return
        blocks = self._blocks(view, [reading for _, reading, _ in asked])
        tables = {name: own.margins(blocks).tolist() for name, own in self.classifiers.items()}
        for i, (row, _, names) in enumerate(asked):
            margins = {
                label: margin
                for name in names
                for label, margin in zip(
                    self.classifiers[name].labels, tables[name][i], strict=True
                )
            }
            if names == [ONE_VS_REST] and rows.connective[row] < 0:
                # It has no NO: a sense holds if its margin is positive. The best one goes to the
                # connective, if there is one.
                if rows.beside[row] >= 0:
                    del margins[max(margins, key=margins.__getitem__)]
                margins[NO] = 0.0
            yield row, margins

    def evidence(self, view: View, pair: Pairs) -> Iterator[tuple[str, np.ndarray]]:
        asked = next(self._asked(view, pair), None)
        if asked is None:
            for text, logits in self.base.evidence(view, pair):
                yield text, np.pad(logits, (0, len(self.labels) - len(logits)))
            return
        blocks = self._blocks(view, [asked[1]])
        for classifier in map(self.classifiers.__getitem__, asked[2]):
            values = side_by_side(classifier.columns, blocks).toarray()[0]
            labels, first = [self.labels.index(label) for label in classifier.labels], 0
            for part in classifier.columns:
                for theirs, ours in zip(*part.places_in(blocks[part.family]), strict=True):
                    logits = np.zeros(len(self.labels))
                    logits[labels] = values[first + ours] * classifier.weights[first + ours]
                    yield blocks[part.family].describe(theirs), logits
                first += len(part.keys)

    def save(self) -> tuple[dict[str, Any], Arrays]:
        base_settings, base_arrays = self.base.save()
        groups = {name: classifier.to_arrays() for name, classifier in self.classifiers.items()}
        groups |= {"base": base_arrays, "clusters": self.clusters.to_arrays()}
        arrays = {f"{group}:{name}": a for group, own in groups.items() for name, a in own.items()}
        arrays["lists"] = np.frombuffer(json.dumps(self.lists.loaded).encode(), np.uint8)
        settings = {
            "scope": self.scope,
            "classifiers": list(self.classifiers),
            "lexicons": str(self.lists.folder),
            "base": base_settings,
            "labels": self.labels,
            "base_implicit": self.base_implicit,
        }
        return settings, arrays

    @classmethod
    def load(cls, settings: Mapping[str, Any], arrays: Arrays) -> PaperScorer:
        def group(name: str) -> Arrays:
            parts = ((key.partition(":"), array) for key, array in arrays.items())
            return {rest: array for (first, _, rest), array in parts if first == name}

        return cls(
            settings["scope"],
            {name: Classifier.from_arrays(group(name)) for name in settings["classifiers"]},
            Clusters.from_arrays(group("clusters")),
            WordLists(Path(settings["lexicons"]), json.loads(arrays["lists"].tobytes())),
            LinearScorer.load(settings["base"], group("base")),
            settings["labels"],
            settings["base_implicit"],
        )
