"""`disco_sense`."""

# No postponed annotations here: spaCy validates `initialize` against the real types.
import gc
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from weakref import WeakKeyDictionary, ref

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_disco import senses, storage
from spacy_disco.components.base import SavedComponent
from spacy_disco.components.brown import write_clusters
from spacy_disco.components.conjuncts import conjuncts_of, write_conjuncts
from spacy_disco.components.coref import read_chains, write_chains
from spacy_disco.components.extensions import (
    BROWN_CLUSTER,
    MENTION_CHAINS,
    RELATIONS,
    register_free_names,
    register_relations,
)
from spacy_disco.features.view import View
from spacy_disco.models.archive import Archive
from spacy_disco.models.model import Model, find_model
from spacy_disco.parsing.classifying import Request, classify
from spacy_disco.parsing.decoding import parse
from spacy_disco.parsing.explaining import Evidence, explain
from spacy_disco.parsing.text import Text
from spacy_disco.relations import Relation

_parsers: WeakKeyDictionary[Doc, dict[str, "ref[DiscourseParser]"]] = WeakKeyDictionary()


def parser_of(doc: Doc, attr: str = RELATIONS) -> "DiscourseParser | None":
    """The component that parsed a Doc in this process, while that component lives."""
    parser = _parsers.get(doc, {}).get(attr)
    return parser() if parser else None


@contextmanager
def _no_collection() -> Iterator[None]:
    """A Doc's scratch lists hold no cycles, but their number would set off a full garbage
    collection, which takes as long as parsing ten thousand words."""
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


class DiscourseParser(SavedComponent):
    def __init__(
        self, nlp: Language, name: str, *, model: str, attr: str, encoder: str | None
    ) -> None:
        super().__init__(nlp, name)
        self.attr = attr
        self._register()
        self._source = model
        self._overrides = {"encoder": encoder} if encoder else {}
        self._model: Model | None = None
        self._last_view: View | None = None
        if not self.is_restored:
            self._model = self.weights

    def _register(self) -> None:
        register_relations(self.attr)
        register_free_names()

    def _archive(self) -> Archive:
        return self.weights.to_archive()

    def _load(self, archive: Archive) -> None:
        self._model, self._last_view = Model.from_archive(archive, self._overrides), None

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_model": self.weights, "_last_view": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._register()

    @property
    def weights(self) -> Model:
        """Not named `model`, which spaCy reads as soon as a component is made."""
        if self._model is None:
            self._load(Archive.read(find_model(self._source)))
        assert self._model
        return self._model

    @property
    def labels(self) -> tuple[str, ...]:
        # spaCy asks while it is still restoring the pipeline, before there are weights.
        labels = self._model.labels if self._model else ()
        return tuple(label for label in labels if label != senses.NOREL)

    def _view(self, doc: Doc) -> View:
        text = Text(doc)
        return View(text, self.weights.clusters, conjuncts_of(text), read_chains(text))

    def __call__(self, doc: Doc) -> Doc:
        with _no_collection():
            self._annotate(doc)
        return doc

    def _annotate(self, doc: Doc) -> None:
        view = self._view(doc)
        text = view.text
        storage.write(doc, self.attr, parse(self.weights, view), text.string)
        write_conjuncts(text, view.conjuncts, self.attr)
        if not storage.has(doc, MENTION_CHAINS):
            write_chains(text, view.chains)
        if not storage.has(doc, BROWN_CLUSTER):
            write_clusters(doc, text.words, view.clusters.paths[view.classes])
        _parsers.setdefault(doc, {})[self.attr] = ref(self)

    def _recent_view(self, doc: Doc) -> View:
        """Callers ask about one Doc many times in a row, so its analysis is kept."""
        view = self._last_view
        if view is None or view.text.doc is not doc or view.text.token_count != len(doc):
            view = self._last_view = self._view(doc)
        if not len(view):
            raise ValueError("This Doc has no words.")
        return view

    def classify(self, pairs: Iterable[Sequence[Any]]) -> list[Relation]:
        """One Relation for each `(arg1, arg2[, connective[, type]])`. No Doc is changed."""
        by_doc: dict[Doc, dict[int, Request]] = defaultdict(dict)
        for number, request in enumerate(map(Request.of, pairs)):
            by_doc[request.arg1.doc][number] = request
        found: dict[int, Relation] = {}
        for doc, requests in by_doc.items():
            relations = classify(self.weights, self._recent_view(doc), list(requests.values()))
            found.update(zip(requests, relations, strict=True))
        return [found[number] for number in sorted(found)]

    def explain(self, relation: Relation, n: int = 5) -> list[Evidence]:
        """The features that weigh most for a relation's sense, the heaviest first."""
        if not isinstance(relation, Relation):
            raise TypeError(f"explain takes a Relation, not {type(relation).__name__}.")
        return explain(self.weights, self._recent_view(relation.doc), relation)[:n]

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        trainer: Callable[[Language], Any] | None = None,
    ) -> None:
        """Fit a new model if the config names a trainer. Otherwise the weights stay."""
        if trainer and nlp:
            self._model, self._last_view = trainer(nlp), None

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        from spacy_disco.evaluation.scorer import score_docs

        examples = list(examples)
        scores = score_docs(
            (e.reference for e in examples), (e.predicted for e in examples), self.attr
        )
        del scores["precision_at_score"]
        return scores
