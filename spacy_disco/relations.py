"""What users read from a Doc: relations and conjoined verb phrases."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from spacy.tokens import Doc

from spacy_disco import senses
from spacy_disco.extents import (
    Extent,
    ExtentLike,
    Ranges,
    overlap,
    snap,
    text_length,
    token_ranges,
    widen,
)
from spacy_disco.storage import Record

CharRanges = Iterable[Sequence[int]]


class Relation(dict):
    """One sense between two arguments.

    It is a dict of plain values, with extents as character ranges, because `Doc.to_json` takes
    nothing else. Treat it as read-only, and use `replace` to correct one.
    """

    __slots__ = ("doc",)
    doc: Doc

    def __init__(
        self,
        arg1: ExtentLike,
        arg2: ExtentLike,
        sense: str | None = None,
        *,
        type: str | None = None,
        connective: ExtentLike | None = None,
        score: float = 1.0,
        scores: Mapping[str, float] | None = None,
        inserted: str | None = None,
    ) -> None:
        extents = [Extent.of(part) for part in (arg1, arg2, connective) if part is not None]
        doc = extents[0].doc
        if any(extent.doc is not doc for extent in extents):
            raise ValueError("A relation's arguments and connective must come from one Doc.")
        if overlap(extents[0].ranges, extents[1].ranges):
            raise ValueError(f"Arg1 {extents[0].text!r} overlaps Arg2 {extents[1].text!r}.")
        if not 0 <= score <= 1:
            raise ValueError(f"A relation's score lies between 0 and 1, not {score}.")
        sense = senses.canonical_sense(sense or "")
        if type is None:
            by_connective = senses.IMPLICIT if connective is None else senses.EXPLICIT
            type = sense if sense in senses.SENSELESS else by_connective
        type = senses.canonical_type(type)
        if not sense and type not in senses.SENSELESS:
            raise ValueError(f"An {type} relation needs a sense, such as 'Comparison.Contrast'.")
        sense = sense or type
        likeliest = tuple((label, float(p)) for label, p in (scores or {sense: 1.0}).items())
        ranges = (*(extent.ranges for extent in extents), ())[:3]
        self._fill(doc, (ranges, (type, sense, float(score), likeliest, inserted)))

    def _fill(self, doc: Doc, record: Record) -> None:
        (arg1, arg2, connective), (kind, sense, score, scores, inserted) = record
        self.doc = doc
        self.update(
            type=kind,
            sense=sense,
            score=score,
            scores=dict(scores),
            connective=connective,
            arg1=arg1,
            arg2=arg2,
            inserted=inserted,
        )

    @classmethod
    def from_record(cls, doc: Doc, record: Record) -> Relation:
        relation = cls.__new__(cls)
        relation._fill(doc, record)
        return relation

    def to_record(self) -> Record:
        values = (self.type, self.sense, self.score, tuple(self.scores.items()), self.inserted)
        return (self["arg1"], self["arg2"], self["connective"]), values

    @classmethod
    def from_chars(
        cls,
        doc: Doc,
        arg1: CharRanges,
        arg2: CharRanges,
        sense: str | None = None,
        *,
        connective: CharRanges | None = None,
        **values: Any,
    ) -> Relation:
        """From `(start, end)` character ranges, which are moved to token edges."""
        given = [[tuple(pair) for pair in part or ()] for part in (arg1, arg2, connective)]
        for start, end in (pair for part in given for pair in part):
            if not 0 <= start <= end <= text_length(doc):
                raise ValueError(
                    f"Characters {start}..{end} are not in a text of {text_length(doc)} characters."
                )
        first, second, marker = snap(doc, given[0]), snap(doc, given[1]), widen(doc, given[2])
        if not first or not second:
            raise ValueError(f"Arg{2 if first else 1} covers no word.")
        found = Extent(doc, marker) if marker else None
        return cls(Extent(doc, first), Extent(doc, second), sense, connective=found, **values)

    def replace(self, **changes: Any) -> Relation:
        """A copy with other values, such as `rel.replace(sense="Comparison.Contrast")`."""
        stale = {"scores"} if "sense" in changes else set()
        if {self.sense, changes.get("sense")} & set(senses.SENSELESS):
            stale |= {"type", "sense"} if changes.keys() & {"type", "sense"} else set()
        kept = {name: getattr(self, name) for name in self.keys() - stale}
        return Relation(**kept | changes)

    @property
    def type(self) -> str:
        return self["type"]

    @property
    def sense(self) -> str:
        return self["sense"]

    @property
    def score(self) -> float:
        return self["score"]

    @property
    def scores(self) -> dict[str, float]:
        return self["scores"]

    @property
    def inserted(self) -> str | None:
        """The connective that a corpus supplies for an Implicit relation. Never predicted."""
        return self["inserted"]

    @property
    def arg1(self) -> Extent:
        return Extent(self.doc, self["arg1"])

    @property
    def arg2(self) -> Extent:
        return Extent(self.doc, self["arg2"])

    @property
    def connective(self) -> Extent | None:
        return Extent(self.doc, self["connective"]) if self["connective"] else None

    @property
    def roles(self) -> dict[str, Extent]:
        return dict(zip(senses.role_names(self.sense), (self.arg1, self.arg2), strict=True))

    def sense_at(self, level: int) -> str:
        return senses.sense_at(self.sense, level)

    def __hash__(self) -> int:  # type: ignore[override]
        return hash((self.type, self.sense, self["arg1"], self["arg2"], self["connective"]))

    def __repr__(self) -> str:
        connective = f" {self.connective.text!r}" if self.connective else ""
        return f"<{self.type} {self.sense}{connective}: {self.arg1.text!r}, {self.arg2.text!r}>"


@dataclass(frozen=True)
class ConjoinedVPs:
    """Two neighbouring sister verb phrases."""

    arg1: Extent
    arg2: Extent
    conjunction: Extent | None
    senses: list[str]


def refit_pair(doc: Doc, extents: list[Ranges | None], values: Any) -> Record | None:
    """Two arguments and a connective on new tokens, if each argument keeps a token of its own."""
    arg1, arg2, connective, *others = extents
    if arg1 is None or arg2 is None or connective is None:
        return None
    marker = widen(doc, connective)

    def own(ranges: Ranges) -> Ranges:
        # Some corpora count the connective as part of Arg2; that stays as it was given.
        taken = () if overlap(ranges, connective) else marker
        tokens = Extent(doc, ranges)
        return token_ranges(t for t in tokens if not overlap(((t.idx, t.idx + 1),), taken))

    first, second = own(arg1), own(arg2)
    rest = (ranges or () for ranges in others)
    return ((first, second, marker, *rest), values) if first and second else None
