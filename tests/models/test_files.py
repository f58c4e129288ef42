import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_disco.models.linear import Weights
from spacy_disco.models.model import SHIPPED


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SHIPPED / "fast", tmp_path / "model")


def load(folder):
    spacy.blank("en").add_pipe("disco_sense", config={"model": str(folder)})


@pytest.mark.parametrize("name", ["model.json", "linear-0.npz", "clusters.npz"])
@pytest.mark.parametrize("share", [0, 0.5])
def test_a_truncated_file_is_named(folder, name, share):
    content = (folder / name).read_bytes()
    (folder / name).write_bytes(content[: int(share * len(content))])
    with pytest.raises(ValueError, match=f"{name} is cut off"):
        load(folder)


def test_a_newer_format_is_named(folder):
    manifest = json.loads((folder / "model.json").read_bytes())
    (folder / "model.json").write_text(json.dumps(manifest | {"format": 99}))
    with pytest.raises(ValueError, match=r"model.json has format 99"):
        load(folder)


def test_pickled_arrays_are_not_loaded(folder):
    np.savez(folder / "linear-0.npz", table=np.array([{"a": 1}], object))
    with pytest.raises(ValueError, match=r"linear-0.npz"):
        load(folder)


@pytest.mark.parametrize(("name", "megabytes"), [("fast", 15), ("accurate", 20)])
def test_shipped_size(name, megabytes):
    assert 1e6 < sum(path.stat().st_size for path in (SHIPPED / name).iterdir()) < megabytes * 1e6


@given(st.sets(st.integers(-40, 40), min_size=1), st.lists(st.integers(-50, 50), min_size=1))
def test_keys_are_found_even_when_they_share_a_slot(known, asked):
    keys = [0, *(key * 64 + 1 for key in sorted(known))]
    asked = [key * 64 + 1 for key in asked]
    found = Weights([], np.int32(keys), np.zeros(len(keys))).find(np.int32(asked))
    assert found.tolist() == [keys.index(key) if key in keys else 0 for key in asked]


def test_a_model_saved_in_format_1_opens(english):
    folder = str(Path(__file__).parents[1] / "saved/model-format-1")
    disco = spacy.blank("en").add_pipe("disco_sense", config={"model": folder})
    texts = ["We went home because the dog barked.", "We went home. Soon the dog barked."]
    assert [[rel.sense for rel in disco(english(text))._.relations] for text in texts] == [
        ["Why"],
        ["Next"],
    ]
