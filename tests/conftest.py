import os
from pathlib import Path

import pytest
import spacy
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def english():
    """en_core_web_sm alone. Shared by all tests, so add nothing to it."""
    return spacy.load("en_core_web_sm")


@pytest.fixture(scope="session")
def nlp():
    """en_core_web_sm with disco_sense. Shared by all tests, so add nothing to it."""
    pipeline = spacy.load("en_core_web_sm")
    pipeline.add_pipe("disco_sense")
    return pipeline


@pytest.fixture(scope="session")
def data():
    """The folder of corpora that DISCO_DATA names."""
    folder = os.environ.get("DISCO_DATA")
    if not folder:
        pytest.skip("DISCO_DATA names no folder of corpora")
    return Path(folder).resolve()
