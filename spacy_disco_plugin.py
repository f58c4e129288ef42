"""The factories that spaCy finds through entry points.

spaCy imports this module whenever any pipeline is made. It stands outside the package so that a
pipeline which does not use us pays for no imports and has no extension names taken.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry

Component = Callable[[Doc], Doc]
PARSE = ["token.tag", "token.dep", "token.head"]


@Language.factory("disco_brown", default_config={"paths": None}, assigns=["token._.brown_cluster"])
def make_brown(nlp: Language, name: str, paths: str | None) -> Component:
    from spacy_disco.components.brown import BrownClusterer

    return BrownClusterer(nlp, name, paths=paths)


@Language.factory("disco_conjuncts", requires=PARSE, assigns=["doc._.conjoined_vps"])
def make_conjuncts(nlp: Language, name: str) -> Component:
    from spacy_disco.components.conjuncts import ConjunctFinder

    return ConjunctFinder(nlp, name)


@Language.factory(
    "disco_coref",
    default_config={"source": "sieve", "prefix": "coref_clusters"},
    requires=PARSE,
    assigns=["doc._.mention_chains"],
)
def make_coref(nlp: Language, name: str, source: str, prefix: str) -> Component:
    from spacy_disco.components.coref import CorefResolver

    return CorefResolver(nlp, name, source=source, prefix=prefix)


@Language.factory(
    "disco_sense",
    default_config={"model": "fast", "attr": "relations", "encoder": None},
    requires=PARSE,
    assigns=["doc._.relations", "span._.relations"],
    default_score_weights={"connective_f": 0.0, "arguments_f": 0.0, "parse_f": 1.0},
)
def make_sense(nlp: Language, name: str, model: str, attr: str, encoder: str | None) -> Component:
    from spacy_disco.components.sense import DiscourseParser

    return DiscourseParser(nlp, name, model=model, attr=attr, encoder=encoder)


@registry.misc("spacy_disco.Trainer.v1")
def make_trainer(
    train: str | None,
    dev: str | None,
    linear: dict[str, Any],
    encoder: dict[str, Any] | None = None,
    clusters: str | None = None,
    distil: dict[str, Any] | None = None,
) -> Callable[[Language], Any]:
    from spacy_disco.training.trainer import Trainer

    trainer = Trainer(
        train=train, dev=dev, linear=linear, encoder=encoder, clusters=clusters, distil=distil
    )
    # spaCy's validation would turn a dataclass into a dict.
    return partial(trainer)


@registry.misc("spacy_disco.PaperTrainer.v1")
def make_paper_trainer(paths: dict[str, Any], paper: dict[str, Any]) -> Callable[[Language], Any]:
    from spacy_disco.papers.trainer import PaperTrainer

    return partial(PaperTrainer(paths, paper))
