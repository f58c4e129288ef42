"""A text as the word pieces that an encoder reads, in windows."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from spacy_disco.parsing.text import Run, Text


@dataclass
class Pieces:
    ids: np.ndarray
    # Each word's first piece.
    of_word: np.ndarray
    sentence_starts: list[int]

    def windows(self, size: int, first_size: int | None = None) -> Iterator[Run]:
        """Stretches of at most `size` pieces, which end with a sentence where one fits."""
        start, limit = 0, first_size or size
        while start < len(self.ids):
            end = start + limit
            if end < len(self.ids):
                sentence = self.sentence_starts[bisect_right(self.sentence_starts, end) - 1]
                end = sentence if sentence > start + limit // 2 else end
            yield start, min(end, len(self.ids))
            start, limit = end, size


def read_pieces(text: Text, tokenizer: Any) -> Pieces:
    """Every form of one text gives the same pieces.

    A mask stands before each sentence, where a connective could. The encoder has learnt to guess
    that word, which is most of what an Implicit sense is.
    """
    sentences, paragraphs = set(text.sentence_starts), set(text.paragraph_starts)
    parts, starts, length = [], [], 0
    for i, word in enumerate(text.plain_words):
        space = " " if i in sentences or text.starts[i] > text.ends[i - 1] else ""
        if i in sentences and word.istitle() and word != "I" and text.tags[i][:3] != "NNP":
            word = word.lower()
        lead = ("\n" if i in paragraphs else "") + space
        parts.append(lead + word)
        starts.append(length + len(lead))
        length += len(lead) + len(word)
    encoded = tokenizer(
        "".join(parts).encode("utf-8", "replace").decode(),
        add_special_tokens=False,
        return_offsets_mapping=True,
        verbose=False,
    )
    ends = [end for _, end in encoded["offset_mapping"]]
    first = np.minimum(np.searchsorted(ends, starts, side="right"), max(0, len(ends) - 1))
    gaps = first[text.sentence_starts]
    ids = np.insert(np.array(encoded["input_ids"], np.int64), gaps, tokenizer.mask_token_id)
    of_word = np.minimum(first + np.searchsorted(gaps, first, side="right"), len(ids) - 1)
    return Pieces(ids, of_word, (gaps + np.arange(len(gaps))).tolist())
