"""A scorer that reads each window of a text once, with a pretrained encoder and our adapters."""

from __future__ import annotations

from collections.abc import Mapping
from threading import Lock
from typing import Any

import numpy as np
from thinc.api import get_torch_default_device

from spacy_disco.features.view import View
from spacy_disco.models.archive import Arrays
from spacy_disco.models.heads import Heads, head_inputs, parse_columns
from spacy_disco.models.pieces import read_pieces
from spacy_disco.models.pretrained import load_pretrained, torch
from spacy_disco.models.quantizing import quantize

# Pieces that a window reads beyond its own. The sentence before matters more than the next.
LEFT_CONTEXT, RIGHT_CONTEXT = 36, 8


def encode(encoder: Any, tokenizer: Any, ids: np.ndarray) -> torch.Tensor:
    framed = [[tokenizer.cls_token_id, *ids.tolist(), tokenizer.sep_token_id]]
    return encoder(torch.tensor(framed, device=encoder.device)).last_hidden_state[0, 1:-1]


def pack(tensors: Mapping[str, torch.Tensor]) -> Arrays:
    """Matrices as bytes, with a scale for each row."""
    arrays = {}
    for name, tensor in tensors.items():
        values = tensor.detach().float().cpu().numpy()
        if values.ndim == 2:
            arrays[f"{name}:scale"] = scale = np.abs(values).max(1, keepdims=True) / 127 + 1e-12
            values = np.round(values / scale).astype(np.int8)
        arrays[name] = values
    return arrays


def _unpack(arrays: Arrays) -> dict[str, torch.Tensor]:
    return {
        name: torch.tensor(values * arrays.get(f"{name}:scale", 1), dtype=torch.float32)
        for name, values in arrays.items()
        if not name.endswith(":scale")
    }


class EncoderScorer:
    kind = "encoder"

    def __init__(self, settings: Mapping[str, Any], arrays: Arrays) -> None:
        self.settings = {key: settings[key] for key in ("encoder", "window", "labels")}
        self.arrays = arrays
        self._tokenizing = Lock()
        tensors = _unpack(arrays)
        encoder, self.tokenizer = load_pretrained(settings["encoder"])
        self.heads = Heads(encoder.config.hidden_size, settings["labels"])
        try:
            self.heads.load_state_dict({k[6:]: v for k, v in tensors.items() if k[:6] == "heads."})
            for layer in (name.removesuffix(".up") for name in tensors if name.endswith(".up")):
                change = tensors[f"{layer}.up"] @ tensors[f"{layer}.down"]
                encoder.get_submodule(layer).weight += change
        except (AttributeError, RuntimeError) as error:
            raise ValueError(
                f"{settings['encoder']!r} is not the encoder that this model was trained with."
            ) from error
        self.device = get_torch_default_device()
        if self.device.type == "cpu":
            quantize(encoder, self.tokenizer)
        else:
            encoder.to(self.device, torch.float16)
        self.encoder = encoder
        self.heads.to(self.device).eval()

    def __reduce__(self) -> tuple:
        # The base encoder is loaded again by name, not sent along.
        return type(self), (self.settings, self.arrays)

    def _vectors(self, view: View) -> torch.Tensor:
        if self not in view.cache:
            with self._tokenizing:
                pieces = read_pieces(view.text, self.tokenizer)
            size = self.settings["window"] - LEFT_CONTEXT - RIGHT_CONTEXT
            parts = []
            for start, end in pieces.windows(size, first_size=size + LEFT_CONTEXT):
                first = max(0, start - LEFT_CONTEXT)
                read = encode(self.encoder, self.tokenizer, pieces.ids[first : end + RIGHT_CONTEXT])
                parts.append(read[start - first : end - first])
            parse = parse_columns(view)
            view.cache[self] = self.heads.word_vectors(torch.cat(parts), pieces.of_word, parse)
        return view.cache[self]

    def score(self, question: str, view: View, rows: Any) -> np.ndarray:
        with torch.inference_mode():
            logits = self.heads.of[question](self._vectors(view), head_inputs(question, view, rows))
        return (logits if question == "senses" else logits[:, 0]).cpu().numpy()

    def save(self) -> tuple[dict[str, Any], Arrays]:
        return self.settings, self.arrays

    @classmethod
    def load(cls, settings: Mapping[str, Any], arrays: Arrays) -> EncoderScorer:
        return cls(settings, arrays)
