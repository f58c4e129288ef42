"""The pipeline that a command runs."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from spacy_disco.components.extensions import RELATIONS
from spacy_disco.corpora.files import MAX_CHARACTERS, InputError

DEFAULT_PIPELINE = "en_core_web_sm"
FACTORY = "disco_sense"
# spaCy keeps every word that it has seen. Past this many, a fresh pipeline lets go of them.
MOST_WORDS_KEPT = 200_000


def load_spacy(name: str, exclude: tuple[str, ...] = ()) -> Language:
    if not spacy.util.is_package(name) and not Path(name, "config.cfg").is_file():
        raise InputError(
            f"{name}: no spaCy pipeline is installed or saved under that name. To get the usual "
            f"one: python -m spacy download {DEFAULT_PIPELINE}"
        )
    return spacy.load(name, exclude=exclude)


def load_tokenizer() -> Language:
    nlp = spacy.blank("en")
    nlp.max_length = MAX_CHARACTERS
    return nlp


@dataclass(frozen=True)
class Recipe:
    """All that another process needs to load the same pipeline."""

    pipeline: str = DEFAULT_PIPELINE
    model: str | None = None
    # Relations need neither, so they are loaded only for formats that keep them.
    lemmas_and_entities: bool = False

    def load(self) -> Language:
        pipeline, model = self.pipeline, self.model
        if model and Path(model, "config.cfg").is_file():
            # A whole pipeline, as `spacy assemble` writes it.
            pipeline, model = model, None
        unused = pipeline.startswith("en_core_web_") and not self.lemmas_and_entities
        nlp = load_spacy(pipeline, ("ner", "lemmatizer") if unused else ())
        own = _name_of_parser(nlp)
        if own and model:
            nlp.remove_pipe(own)
        if model or not own:
            name = f"{FACTORY}_{RELATIONS}" if FACTORY in nlp.component_names else FACTORY
            nlp.add_pipe(FACTORY, name, config={"model": model or "fast"})
        return nlp


def _name_of_parser(nlp: Language) -> str | None:
    for name in nlp.pipe_names:
        if nlp.get_pipe_meta(name).factory == FACTORY:
            if nlp.get_pipe_config(name)["attr"] != RELATIONS:
                raise InputError(
                    f"The command line reads doc._.{RELATIONS}, and this pipeline's {name} has "
                    "another attr. Give the folder of that component as --model."
                )
            return name
    return None


class Loaded:
    """A pipeline whose memory does not grow with the corpus."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self._load()

    def _load(self) -> None:
        self.nlp = self.recipe.load()
        self.parser: Any = self.nlp.get_pipe(str(_name_of_parser(self.nlp)))
        self._words_at_start = len(self.nlp.vocab)

    def fresh(self) -> Language:
        """Call it between documents."""
        if len(self.nlp.vocab) > self._words_at_start + MOST_WORDS_KEPT:
            self._load()
        return self.nlp
