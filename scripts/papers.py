"""Run both papers' experiments, on GDTB or on a PDTB with the papers' sections."""

import subprocess
import sys

import typer


def run(*arguments: str) -> None:
    if status := subprocess.call([sys.executable, "-m", *arguments]):
        raise typer.Exit(status)


def main(pdtb: str = "") -> None:
    if pdtb:
        for split in ("train", "dev", "test"):
            output = f"corpus/pdtb/{split}.spacy"
            run("spacy_disco", "convert", pdtb, "--split", f"ji-{split}", "-o", output)
        run("spacy_disco.papers", "corpus/pdtb", "assets/lexicons", "metrics/papers-pdtb")
    else:
        run("spacy", "project", "run", "get-gum")
        run("spacy", "project", "run", "convert")
        run(
            "spacy_disco.papers",
            "corpus",
            "assets/lexicons",
            "metrics/papers",
            "--gum",
            "assets/gum",
        )


if __name__ == "__main__":
    typer.run(main)
