import shlex

import pytest
from typer.testing import CliRunner

from spacy_disco.cli import app, pipelines


@pytest.fixture
def run(tmp_path, monkeypatch, nlp, english):
    """Runs a command in `tmp_path`, in this process, on the pipelines that are already loaded."""
    load = pipelines.Recipe.load
    shared = {pipelines.Recipe(lemmas_and_entities=flag) for flag in (True, False)}
    monkeypatch.setattr(pipelines.Recipe, "load", lambda r: nlp if r in shared else load(r))
    monkeypatch.setattr("spacy_disco.cli.convert.load_spacy", lambda name: english)
    monkeypatch.chdir(tmp_path)

    def invoke(command, stdin=None, status=0):
        result = CliRunner().invoke(app, shlex.split(command), stdin, catch_exceptions=False)
        assert result.exit_code == status, result.stderr
        return result

    return invoke
