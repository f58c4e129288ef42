"""The `._.` attributes. Getters are plain functions, so that they pickle for `n_process`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from spacy.tokens import Doc, Span, Token

from spacy_disco import storage
from spacy_disco.extents import Extent, Ranges, overlap, widen
from spacy_disco.relations import ConjoinedVPs, Relation, refit_pair

RELATIONS, CONJOINED_VPS, MENTION_CHAINS = "relations", "conjoined_vps", "mention_chains"
BROWN_CLUSTER = "brown_cluster"


def get_relations(doc: Doc, attr: str = RELATIONS) -> list[Relation] | None:
    records = storage.read(doc, attr, refit_pair)
    return None if records is None else [Relation.from_record(doc, record) for record in records]


def set_relations(
    doc: Doc, relations: Iterable[Mapping[str, Any]] | None, attr: str = RELATIONS
) -> None:
    if relations is None:
        storage.write(doc, attr, None)
        return
    if isinstance(relations, (Mapping, str)):
        raise TypeError(f"doc._.{attr} takes a list of Relations, or None.")
    text = doc.text
    records = [_relation_on(doc, text, relation).to_record() for relation in relations]
    storage.write(doc, attr, sorted(records, key=storage.text_order), text)


def _relation_on(doc: Doc, text: str, given: Mapping[str, Any]) -> Relation:
    if not isinstance(given, Mapping):
        raise TypeError(f"Expected a spacy_disco.Relation, not {type(given).__name__}.")
    if isinstance(given, Relation):
        if given.doc is doc:
            return given
        spans = (*given.arg1.spans, *given.arg2.spans)
        if any(text[span.start_char : span.end_char] != span.text for span in spans):
            raise ValueError(f"{given!r} comes from a Doc with another text.")
    return Relation.from_chars(doc, **given)


def _relations_touching(doc: Doc, attr: str, ranges: Ranges) -> list[Relation] | None:
    records = storage.read_near(doc, attr, refit_pair, ranges[0][0], ranges[-1][1])
    if records is None:
        return None
    touching = (r for r in records if any(overlap(extent, ranges) for extent in r[0]))
    return [Relation.from_record(doc, record) for record in touching]


def get_span_relations(span: Span, attr: str = RELATIONS) -> list[Relation] | None:
    ranges = ((span.start_char, span.end_char),) if len(span) else ((0, 0),)
    return _relations_touching(span.doc, attr, ranges)


def get_conjoined_vps(doc: Doc) -> list[ConjoinedVPs] | None:
    """A record's extents are the two VPs, the conjunction and the two heads.

    Its value names the relations that senses are read from, so that corrections show here too.
    """
    records = storage.read(doc, CONJOINED_VPS, refit_pair)
    if records is None:
        return None
    return [
        ConjoinedVPs(
            Extent(doc, left),
            Extent(doc, right),
            Extent(doc, conjunction) if conjunction else None,
            _senses_between(doc, attr, (left[-1][1], right[0][0]), heads),
        )
        for (left, right, conjunction, *heads), attr in records
    ]


def _senses_between(doc: Doc, attr: str, gap: tuple[int, int], heads: list[Ranges]) -> list[str]:
    """The senses of relations that have a head in each argument and meet between the two VPs."""
    left, right = heads
    found = []
    for (arg1, arg2, _), (_, sense, *_) in storage.read_near(doc, attr, refit_pair, *gap) or ():
        first, second = sorted((arg1, arg2))
        if overlap(first, left) and overlap(second, right) and second[0][0] >= gap[0]:
            found.append(sense)
    return list(dict.fromkeys(found))


def refit_chain(doc: Doc, mentions: list[Ranges | None], values: Any) -> storage.Record | None:
    kept = tuple(dict.fromkeys(widen(doc, ranges) for ranges in mentions if ranges))
    return (kept, values) if len(kept) > 1 else None


def get_mention_chains(doc: Doc) -> list[list[Span]] | None:
    """A record's extents are the mentions of one chain."""
    records = storage.read(doc, MENTION_CHAINS, refit_chain)
    if records is None:
        return None
    return [[Extent(doc, mention).spans[0] for mention in mentions] for mentions, _ in records]


def get_brown_cluster(token: Token) -> str | None:
    return storage.read_table(token.doc, BROWN_CLUSTER).get(token.text)


_SINGLE = {
    CONJOINED_VPS: (Doc, get_conjoined_vps),
    MENTION_CHAINS: (Doc, get_mention_chains),
    BROWN_CLUSTER: (Token, get_brown_cluster),
}


def _claim(owner: Any, name: str, getter: Any, setter: Any = None) -> bool:
    """Register an extension unless another package has it. Says whether it is ours."""
    if not owner.has_extension(name):
        owner.set_extension(name, getter=getter, setter=setter)
    present = owner.get_extension(name)[2]
    return getattr(getattr(present, "func", present), "__module__", None) == __name__


def _claim_relations(attr: str) -> bool:
    return _claim(
        Doc, attr, partial(get_relations, attr=attr), partial(set_relations, attr=attr)
    ) and _claim(Span, attr, partial(get_span_relations, attr=attr))


def register_relations(attr: str = RELATIONS) -> None:
    """Make `doc._.<attr>` and `span._.<attr>` readable in this process."""
    if not attr.isidentifier() or attr in _SINGLE:
        raise ValueError(f"attr={attr!r} cannot name the relations. Try 'discourse'.")
    if not _claim_relations(attr):
        raise ValueError(
            f"Another package owns the extension `._.{attr}`. Choose another name: "
            'nlp.add_pipe("disco_sense", config={"attr": "discourse"}).'
        )


def register(name: str) -> None:
    """Register the extension that a component exists to fill."""
    owner, getter = _SINGLE[name]
    if not _claim(owner, name, getter):
        raise ValueError(
            f"Another package owns `{owner.__name__}._.{name}`. Remove it first, with "
            f"{owner.__name__}.remove_extension({name!r})."
        )


def register_free_names() -> None:
    _claim_relations(RELATIONS)
    for name, (owner, getter) in _SINGLE.items():
        _claim(owner, name, getter)
