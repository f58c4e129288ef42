"""Training low-rank adapters and heads on a frozen encoder."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
from thinc.api import get_torch_default_device
from tqdm import tqdm

from spacy_disco.corpora import UNITS
from spacy_disco.models.encoder import EncoderScorer, encode, pack
from spacy_disco.models.heads import Heads, Inputs, head_inputs, parse_columns
from spacy_disco.models.model import Model
from spacy_disco.models.pieces import Pieces, read_pieces
from spacy_disco.models.pretrained import has_fast_bfloat16, load_pretrained, replace_layers, torch
from spacy_disco.training.examples import Example

nn, functional = torch.nn, torch.nn.functional


@dataclass(frozen=True, kw_only=True)
class EncoderSettings:
    name: str = "FacebookAI/roberta-base"
    epochs: int = 8
    window: int = 384
    rank: int = 16
    frozen_layers: int = 2
    learning_rate: float = 1e-3
    # The weight of the two side tasks: inserted connectives, and the labels of clause units.
    side_tasks: float = 0.5
    seed: int = 0
    checkpoint: str | None = None


class Adapter(nn.Module):
    """A frozen layer and a low-rank change to it (Hu et al. 2022)."""

    def __init__(self, layer: nn.Linear, rank: int) -> None:
        super().__init__()
        self.layer = layer
        self.down = nn.Parameter(torch.randn(rank, layer.in_features) * layer.in_features**-0.5)
        self.up = nn.Parameter(torch.zeros(layer.out_features, rank))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        low = functional.linear(x, self.down.to(x.dtype))
        return self.layer(x) + functional.linear(low, self.up.to(x.dtype))


@dataclass
class _Document:
    example: Example
    pieces: Pieces
    inputs: dict[str, Inputs]
    # Side-task classes, or -1: one for each sense row, and one for each word.
    inserted: np.ndarray
    unit_labels: np.ndarray


class _Network(nn.Module):
    def __init__(self, model: Model, settings: EncoderSettings, side_classes: int) -> None:
        super().__init__()
        self.encoder, self.tokenizer = load_pretrained(settings.name)
        device = get_torch_default_device()
        if has_fast_bfloat16(device):
            self.encoder.bfloat16()

        def adapted(name: str, layer: nn.Linear) -> nn.Module:
            depth = re.search(r"\.(\d+)\.", name)
            is_free = depth and int(depth[1]) >= settings.frozen_layers
            return Adapter(layer, settings.rank) if is_free else layer

        replace_layers(self.encoder, adapted)
        width = self.encoder.config.hidden_size
        self.labels = len(model.labels)
        self.heads = Heads(width, self.labels + side_classes)
        self.unit_labels = nn.Linear(3 * width, side_classes)
        self.allowed = torch.as_tensor(model.allowed, device=device)
        self.side_tasks = settings.side_tasks
        self.to(device)

    def trained(self) -> dict[str, torch.Tensor]:
        return {name: value for name, value in self.named_parameters() if value.requires_grad}

    def losses(self, doc: _Document, start: int, end: int) -> dict[str, torch.Tensor]:
        """Of the rows that lie wholly in one window of pieces."""
        first, last = np.searchsorted(doc.pieces.of_word, [start, end])
        ids = doc.pieces.ids[start:end]
        # Hiding a few pieces stands in for the encoder's dropout, which is slow on a CPU.
        ids = np.where(torch.rand(len(ids)).numpy() < 0.04, self.tokenizer.mask_token_id, ids)
        vectors = self.heads.word_vectors(
            encode(self.encoder, self.tokenizer, ids),
            doc.pieces.of_word[first:last] - start,
            parse_columns(doc.example.view)[:, first:last],
        )
        losses = {}
        for question, inputs in doc.inputs.items():
            rows, targets = doc.example.answers[question]
            is_pair = question in ("links", "senses")
            low, high = rows.bounds[:, [0, 4]].T if is_pair else (inputs.gaps[:, 0],) * 2
            inside = (low >= first) & (high <= last - (not is_pair))
            if question == "links":
                inside &= np.bincount(rows.group, targets * ~inside)[rows.group] == 0
            if not inside.any():
                continue
            words, gaps, stretches = (part[inside] - first for part in inputs[:3])
            local = Inputs(words, gaps, stretches, inputs.values[inside])
            logits = self.heads.of[question](vectors, local)
            right = torch.as_tensor(targets[inside]).to(logits)
            if question == "senses":
                marked = (rows.connective[inside] >= 0).astype(int)
                own = logits[:, : self.labels].masked_fill(~self.allowed[marked], -1e4)
                losses[question] = functional.cross_entropy(own, right, reduction="sum")
                losses["inserted"] = self._side_loss(logits[:, self.labels :], doc.inserted[inside])
            elif question == "links":
                losses[question] = 0.5 * _choice_loss(logits[:, 0], right, rows.group[inside])
            else:
                losses[question] = 0.5 * functional.binary_cross_entropy_with_logits(
                    logits[:, 0], right, reduction="sum"
                )
        starts = np.flatnonzero(doc.unit_labels[first:last] >= 0)
        if len(starts):
            offsets = torch.as_tensor(starts, device=vectors.device)
            words = torch.arange(last - first, device=vectors.device)
            means = functional.embedding_bag(words[starts[0] :], vectors[0], offsets - starts[0])
            logits = self.unit_labels(torch.cat([*vectors[:, starts], means], dim=1))
            losses["unit labels"] = 0.6 * self._side_loss(logits, doc.unit_labels[first + starts])
        return losses

    def _side_loss(self, logits: torch.Tensor, classes: np.ndarray) -> torch.Tensor:
        right = torch.as_tensor(classes, device=logits.device)
        loss = functional.cross_entropy(logits, right, ignore_index=-1, reduction="sum")
        return self.side_tasks * loss

    def export(self) -> dict[str, torch.Tensor]:
        """What prediction needs, without the side tasks' outputs."""
        return {
            name.removeprefix("encoder."): value[: self.labels]
            if "senses.output" in name
            else value
            for name, value in self.trained().items()
            if not name.startswith("unit_labels")
        }


