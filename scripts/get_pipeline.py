"""Install a spaCy pipeline: from conda-forge where micromamba is on the PATH, else from spaCy."""

import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib.util import find_spec
from pathlib import Path


def main(name: str = "en_core_web_sm") -> None:
    if find_spec(name):
        return
    if not shutil.which("micromamba"):
        subprocess.check_call([sys.executable, "-m", "spacy", "download", name])
        return
    with tempfile.TemporaryDirectory() as scratch:
        prefix = Path(scratch, "pipeline")
        create = ["micromamba", "create", "-q", "-y", "--no-deps", "-c", "conda-forge"]
        subprocess.check_call([*create, "-p", prefix, f"spacy-model-{name}"])
        metadata = next(prefix.rglob(f"{name}-*.dist-info"))
        for folder in (metadata, metadata.with_name(name)):
            shutil.copytree(folder, Path(sysconfig.get_path("purelib"), folder.name))


if __name__ == "__main__":
    main(*sys.argv[1:])
