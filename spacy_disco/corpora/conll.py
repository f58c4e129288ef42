"""The JSON of the CoNLL-2015 and 2016 shared tasks: gold folders, and the output of a system."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TextIO

from spacy.tokens import Doc

from spacy_disco import senses
from spacy_disco.corpora import TOKENS, wsj
from spacy_disco.corpora.documents import (
    Annotation,
    Document,
    relations_of,
    text_from_pieces,
    to_ranges,
    with_ids,
)
from spacy_disco.corpora.files import (
    FileNames,
    InputError,
    ReadOptions,
    at,
    logger,
    read_records,
    read_text,
)
from spacy_disco.corpora.relabel import report_left_out
from spacy_disco.corpora.tokens import Tokens
from spacy_disco.extents import Ranges
from spacy_disco.inventories import CONLL, map_sense
from spacy_disco.relations import Relation

RELATION_FILES = ("relations.json", "pdtb-data.json")
PARSE_FILES = ("parses.json", "pdtb-parses.json")
_PARTS = {"Arg1": "arg1", "Arg2": "arg2", "Connective": "connective"}
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


def find(folder: Path, names: Iterable[str]) -> Path | None:
    return next((folder / name for name in names if (folder / name).is_file()), None)


def read(path: Path, options: ReadOptions) -> Iterator[Document]:
    """From a data folder, or from a file of relations whose data folder is `options.raw`."""
    relations = find(path, RELATION_FILES) if path.is_dir() else path
    folder = options.raw or (path if path.is_dir() else path.parent)
    folder = folder.parent if folder.name == "raw" else folder
    words = _read_words(find(folder, PARSE_FILES))
    records: dict[str, list[tuple[str, dict]]] = defaultdict(list)
    for where, line in read_records(relations, options.encoding) if relations else ():
        with at(where):
            record = json.loads(line)
            records[str(record["DocID"])].append((where, record))
    if relations and not records:
        logger.warning(f"{relations}: it holds no relations.")
    for name in dict.fromkeys([*words, *records]):
        sentences = words.get(name, [])
        raw = folder / "raw" / Path(name).name
        if raw.is_file():
            text = wsj.read_raw(raw, options.encoding)
        elif name in words:
            text = text_from_pieces(name, [_piece(*word) for s in sentences for word in s])
        else:
            raise InputError(
                f"{records[name][0][0]}: {folder} has no text for {name}, in raw/ or in "
                "parses.json. Name the task's data folder with --raw."
            )
        offsets = [[(start, end) for _, start, end in sentence] for sentence in sentences]
        tokens = Tokens(text, offsets)
        found = [a for where, record in records[name] for a in _annotations(where, record, tokens)]
        user_data = {TOKENS: offsets} if offsets else {}
        yield Document(name, text, found if relations else None, user_data=user_data)


def _read_words(path: Path | None) -> dict[str, list[list[tuple[str, int, int]]]]:
    """Only forms and offsets: `Linkers` would give the arguments away."""
    if path is None:
        return {}
    with at(str(path)):
        return {
            name: [
                [
                    (form, int(word["CharacterOffsetBegin"]), int(word["CharacterOffsetEnd"]))
                    for form, word in sentence["words"]
                ]
                for sentence in parse["sentences"]
            ]
            for name, parse in json.loads(read_text(path, None)).items()
        }


def _piece(form: str, start: int, end: int) -> tuple[int, str]:
    typed = '"' if form in ("``", "''") else _BRACKETS.get(form, form.replace("\\/", "/"))
    return start, typed[: end - start].ljust(min(end - start, 1000))


def _annotations(where: str, record: dict, tokens: Tokens) -> list[Annotation]:
    with at(where):
        arg1, arg2, connective = (_extent(record[part], tokens) for part in _PARTS)
        labels = record["Sense"]
        if not isinstance(labels, list) or not labels:
            raise ValueError("'Sense' must be a list with at least one sense.")
        inserted = None if connective else record["Connective"].get("RawText") or None
        return [
            Annotation(where, record["Type"], sense, arg1, arg2, connective, inserted)
            for sense in labels
        ]


def _extent(part: dict, tokens: Tokens) -> Ranges:
    if part.get("CharacterSpanList"):
        return to_ranges(part["CharacterSpanList"])
    listed = part["TokenList"]
    if listed and not tokens.starts:
        raise ValueError("token numbers need parses.json. Name its folder with --raw.")
    return tokens.chars(token[2] if isinstance(token, list) else token for token in listed)


def write_output(docs: Iterable[Doc], stream: TextIO) -> None:
    """What the official scorer takes from a system: flat token lists and one of its 15 senses."""
    for record in _records(((str(name), doc) for name, doc in with_ids(docs)), gold=False):
        stream.write(json.dumps(record) + "\n")


def write_gold(docs: Iterable[Doc], folder: Path) -> None:
    """A data folder like the task's own, which the official scorer takes as gold."""
    (folder / "raw").mkdir(parents=True)
    file_name = FileNames()
    with (
        open(folder / RELATION_FILES[0], "w", encoding="utf-8") as relations,
        open(folder / PARSE_FILES[0], "w", encoding="utf-8") as parses,
    ):

        def saved() -> Iterator[tuple[str, Doc]]:
            for number, (doc_id, doc) in enumerate(with_ids(docs)):
                name = file_name(doc_id)
                with at(name):
                    raw = doc.text.encode(wsj.encoding_of(name) or "utf-8")
                (folder / "raw" / name).write_bytes(raw)
                parses.write(f"{',' if number else ''}{json.dumps(name)}:{json.dumps(_parse(doc))}")
                yield name, doc

        parses.write("{")
        relations.writelines(json.dumps(record) + "\n" for record in _records(saved(), gold=True))
        parses.write("}\n")


