"""Documents through the pipeline in order, a batch at a time, in one process or several."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache

from spacy.language import Language
from spacy.tokens import Doc

from spacy_disco.cli.long_texts import PART, parse_text
from spacy_disco.cli.messages import Failures
from spacy_disco.cli.pipelines import Loaded, Recipe
from spacy_disco.corpora.documents import Document
from spacy_disco.corpora.files import InputError

BATCH_CHARACTERS, BATCH_DOCUMENTS = 20_000, 256
Batch = list[Document]


def parse_documents(
    documents: Iterable[Document | InputError],
    loaded: Loaded,
    failures: Failures,
    n_process: int = 1,
) -> Generator[tuple[Document, Doc], None, None]:
    """Only the text reaches the pipeline. A document that fails is reported and left out."""
    batches = _batches(documents, failures)
    results = (
        _in_processes(batches, loaded, n_process)
        if n_process > 1
        else ((batch, _parse(loaded.fresh(), [d.text for d in batch])) for batch in batches)
    )
    for batch, docs in results:
        for document, doc in zip(batch, docs, strict=True):
            if isinstance(doc, str):
                failures.add(InputError(f"{document.id}: {doc}"))
            else:
                yield document, document.mark(doc)


def _batches(documents: Iterable[Document | InputError], failures: Failures) -> Iterator[Batch]:
    batch: Batch = []
    size = 0
    for document in documents:
        if isinstance(document, InputError):
            failures.add(document)
            continue
        if batch and (
            size + len(document.text) > BATCH_CHARACTERS or len(batch) == BATCH_DOCUMENTS
        ):
            yield batch
            batch, size = [], 0
        batch.append(document)
        size += len(document.text)
    if batch:
        yield batch


def _parse(nlp: Language, texts: list[str]) -> list[Doc | str]:
    """Each text's Doc, or what went wrong with it."""
    try:
        if len(texts[0]) > PART:
            return [parse_text(nlp, texts[0], with_bar=not multiprocessing.parent_process())]
        return list(nlp.pipe(texts))
    except Exception as error:
        if len(texts) > 1:
            return [result for text in texts for result in _parse(nlp, [text])]
        return [f"could not be parsed ({type(error).__name__}: {error})"]


def _in_processes(
    batches: Iterable[Batch], loaded: Loaded, n_process: int
) -> Iterator[tuple[Batch, list[Doc | str]]]:
    """Not `nlp.pipe(n_process=...)`, where one bad text loses its whole batch without a name."""
    os.environ.setdefault("OMP_NUM_THREADS", str(max((os.cpu_count() or 1) // n_process, 1)))
    waiting: deque[tuple[Batch, Future]] = deque()

    def collect() -> tuple[Batch, list[Doc | str]]:
        batch, future = waiting.popleft()
        vocab = loaded.fresh().vocab
        results = future.result()
        return batch, [r if isinstance(r, str) else Doc(vocab).from_bytes(r) for r in results]

    others = set(multiprocessing.active_children())
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(n_process, context, _follow_parent) as pool:
        try:
            for batch in batches:
                texts = [document.text for document in batch]
                waiting.append((batch, pool.submit(_parse_to_bytes, loaded.recipe, texts)))
                if len(waiting) > 4 * n_process:
                    yield collect()
            while waiting:
                yield collect()
        except BrokenProcessPool:
            raise OSError("A worker was killed, perhaps for memory. Lower --n-process.") from None
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends if that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


_loaded_once = cache(Loaded)


def _parse_to_bytes(recipe: Recipe, texts: list[str]) -> list[bytes | str]:
    docs = _parse(_loaded_once(recipe).fresh(), texts)
    return [doc if isinstance(doc, str) else doc.to_bytes(exclude=["tensor"]) for doc in docs]
