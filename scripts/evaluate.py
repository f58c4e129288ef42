"""Score a model on a split of GUM, and on the further genres of test2 where it is present."""

import subprocess
import sys
from pathlib import Path

import typer

from spacy_disco.corpora.gum import document_names

GUM = Path("assets/gum")


def main(split: str, model: str) -> None:
    splits = [split, "test2"] if split == "test" and document_names(GUM, "test2") else [split]
    for name in splits:
        output = f"metrics/{Path(model).name}-{name}.json"
        typer.echo(f"\nModel {model}, GUM {name} ({output})\n")
        command = ["evaluate", str(GUM), "--split", name, "--model", model, "-o", output]
        if status := subprocess.call([sys.executable, "-m", "spacy_disco", *command]):
            raise typer.Exit(status)


if __name__ == "__main__":
    typer.run(main)
