from pathlib import Path

import pytest
import spacy
from markup import gold_doc
from spacy.tokens import DocBin

CONFIGS = Path(__file__).parents[2] / "configs"
CLAUSES = ["the dog barked", "we went home", "the soup was cold", "she sold her car"]


@pytest.fixture(scope="package")
def gold(english):
    """A corpus with senses of its own."""
    pairs = [(a, b) for a in CLAUSES for b in CLAUSES if a != b]
    frames = {
        "[{}]arg1 [because]conn [{}]arg2.": "Why",
        "[{}]arg1, [but]conn [{}]arg2.": "Yet",
        "[{}]arg1. [Soon {}]arg2.": "Next",
    }
    return [
        gold_doc(english, frame.format(a.capitalize(), b), sense)
        for frame, sense in frames.items()
        for a, b in pairs
    ]


@pytest.fixture
def train(gold, tmp_path):
    """Runs a config's trainer as `spacy assemble` does, and gives the component."""

    def run(name, docs=gold, **overrides):
        path = str(tmp_path / "gold.spacy")
        DocBin(docs=docs, store_user_data=True).to_disk(path)
        prefix = "initialize.components.disco_sense.trainer."
        changes = {prefix + key.replace("__", "."): value for key, value in overrides.items()}
        changes |= {"paths.train": path, "paths.dev": path}
        config = spacy.util.load_config(CONFIGS / name, changes, interpolate=True)
        settings = spacy.registry.resolve(config["initialize"]["components"]["disco_sense"])
        nlp = spacy.blank("en")
        disco = nlp.add_pipe("disco_sense")
        disco.initialize(list, nlp=nlp, **settings)
        return disco

    return run
