"""What goes to standard error, and the exit status."""

from __future__ import annotations

import logging
import sys
import time
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, TypeVar

import typer
from tqdm import tqdm

from spacy_disco.corpora.files import InputError, logger

SOME_FAILED, NOTHING_DONE = 1, 2
Item = TypeVar("Item")


class _AboveTheBar(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tqdm.write(f"{record.levelname.lower()}: {record.getMessage()}", file=sys.stderr)


def reporting(command: Callable[..., None]) -> Callable[..., None]:
    """A fault in the input or the set-up ends the command with its message, and no traceback."""

    @wraps(command)
    def run(**options: Any) -> None:
        handler = _AboveTheBar()
        logger.addHandler(handler)
        try:
            command(**options)
        except BrokenPipeError:
            raise
        except (ValueError, OSError, ImportError) as error:
            logger.error(str(error))
            raise typer.Exit(NOTHING_DONE) from None
        finally:
            logger.removeHandler(handler)

    return run


def progress(
    items: Iterable[Item], unit: str = " docs", total: int | None = None
) -> Iterable[Item]:
    """With a bar, if standard error is a terminal."""
    return tqdm(items, unit=unit, total=total, disable=None, leave=False)


def count_quickly(items: Iterable[object], seconds: float = 1) -> int | None:
    """For a bar's total, from a reading of the input that is given up if it is slow."""
    deadline, count = time.monotonic() + seconds, 0
    logger.disabled = True
    try:
        for item in items:
            count += not isinstance(item, InputError)
            if time.monotonic() > deadline:
                return None
        return count
    finally:
        logger.disabled = False


class Failures:
    """Bad documents, which are reported as they come while the rest go on."""

    def __init__(self) -> None:
        self.count = 0

    def add(self, error: InputError) -> None:
        self.count += 1
        logger.error(str(error))

    def finish(self) -> None:
        if self.count:
            logger.error(f"{self.count} failed, as listed above. The rest were written.")
            raise typer.Exit(SOME_FAILED)
