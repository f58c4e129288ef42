"""Running an encoder's linear layers in 8-bit integers.

A few of RoBERTa's channels and pieces have values far above the rest, and one scale for a whole
tensor rounds the rest away. So each piece gets its own scale, and the large channels are evened
out against the weights, as in SmoothQuant (Xiao et al. 2023).
"""

from __future__ import annotations

import warnings
from typing import Any

from spacy_disco.models.pretrained import replace_layers, torch

# Any ordinary prose shows which channels run large.
_SAMPLE = """The ferry was late again on Tuesday, so about 40 people waited under the awning.
"Is it always like this?" asked a visitor, who had never been north of Leeds. Nobody answered.
However, a 2019 study (see Table 3) suggests that delays fall by 12% when crews are paid more;
the authors did not say why. I don't know, I mean, we just kind of gave up and walked home!
First, preheat the oven. Then add the flour, stir well, and let it rest for ten minutes."""


def has_integer_kernel() -> bool:
    """Without VNNI, torch's plain integer product is a slow loop."""
    return getattr(torch.cpu, "_is_vnni_supported", bool)()


class Int8Linear(torch.nn.Module):
    def __init__(self, layer: torch.nn.Linear, peaks: torch.Tensor) -> None:
        super().__init__()
        evening = (peaks.clamp(min=1e-2) / layer.weight.abs().amax(0).clamp(min=1e-6)).sqrt()
        weight = layer.weight * evening
        self.inverse = 1 / evening
        self.offset = torch.zeros(()) if layer.bias is None else layer.bias.data
        self.scales = weight.abs().amax(1).clamp(min=1e-9) / 127
        self.integers = (weight / self.scales[:, None]).round().to(torch.int8).t()
        self.portable = None
        if not has_integer_kernel():
            plain = torch.nn.Sequential(torch.nn.Linear(layer.in_features, len(weight), bias=False))
            plain[0].weight.data = self.integers.t().float()
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                self.portable = torch.ao.quantization.quantize_dynamic(plain)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        rows = x.flatten(0, -2) * self.inverse
        steps = rows.abs().amax(1, keepdim=True).clamp_(min=1e-9) / 127
        rows.div_(steps)
        if self.portable:
            product = self.portable(rows)
        else:
            product = torch._int_mm(rows.round_().to(torch.int8), self.integers).float()
        torch.addcmul(self.offset, product.mul_(steps), self.scales, out=product)
        return product.unflatten(0, x.shape[:-1])


def quantize(encoder: Any, tokenizer: Any) -> None:
    peaks = {}

    def note(layer: Any, inputs: tuple[torch.Tensor, ...]) -> None:
        peaks[layer] = inputs[0].flatten(0, -2).abs().amax(0)

    for layer in encoder.modules():
        if isinstance(layer, torch.nn.Linear):
            layer.register_forward_pre_hook(note)
    encoder(tokenizer(_SAMPLE, return_tensors="pt", truncation=True).input_ids)
    replace_layers(encoder, lambda _, layer: Int8Linear(layer, peaks.pop(layer)))
