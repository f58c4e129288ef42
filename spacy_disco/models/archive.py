"""The files of a model: JSON and arrays, neither of which can run code when it is read."""

from __future__ import annotations

import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

FORMAT = 1
MANIFEST = "model.json"

Arrays = dict[str, np.ndarray]


class Archive:
    """A model's files by name, and where they came from, for messages."""

    def __init__(self, files: Mapping[str, bytes], origin: str | Path = "") -> None:
        self.files = dict(files)
        self.origin = Path(origin)

    @classmethod
    def read(cls, folder: Path) -> Archive:
        paths = [*folder.glob("*.json"), *folder.glob("*.npz")]
        return cls({path.name: path.read_bytes() for path in paths}, folder)

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in self.files.items():
            (folder / name).write_bytes(content)

    def _content(self, name: str) -> bytes:
        if name not in self.files:
            raise ValueError(f"{self.origin / name} is missing, so this is not a whole model.")
        return self.files[name]

    def _damaged(self, name: str, error: Exception) -> ValueError:
        return ValueError(f"{self.origin / name} is cut off or damaged ({error}). Copy it again.")

    def manifest(self) -> dict[str, Any]:
        content = self._content(MANIFEST)
        try:
            manifest = json.loads(content)
            is_newer = manifest["format"] > FORMAT
        except (ValueError, KeyError, TypeError) as error:
            raise self._damaged(MANIFEST, error) from error
        if is_newer:
            raise ValueError(
                f"{self.origin / MANIFEST} has format {manifest['format']}, and this version of "
                f"spacy-disco reads up to {FORMAT}. Upgrade spacy-disco."
            )
        return manifest

    def arrays(self, name: str) -> Arrays:
        content = self._content(name)
        try:
            with np.load(io.BytesIO(content), allow_pickle=False) as archive:
                return dict(archive)
        except (ValueError, EOFError, OSError, zipfile.BadZipFile, zlib.error) as error:
            raise self._damaged(name, error) from error

    def add_manifest(self, manifest: Mapping[str, Any]) -> None:
        content = json.dumps({"format": FORMAT, **manifest}, indent=1, ensure_ascii=False)
        self.files[MANIFEST] = content.encode() + b"\n"

    def add_arrays(self, name: str, arrays: Mapping[str, Any]) -> None:
        buffer = io.BytesIO()
        np.savez_compressed(buffer, **arrays)
        self.files[name] = buffer.getvalue()