def _choice_loss(logits: torch.Tensor, right: torch.Tensor, groups: np.ndarray) -> torch.Tensor:
    """Softmax within each group, where choosing none has logit 0."""
    index = torch.as_tensor(np.unique(groups, return_inverse=True)[1], device=logits.device)
    totals = logits.new_ones(int(index.max()) + 1).index_add(0, index, logits.clamp(max=50).exp())
    return totals.log().sum() - logits @ right


def _documents(examples: Sequence[Example], tokenizer: Any, classes: int) -> list[_Document]:
    def commonest(labels: Any) -> dict[str, int]:
        counts = Counter(filter(None, labels)).most_common(classes)
        return {label: i for i, (label, _) in enumerate(counts)}

    connectives = commonest(word for example in examples for word in example.inserted or ())
    units = [example.view.text.doc.spans.get(UNITS, ()) for example in examples]
    relations = commonest(unit.label_ for spans in units for unit in spans)
    documents = []
    for example, spans in zip(examples, units, strict=True):
        view = example.view
        unit_labels = np.full(len(view), -1)
        for unit in spans:
            for start, _ in view.text.word_runs(((unit.start_char, unit.end_char),)):
                unit_labels[start] = relations.get(unit.label_, -1)
        inputs = {
            q: head_inputs(q, view, a.rows) for q, a in example.answers.items() if len(a.rows)
        }
        inserted = np.array([connectives.get(word or "", -1) for word in example.inserted or ()])
        pieces = read_pieces(view.text, tokenizer)
        documents.append(_Document(example, pieces, inputs, inserted, unit_labels))
    return documents


def fit_encoder(
    model: Model, examples: Sequence[Example], settings: EncoderSettings
) -> EncoderScorer:
    """Saves a checkpoint after each epoch, and goes on from one made with the same settings."""
    torch.manual_seed(settings.seed)
    side_classes = 40
    network = _Network(model, settings, side_classes)
    documents = _documents(examples, network.tokenizer, side_classes)
    optimizer = torch.optim.AdamW(network.trained().values(), betas=(0.9, 0.98), weight_decay=0.05)
    data = crc32(b"".join(doc.pieces.ids.tobytes() for doc in documents))
    identity = json.dumps([asdict(settings) | {"checkpoint": None}, model.labels, data])
    checkpoint = Path(settings.checkpoint) if settings.checkpoint else None
    done, halfway = 0, {}
    if checkpoint and checkpoint.exists():
        state = torch.load(checkpoint, weights_only=True)
        if state["identity"] != identity:
            raise ValueError(f"{checkpoint} is from other settings or data. Move or delete it.")
        network.load_state_dict(state["weights"], strict=False)
        optimizer.load_state_dict(state["optimizer"])
        done, halfway = state["epochs"], state["halfway"]
    for epoch in range(done, settings.epochs):
        _run_epoch(network, optimizer, documents, settings, epoch)
        if epoch == (settings.epochs - 1) // 2:
            halfway = {name: value.detach().clone() for name, value in network.export().items()}
        if checkpoint:
            state = {"weights": network.trained(), "optimizer": optimizer.state_dict()}
            checkpoint.parent.mkdir(parents=True, exist_ok=True)
            partial = checkpoint.with_suffix(".partial")
            torch.save(
                state | {"identity": identity, "epochs": epoch + 1, "halfway": halfway}, partial
            )
            partial.replace(checkpoint)
    saved = {"encoder": settings.name, "window": settings.window, "labels": len(model.labels)}
    # The last epochs overfit; the mean with the halfway weights does better than either.
    mean = {name: (value + halfway[name]) / 2 for name, value in network.export().items()}
    return EncoderScorer(saved, pack(mean))


def _run_epoch(
    network: _Network,
    optimizer: Any,
    documents: list[_Document],
    settings: EncoderSettings,
    epoch: int,
) -> None:
    torch.manual_seed(1000 * settings.seed + epoch)
    random = np.random.default_rng([settings.seed, epoch])
    # Windows are cut elsewhere in each epoch, so that every pair of sentences is seen together.
    windows = [
        (doc, *window)
        for doc in documents
        for window in doc.pieces.windows(
            settings.window, int(random.integers(settings.window // 4, settings.window))
        )
    ]
    totals: Any = Counter()
    progress = tqdm(random.permutation(len(windows)), f"Epoch {epoch + 1} of {settings.epochs}")
    for step, number in enumerate(progress, 1):
        elapsed = (epoch + step / len(windows)) / settings.epochs
        rate = settings.learning_rate * min(elapsed / 0.04, 1.01 - elapsed)
        optimizer.param_groups[0]["lr"] = rate
        losses = network.losses(*windows[number])
        if losses:
            (torch.stack(list(losses.values())).sum() / 100).backward()
            totals.update({name: loss.item() for name, loss in losses.items()})
        if step % 2 == 0 or step == len(windows):
            nn.utils.clip_grad_norm_(network.trained().values(), 2.0)
            optimizer.step()
            optimizer.zero_grad()
        progress.set_postfix({name: total / step for name, total in totals.items()}, refresh=False)
