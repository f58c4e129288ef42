"""Time every public interface beside en_core_web_sm, on GUM's test and training texts."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import spacy
import typer
from spacy.language import Language
from spacy.tokens import Doc, DocBin

import spacy_disco
from spacy_disco.cli.outputs import Destination
from spacy_disco.corpora import gum
from spacy_disco.corpora.reading import read_corpus
from spacy_disco.evaluation.report import markdown_table

PIPELINE = "en_core_web_sm"
COMPONENTS = ("disco_brown", "disco_coref", "disco_conjuncts", "disco_sense")
WRITTEN = ("jsonl", "csv", "summary", "conll", "conll-gold", "pdtb3", "rels", "conllu", "tok")
READ = {name: name.removesuffix("-gold") for name in ("jsonl", *WRITTEN[4:])}
SENTENCE = "The plant kept losing money, so its owner closed it and moved production abroad."
Timings = Iterator[tuple[str, float]]


def cpu_seconds(work: Callable[[], Any]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def component_times(docs: list[Doc], parts: Language) -> Timings:
    for name in COMPONENTS:
        copies = docs if name == "disco_sense" else [doc.copy() for doc in docs]
        yield name, cpu_seconds(lambda: list(map(parts.get_pipe(name), copies)))  # noqa: B023


def reading_times(docs: list[Doc], disco: Any) -> Timings:
    relations = [rel for doc in docs for rel in doc._.relations]
    sentences = [sentence for doc in docs for sentence in doc.sents]
    saved = DocBin(docs=docs, store_user_data=True).to_bytes()
    work = {
        "doc._.relations, with text": lambda: [
            (rel.arg1.text, rel.arg2.text) for doc in docs for rel in doc._.relations
        ],
        "span._.relations, each sentence": lambda: [s._.relations for s in sentences],
        "classify": lambda: disco.classify([(rel.arg1, rel.arg2) for rel in relations]),
        "explain, each relation": lambda: list(map(disco.explain, relations)),
        "render, with explanations": lambda: spacy_disco.render(docs),
        "DocBin, save": lambda: DocBin(docs=docs, store_user_data=True).to_bytes(),
        "DocBin, open": lambda: [
            doc._.relations for doc in DocBin().from_bytes(saved).get_docs(docs[0].vocab)
        ],
    }
    return ((name, cpu_seconds(job)) for name, job in work.items())


def format_times(docs: list[Doc], tokenizer: Language) -> Timings:
    for number, doc in enumerate(docs):
        doc.user_data["id"] = f"text{number}"
    with tempfile.TemporaryDirectory() as scratch:
        for name in WRITTEN:
            destination = Destination(Path(scratch, name), name, with_text=True)
            yield f"write {name}", cpu_seconds(lambda: destination.write(docs))  # noqa: B023
        for name, format in READ.items():
            found = read_corpus(Path(scratch, name), tokenizer, format)
            yield f"read {format}", cpu_seconds(lambda: list(found))  # noqa: B023


def interface_table(inputs: dict[str, list[str]], model: str) -> dict[str, dict[str, str]]:
    """Each interface's CPU time, in percent of the pipeline's on the same texts."""
    nlp, parts = spacy.load(PIPELINE), spacy.blank("en")
    for name in COMPONENTS:
        parts.add_pipe(name, config={"model": model} if name == "disco_sense" else {})
    parts(nlp(SENTENCE))
    table: dict[str, dict[str, str]] = {}
    for column, texts in inputs.items():
        docs: list[Doc] = []
        parsed = nlp.pipe(texts) if column.startswith("pipe") else map(nlp, texts)
        if "ands" in column:
            parsed = (nlp(one_sentence(nlp, text)) for text in texts)
        base = cpu_seconds(lambda: docs.extend(parsed))  # noqa: B023
        times = dict(component_times(docs, parts))
        if column.endswith("words"):
            times |= reading_times(docs, parts.get_pipe("disco_sense"))
            times |= format_times(docs, spacy.blank("en"))
        table[column] = {f"{PIPELINE}, seconds": f"{base:.2f}"}
        table[column] |= {name: f"{100 * own / base:.1f}%" for name, own in times.items()}
    return table


def one_sentence(nlp: Language, text: str) -> Doc:
    doc = nlp.make_doc(text)
    for token in doc:
        token.is_sent_start = token.i == 0
    return doc


def in_new_process(*arguments: str, stdin: str = "") -> tuple[float, float]:
    """Wall seconds, and peak megabytes."""
    # A child inherits its parent's peak, so a small process in between does the measuring.
    measure = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", measure, sys.executable, *arguments]
    seconds, peak = subprocess.check_output(command, input=stdin, text=True).split()
    return float(seconds), float(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def process_table(short: str, long: str, texts: list[str], model: str) -> dict[str, dict[str, str]]:
    load = f"import spacy, sys; nlp = spacy.load({PIPELINE!r});"
    add = load + f"nlp.add_pipe('disco_sense', config={{'model': {model!r}}});"
    parse = "nlp(sys.stdin.read())"
    pipe = "list(nlp.pipe(sys.stdin.read().split('\\0'), batch_size=4, n_process={}))"
    jobs = {
        "load, one sentence": (parse, SENTENCE),
        "load, 10,000 words": (parse, short),
        "load, 100,000 words": (parse, long),
        "load, pipe, 1 process": (pipe.format(1), "\0".join(texts)),
        "load, pipe, 2 processes": (pipe.format(2), "\0".join(texts)),
    }
    table: dict[str, dict[str, str]] = {"spaCy alone": {}, "with disco_sense": {}}
    for name, (code, text) in jobs.items():
        for column, start in zip(table, (load, add), strict=True):
            table[column][name] = "{:.1f} s, {:.0f} MB".format(
                *in_new_process("-c", start + code, stdin=text)
            )
    cost = in_new_process("-m", "spacy_disco", "parse", "-", "--model", model, stdin=SENTENCE)
    table["with disco_sense"]["command line, one sentence"] = "{:.1f} s, {:.0f} MB".format(*cost)
    return table


def first_words(texts: list[str], count: int) -> str:
    return " ".join("\n\n".join(texts).split(" ")[:count])


def main(root: Path, output: Path, model: str = "fast") -> None:
    test, train = (
        [gum.read_words(gum.files(root, name)[0])[0] for name in gum.document_names(root, split)]
        for split in ("test", "train")
    )
    paragraphs = [paragraph for text in test[::2] for paragraph in text.split("\n\n")]
    short, long = first_words(test, 10_000), first_words(train, 100_000)
    inputs = {
        "one sentence": [SENTENCE] * 200,
        "paragraphs": paragraphs,
        "pipe, paragraphs": paragraphs,
        "pipe, documents": test,
        "500 ands": [" and ".join(["we ran to the old shop in the rain"] * 501)],
        "10,000 words": [short],
        "100,000 words": [long],
    }
    tables = {
        "CPU time": interface_table(inputs, model),
        "New process": process_table(short, long, test, model),
    }
    for title, table in tables.items():
        names = dict.fromkeys(name for column in table.values() for name in column)
        rows = [[name, *(column.get(name, "") for column in table.values())] for name in names]
        print(markdown_table([title, *table], rows), end="\n\n")
    output.write_text(json.dumps({"cores": os.cpu_count(), **tables}, indent=2) + "\n")


if __name__ == "__main__":
    typer.run(main)