def _parse(doc: Doc) -> dict[str, Any]:
    tokens = Tokens.of(doc)
    tags = {token.idx: token.tag_ for token in doc}

    def word(i: int) -> list:
        start, end = tokens.starts[i], tokens.ends[i]
        offsets = {"CharacterOffsetBegin": start, "CharacterOffsetEnd": end}
        return [tokens.form(i), offsets | {"PartOfSpeech": tags.get(start, ""), "Linkers": []}]

    unparsed = {"parsetree": "(())\n", "dependencies": []}
    return {"sentences": [{"words": list(map(word, s)), **unparsed} for s in tokens.sentences]}


def _records(docs: Iterable[tuple[str, Doc]], *, gold: bool) -> Iterator[dict[str, Any]]:
    unmapped: Counter[str] = Counter()
    number = further = 0
    for name, doc in docs:
        tokens = Tokens.of(doc)
        for relation, labels in _with_labels(relations_of(doc), unmapped):
            number += 1
            further += 0 if gold else len(labels) - 1
            parts = {key: _part(relation[part], tokens, gold) for key, part in _PARTS.items()}
            if gold and relation.inserted:
                parts["Connective"]["RawText"] = relation.inserted
            kind = senses.ALTLEX if relation.type == "AltLexC" else relation.type
            sense = labels if gold else labels[:1]
            yield {"DocID": name, "ID": number, "Type": kind, "Sense": sense, **parts}
    report_left_out(unmapped, CONLL)
    if further:
        logger.warning(f"Left out {further} second senses: the scorer takes one for a relation.")


def _with_labels(
    relations: list[Relation], unmapped: Counter[str]
) -> Iterable[tuple[Relation, list[str]]]:
    """The task has no linked relations: an Implicit one is a further sense of its partner."""
    merged: dict[tuple, tuple[Relation, list[str]]] = {}
    connectives: dict[tuple, Ranges] = {}
    for relation in sorted(relations, key=lambda r: (not r["connective"], -r.score)):
        label = map_sense(relation.sense, CONLL)
        if label is None:
            unmapped[relation.sense] += 1
            continue
        pair = (relation["arg1"], relation["arg2"])
        first = connectives.setdefault(pair, relation["connective"])
        _, labels = merged.setdefault((*pair, relation["connective"] or first), (relation, []))
        if label not in labels:
            labels.append(label)
    return (merged[key] for key in sorted(merged, key=lambda key: sorted(key[:2])))


def _part(ranges: Ranges, tokens: Tokens, gold: bool) -> dict[str, Any]:
    def address(i: int) -> list[int]:
        first = tokens.in_sentences([i])[0]
        return [tokens.starts[i], tokens.ends[i], i, tokens.sentence_of(i), i - first]

    numbers = tokens.within(ranges)
    return {
        "TokenList": list(map(address, numbers)) if gold else numbers,
        "CharacterSpanList": ranges,
        "RawText": " ".join(tokens.text[start:end] for start, end in ranges),
    }
