"""The `spacy-disco` command."""

from __future__ import annotations

import signal
import sys

import typer

from spacy_disco.cli import convert, evaluate, label, parse
from spacy_disco.cli.messages import reporting

app = typer.Typer(
    help="Discourse relations in English text, in the style of the Penn Discourse Treebank.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (parse.parse, label.label, convert.convert, evaluate.evaluate):
    app.command()(reporting(command))


def main() -> None:
    # As an exception, so that unfinished output is cleared away as it is on Ctrl-C.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    app(prog_name="spacy-disco")
