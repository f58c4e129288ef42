"""The package as users get it."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
DEMO = ROOT / "scripts/demo.py"


@pytest.mark.skipif(not os.environ.get("DISCO_DOWNLOADS"), reason="building downloads setuptools")
def test_a_wheel_built_from_git_works_elsewhere(tmp_path):
    def run(*command, **options):
        return subprocess.check_output(
            [sys.executable, *command], cwd=tmp_path, text=True, **options
        )

    run("-m", "pip", "wheel", "--quiet", "--no-deps", f"git+{ROOT.as_uri()}")
    (wheel,) = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    env = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    code = "import spacy_disco as d; print(d.__file__, len(d.render([])))"
    assert run("-c", code, env=env).startswith(str(tmp_path))
    assert "Explicit Contingency.Cause.Result “so”" in run(DEMO, env=env)
    assert (tmp_path / "site/spacy_disco/models/weights/accurate/model.json").exists()


def test_the_accurate_model_names_its_extra():
    code = (
        "import sys, spacy; sys.modules['transformers'] = None\n"
        "spacy.blank('en').add_pipe('disco_sense', config={'model': 'accurate'})"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert 'pip install ".[accurate]"' in done.stderr
