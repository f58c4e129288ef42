"""Which words can be verbs, whatever the tagger said."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import srsly

WEIGHTS = Path(__file__).parents[2] / "models" / "weights" / "conjuncts"
VERBS = "verbs.json.gz"
NOT_A_VERB = "-00"


@cache
def verb_forms() -> dict[str, str]:
    """Three characters for each word form.

    They are its inflection (b, s, d or g), and two grades from 0 to 4: how often the word is a
    verb, and how often that verb takes an object.
    """
    words = srsly.read_gzip_json(WEIGHTS / VERBS)
    assert isinstance(words, dict)
    return {word: code for code, listed in words.items() for word in listed.split()}
