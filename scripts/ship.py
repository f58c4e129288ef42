"""Copy a trained model into the package, as `fast` or `accurate`."""

from pathlib import Path

import typer

from spacy_disco.models.archive import Archive
from spacy_disco.models.model import SHIPPED, find_model


def main(trained: Path, name: str) -> None:
    Archive.read(find_model(trained)).write(SHIPPED / name)


if __name__ == "__main__":
    typer.run(main)
