"""From a config in configs/papers to a model that `disco_sense` can load."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from spacy.language import Language

from spacy_disco.features.view import View
from spacy_disco.models.archive import Archive
from spacy_disco.models.columns import Classifier
from spacy_disco.models.linear import LinearScorer
from spacy_disco.models.model import Member, Model, find_model
from spacy_disco.models.paper import CONJOINED_VPS, IMPLICIT_PAIRS, NO, PaperScorer
from spacy_disco.papers.instances import Instances, Resources
from spacy_disco.papers.pyatkin_webber import system as pyatkin_webber
from spacy_disco.papers.pyatkin_webber.corpus import balanced, labelled_vps
from spacy_disco.papers.rutherford_xue import system as rutherford_xue
from spacy_disco.training.trainer import read_docbins


@dataclass(frozen=True)
class PaperTrainer:
    # `train`, `dev`, `lexicons`, and `base`, the model that does what the paper leaves out.
    paths: Mapping[str, str]
    # `name`, and the Settings of that paper.
    paper: Mapping[str, Any]

    def __call__(self, nlp: Language) -> Model:
        base = Model.from_archive(Archive.read(find_model(self.paths["base"])))
        if [member.scorer.kind for member in base.members] != [LinearScorer.kind]:
            raise ValueError(
                f"paths.base must be a linear model such as 'fast': {self.paths['base']}"
            )
        settings = dict(self.paper)
        name = settings.pop("name")
        resources = Resources(self.paths["lexicons"])

        def views(split: str) -> list[View]:
            return resources.views(read_docbins(self.paths[split], nlp))

        if name == "rutherford-xue":
            own = rutherford_xue.Settings(**settings)
            pairs = rutherford_xue.collect({split: views(split) for split in ("train", "dev")})
            fitted = {task: rutherford_xue.fit_task(pairs, task, own) for task in own.tasks}
            return _combined(base, IMPLICIT_PAIRS, fitted, resources)
        if name == "pyatkin-webber":
            other = pyatkin_webber.Settings(**settings)
            vps = Instances.collect(views("train"), labelled_vps)
            answers = balanced(vps.answers, other.least_count, other.most_conjunctions)
            fitted = pyatkin_webber.fit_system(vps, answers, other)
            return _combined(base, CONJOINED_VPS, fitted, resources)
        raise ValueError(f"There is no paper {name!r}. Use rutherford-xue or pyatkin-webber.")


def _combined(
    base: Model, scope: str, classifiers: dict[str, Classifier], resources: Resources
) -> Model:
    """The base model finds the pairs, and the paper's classifiers label those in their scope."""
    (member,) = base.members
    assert isinstance(member.scorer, LinearScorer)
    weights = dict(member.scorer.weights)
    own = {label for classifier in classifiers.values() for label in classifier.labels} - {NO}
    labels = [*base.labels, *sorted(own - set(base.labels))]
    senses = LinearScorer({"senses": weights.pop("senses")})
    scorer = PaperScorer(
        scope, classifiers, resources.clusters, resources.lists, senses, labels, base.seen[0]
    )
    shares = dict(member.shares)
    members = [
        Member(scorer, {"senses": shares.pop("senses")}),
        Member(LinearScorer(weights), shares),
    ]
    seen = sorted({*base.seen[0], *own}), sorted({*base.seen[1], *own})
    return replace(base, labels=labels, seen=seen, members=members)
