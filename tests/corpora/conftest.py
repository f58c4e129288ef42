import pytest
import spacy

from spacy_disco.corpora.reading import read_corpus


@pytest.fixture(scope="session")
def blank():
    return spacy.blank("en")


@pytest.fixture(scope="session")
def read(blank):
    return lambda path, *args, **options: list(read_corpus(path, blank, *args, **options))
