"""Training a whole model from DocBins, as `configs/` describes it."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, DocBin

from spacy_disco.clusters import Clusters, read_paths
from spacy_disco.components.extensions import set_relations
from spacy_disco.corpora import DOC_ID
from spacy_disco.corpora.documents import is_masked
from spacy_disco.features.view import View
from spacy_disco.inventories import Spellings
from spacy_disco.models.archive import Archive
from spacy_disco.models.model import QUESTIONS, Member, Model, find_model, shipped_clusters
from spacy_disco.parsing.text import Text
from spacy_disco.training.distilling import taught_examples
from spacy_disco.training.examples import (
    collect_labels,
    collect_lexicon,
    gold_example,
    gold_relations,
)
from spacy_disco.training.linear import LinearSettings, fit_linear
from spacy_disco.training.tuning import tune


def read_docbins(path: str | Path | None, nlp: Language) -> Iterator[Doc]:
    """From a .spacy file or a folder of them. Docs that have no parse get one from `nlp`."""
    if not path or not Path(path).exists():
        raise ValueError(f"There is no corpus at {path!r}. Set --paths.train and --paths.dev.")
    path = Path(path)
    for file in sorted(path.rglob("*.spacy")) if path.is_dir() else [path]:
        for doc in DocBin().from_disk(file).get_docs(nlp.vocab):
            yield doc if doc.has_annotation("DEP") else _parsed(doc, nlp)


def _parsed(doc: Doc, nlp: Language) -> Doc:
    # `spacy assemble` disables the components that it takes from another pipeline.
    for _, component in nlp.components:
        if hasattr(component, "model"):
            doc = component(doc)
    return doc


@dataclass(frozen=True, kw_only=True)
class Trainer:
    train: str | None
    dev: str | None
    # LinearSettings for each question.
    linear: Mapping[str, Mapping[str, Any]]
    # EncoderSettings, for a model that has an encoder beside its linear models.
    encoder: Mapping[str, Any] | None = None
    # A paths file of Brown clusters, instead of the shipped table.
    clusters: str | None = None
    # `teacher`, a model; `texts`, DocBins that it labels; `weight`, against 1 for a gold example.
    distil: Mapping[str, Any] | None = None

    def __call__(self, nlp: Language) -> Model:
        settings = {question: LinearSettings(**self.linear[question]) for question in QUESTIONS}
        spelling = Spellings()
        train, dev = (_gold_texts(path, nlp, spelling) for path in (self.train, self.dev))
        seen = collect_labels(text.doc for text in train)
        own = self.clusters and Clusters.from_paths(read_paths(self.clusters))
        labels = sorted({*seen[0], *seen[1]})
        model = Model(collect_lexicon(train), labels, seen, own or shipped_clusters(), [])
        examples = [gold_example(model, View(text, model.clusters)) for text in train]
        taught = []
        if self.distil:
            teacher = Model.from_archive(Archive.read(find_model(self.distil["teacher"])))
            lessons = taught_examples(model, teacher, read_docbins(self.distil["texts"], nlp))
            taught = [replace(example, weight=self.distil["weight"]) for example in lessons]
        scorers: list[Any] = [fit_linear(examples + taught, settings)]
        if self.encoder:
            from spacy_disco.training.encoder import EncoderSettings, fit_encoder

            scorers.append(fit_encoder(model, examples, EncoderSettings(**self.encoder)))
        model.members = [Member(scorer, dict.fromkeys(QUESTIONS, 1.0)) for scorer in scorers]
        print("Calibrating on the development set", file=sys.stderr)
        tune(model, [gold_example(model, View(text, model.clusters)) for text in dev])
        return model


def _gold_texts(path: str | None, nlp: Language, spelling: Spellings) -> list[Text]:
    texts = []
    for doc in read_docbins(path, nlp):
        if is_masked(doc.text):
            name = doc.user_data.get(DOC_ID, "a Doc")
            raise ValueError(f"{path}: the text of {name} is masked with underscores. Remove it.")
        respelled = [rel.replace(sense=spelling(rel.sense)) for rel in gold_relations(doc)]
        set_relations(doc, respelled)
        texts.append(Text(doc))
    if not any(gold_relations(text.doc) for text in texts):
        raise ValueError(f"{path} holds no relations.")
    return [text for text in texts if len(text)]
