"""A model: scorers for the four questions, and what decoding needs to know about them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from spacy_disco.clusters import Clusters
from spacy_disco.features.view import View
from spacy_disco.models.archive import MANIFEST, Archive, Arrays
from spacy_disco.parsing.connectives import ConnectiveMatcher
from spacy_disco.parsing.lexicon import Entry, Lexicon

QUESTIONS = ("units", "connectives", "links", "senses")
SHIPPED = Path(__file__).parent / "weights"
CLUSTERS = "clusters.npz"
# Rows scored at a time, so that their features take little memory however long the text is.
BLOCK = 2048
# The logit of a label that such a pair never has.
NEVER = -1e4
# Imported when a model needs them, because some need extras.
_SCORERS = {
    "linear": ("spacy_disco.models.linear", "LinearScorer"),
    "encoder": ("spacy_disco.models.encoder", "EncoderScorer"),
    "paper": ("spacy_disco.models.paper", "PaperScorer"),
}


class Scorer(Protocol):
    """Classes also have `load(settings, arrays)`, the reverse of `save`."""

    kind: str

    def score(self, question: str, view: View, rows: Any) -> np.ndarray:
        """Log odds for each row; for senses, a row of logits over the model's labels."""

    def save(self) -> tuple[dict[str, Any], Arrays]: ...


@dataclass
class Member:
    scorer: Scorer
    # The questions that it answers, and the factor on its logits for each.
    shares: dict[str, float]
    # A further factor on the sense logits of pairs that have a connective.
    explicit: float = 1.0

    def score(self, question: str, view: View, rows: Any) -> np.ndarray:
        logits = self.shares[question] * self.scorer.score(question, view, rows)
        if question == "senses":
            logits[rows.connective >= 0] *= self.explicit
        return logits


@dataclass
class Decoding:
    """Chosen on development data."""

    unit_threshold: float = 0.35
    connective_threshold: float = 0.4
    # Relations that score lower are left out.
    least_score: float = 0.0
    # Logistic weights that turn the evidence for a relation into its score.
    calibration: list[float] | None = None


@dataclass
class Model:
    lexicon: Lexicon
    # Senses, EntRel, Hypophora and NoRel.
    labels: list[str]
    # The labels that training saw on pairs without and with a connective.
    seen: tuple[list[str], list[str]]
    clusters: Clusters
    members: list[Member]
    decoding: Decoding = field(default_factory=Decoding)

    @cached_property
    def matcher(self) -> ConnectiveMatcher:
        return ConnectiveMatcher(self.lexicon)

    @cached_property
    def allowed(self) -> np.ndarray:
        """`seen`, as two masks over the labels."""
        return np.array([[label in seen for label in self.labels] for seen in self.seen])

    def score(self, question: str, view: View, rows: Any) -> np.ndarray:
        total = np.zeros((len(rows), len(self.labels)) if question == "senses" else len(rows))
        # Connective candidates are few, and their features depend on one another.
        size = max(1, len(rows)) if question == "connectives" else BLOCK
        for start in range(0, len(rows), size):
            block = rows[start : start + size] if len(rows) > size else rows
            for member in self.members:
                if question in member.shares:
                    total[start : start + size] += member.score(question, view, block)
        if question == "senses":
            total[~self.allowed[(rows.connective >= 0).astype(int)]] = NEVER
        return total

    def to_archive(self) -> Archive:
        archive = Archive({})
        members = []
        for number, member in enumerate(self.members):
            settings, arrays = member.scorer.save()
            name = f"{member.scorer.kind}-{number}.npz"
            archive.add_arrays(name, arrays)
            factors = {"shares": member.shares, "explicit": member.explicit}
            members.append({"kind": member.scorer.kind, "file": name, **factors, **settings})
        archive.add_arrays(CLUSTERS, self.clusters.to_arrays())
        archive.add_manifest(
            {
                "members": members,
                "decoding": asdict(self.decoding),
                "labels": self.labels,
                "seen": self.seen,
                "lexicon": self.lexicon,
            }
        )
        return archive

    @classmethod
    def from_archive(cls, archive: Archive, overrides: Mapping[str, Any] | None = None) -> Model:
        """`overrides` replace the scorers' saved settings, such as the encoder's name."""
        manifest = archive.manifest()
        members = []
        for settings in manifest["members"]:
            if settings["kind"] not in _SCORERS:
                raise ValueError(
                    f"{archive.origin / MANIFEST} needs a scorer of kind {settings['kind']!r}, "
                    "which this version of spacy-disco lacks. Upgrade spacy-disco."
                )
            arrays = archive.arrays(settings["file"])
            module, name = _SCORERS[settings["kind"]]
            scorer = getattr(import_module(module), name).load(settings | (overrides or {}), arrays)
            members.append(Member(scorer, settings["shares"], settings["explicit"]))
        return cls(
            {phrase: Entry(*entry) for phrase, entry in manifest["lexicon"].items()},
            manifest["labels"],
            tuple(manifest["seen"]),
            Clusters.from_arrays(archive.arrays(CLUSTERS)),
            members,
            Decoding(**manifest["decoding"]),
        )


def find_model(name: str | Path) -> Path:
    """The folder of a shipped model, of a user's model, or of the one in a saved pipeline."""
    if name in ("fast", "accurate"):
        return SHIPPED / name
    folder = Path(name).expanduser()
    for place in (folder, folder / "disco_sense"):
        if (place / MANIFEST).is_file():
            return place
    raise ValueError(
        f"There is no model {str(name)!r}. Use 'fast', 'accurate', or a folder with a {MANIFEST}."
    )


def shipped_clusters() -> Clusters:
    path = SHIPPED / "fast" / CLUSTERS
    return Clusters.from_arrays(
        Archive({CLUSTERS: path.read_bytes()}, path.parent).arrays(CLUSTERS)
    )
