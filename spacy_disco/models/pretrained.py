"""The pretrained encoder and its optional dependencies, which only this module looks for."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

try:
    import torch
    import transformers
except ImportError as error:
    raise ImportError(
        "The accurate model needs torch and transformers. In the spacy-disco folder, run "
        'pip install ".[accurate]".'
    ) from error

__all__ = ["has_fast_bfloat16", "load_pretrained", "replace_layers", "torch"]


def load_pretrained(name: str) -> tuple[Any, Any]:
    """The encoder, frozen and in float32, and its tokenizer."""
    verbosity = transformers.logging.get_verbosity()
    # The language-model head that we leave out would be reported as a fault.
    transformers.logging.set_verbosity_error()
    try:
        encoder = transformers.AutoModel.from_pretrained(name)
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    except (OSError, ValueError) as error:
        raise OSError(
            f"The encoder {name!r} could not be loaded. Connect once, so that it downloads from "
            "huggingface.co, or name a folder that holds a copy: "
            'config={"model": "accurate", "encoder": "/path/to/folder"}.'
        ) from error
    finally:
        transformers.logging.set_verbosity(verbosity)
    if tokenizer.mask_token_id is None:
        raise ValueError(f"The encoder {name!r} has no mask token. Use one like RoBERTa.")
    encoder.pooler = None
    return encoder.float().eval().requires_grad_(False), tokenizer


def has_fast_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported()
    return device.type == "cpu" and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()


def replace_layers(encoder: Any, change: Callable[[str, Any], Any]) -> None:
    """Put `change(name, layer)` in place of each linear layer."""
    names = [n for n, layer in encoder.named_modules() if isinstance(layer, torch.nn.Linear)]
    for name in names:
        parent, _, child = name.rpartition(".")
        setattr(encoder.get_submodule(parent), child, change(name, encoder.get_submodule(name)))
