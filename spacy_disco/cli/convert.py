"""`spacy-disco convert`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer
from spacy.tokens import Doc

from spacy_disco.cli import options
from spacy_disco.cli.messages import progress
from spacy_disco.cli.outputs import Destination
from spacy_disco.cli.pipelines import DEFAULT_PIPELINE, load_spacy, load_tokenizer
from spacy_disco.components.extensions import get_relations
from spacy_disco.corpora import DOC_ID
from spacy_disco.corpora.files import InputError, ReadOptions
from spacy_disco.corpora.reading import read_docs
from spacy_disco.corpora.relabel import relabel

# The other formats hold only characters, and are written many times faster without a parse.
_NEED_A_PARSE = ("docbin", "conll-gold", "rels", "conllu")


def convert(
    paths: Annotated[
        list[Path], typer.Argument(metavar="CORPUS", help="Files or folders with relations.")
    ],
    output: options.Output = None,
    format: options.Format = None,
    split: options.Split = None,
    inventory: options.Inventory = None,
    fold_entrel: Annotated[
        bool, typer.Option("--fold-entrel", help="Make each EntRel an Implicit Expansion.")
    ] = False,
    input_format: options.CorpusFormat = None,
    raw: options.Raw = None,
    encoding: options.Encoding = None,
    pipeline: options.Pipeline = DEFAULT_PIPELINE,
) -> None:
    """Write a corpus in another format, such as a DocBin to train on."""
    destination = Destination.of(output, format, paths)
    destination.with_text = True
    nlp = load_spacy(pipeline) if destination.format in _NEED_A_PARSE else load_tokenizer()
    reading = ReadOptions(encoding, raw, split)
    docs: Iterable[Doc] = (d for path in paths for d in read_docs(path, nlp, input_format, reading))
    if destination.format not in ("conllu", "tok", "docbin"):
        docs = with_relations(docs)
    destination.write(relabel(progress(docs), inventory, fold_entrel))


def with_relations(docs: Iterable[Doc]) -> Iterator[Doc]:
    for doc in docs:
        if get_relations(doc) is None:
            raise InputError(
                f"{doc.user_data[DOC_ID]}: the input holds no relations for it. "
                "To find some, use spacy-disco parse."
            )
        yield doc
