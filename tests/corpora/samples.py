"""A small corpus in each format, written from the formats' descriptions."""

import csv
import json
import re

HEADER = ".START \n\n"
TEXT = HEADER + (
    "Because it rained, the café closed.\n"
    "Its owner went home and slept.\n\n"
    "The street, he said, was empty.\n"
)


def at(*pieces, text=TEXT):
    """The character ranges of each piece's first occurrence."""
    starts = (text.index(piece) for piece in pieces)
    return [(start, start + len(piece)) for start, piece in zip(starts, pieces, strict=True)]


def spans(*pieces, text=TEXT):
    return ";".join(f"{start}..{end}" for start, end in at(*pieces, text=text))


def line(width, cells):
    return "|".join(cells.get(i, "") for i in range(width))


def summary(doc):
    return [
        (r.type, r.sense, r.connective and r.connective.text, r.arg1.text, r.arg2.text)
        for r in doc._.relations
    ]


BECAUSE = {0: "Explicit", 1: spans("Because"), 8: "Contingency.Cause.Reason"}
BECAUSE |= {14: spans("the café closed"), 20: spans("it rained")}
_VPS = {14: spans("Its owner went home"), 20: spans("slept"), 33: "LINK1"}
PDTB3 = [
    BECAUSE,
    {0: "Implicit", 7: "so", 8: "Contingency.Cause.Result", 10: "then"}
    | {11: "Temporal.Asynchronous.Precedence"}
    | {14: spans("the café closed"), 20: spans("Its owner went home and slept")},
    {0: "Explicit", 1: spans("and"), 8: "Expansion.Conjunction"} | _VPS,
    {0: "Implicit", 7: "then", 8: "Temporal.Asynchronous.Precedence"} | _VPS,
    {0: "EntRel", 14: spans("Its owner went home and slept"), 20: spans("The street", "was empty")},
]
_NEXT = ("the café closed", "Its owner went home and slept")
PDTB3_RELATIONS = [
    ("Explicit", "Contingency.Cause.Reason", "Because", "the café closed", "it rained"),
    ("Implicit", "Contingency.Cause.Result", None, *_NEXT),
    ("Implicit", "Temporal.Asynchronous.Precedence", None, *_NEXT),
    ("Explicit", "Expansion.Conjunction", "and", "Its owner went home", "slept"),
    ("Implicit", "Temporal.Asynchronous.Precedence", None, "Its owner went home", "slept"),
    ("EntRel", "EntRel", None, "Its owner went home and slept", "The street was empty"),
]


def save(path, content, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode(encoding))
    return path


def write_pdtb3(root, name="wsj_0201", rows=PDTB3, text=TEXT, folder="gold"):
    section = name[4:6] if name.startswith("wsj") else "00"
    save(root / "raw" / section / name, text, "latin-1" if name.startswith("wsj") else "utf-8")
    return save(root / folder / section / name, "".join(line(34, row) + "\n" for row in rows))


def _part(column, *pieces):
    return {column: spans(*pieces), column + 2: " ".join(pieces)}


PDTB2 = [
    {0: "Explicit", 1: "2", 2: "1", 8: "because", 11: "Contingency.Cause.Reason"}
    | _part(3, "Because")
    | _part(22, "the café closed")
    | _part(32, "it rained"),
    {0: "Implicit", 1: "02", 2: "01", 9: "so", 10: "meanwhile"}
    | {11: "contingency.pragmatic cause.justification", 13: "Temporal.Synchrony"}
    | _part(22, _NEXT[0])
    | _part(32, _NEXT[1]),
    {0: "EntRel", 1: "2", 2: "1"} | _part(22, _NEXT[1]) | _part(32, "The street", "was empty"),
]
PDTB2_RELATIONS = [
    PDTB3_RELATIONS[0],
    ("Implicit", "Contingency.Pragmatic cause.Justification", None, *_NEXT),
    ("Implicit", "Temporal.Synchrony", None, *_NEXT),
    PDTB3_RELATIONS[-1],
]


def write_pipes(root):
    return save(root / "02/wsj_0201.pipe", "".join(line(48, r) + "\n" for r in PDTB2), "latin-1")


def write_pdtb2_csv(path):
    """The pipe layout, with a column of trees after each Gorn list and one more at the end."""
    selection = ["SpanList", "GornList", "Trees", "RawText"]
    attribution = [f"Attribution_{n}" for n in ["Source", "Type", "Polarity", "Determinacy"]]
    attribution += [f"Attribution_{name}" for name in selection]
    header = ["Relation", "Section", "FileNumber", *(f"Connective_{n}" for n in selection)]
    header += ["Connective_StringPosition", "SentenceNumber", "ConnHead", "Conn1", "Conn2"]
    header += ["ConnHeadSemClass1", "ConnHeadSemClass2", "Conn2SemClass1", "Conn2SemClass2"]
    header += attribution
    header += [f"{arg}_{name}" for arg in ("Arg1", "Arg2") for name in selection + attribution]
    header += [f"{sup}_{name}" for sup in ("Sup1", "Sup2") for name in selection]
    names = [name for name in header if not name.endswith("Trees")]
    assert (len(header) + 1, len(names)) == (57, 48)
    with open(path, "w", encoding="latin-1", newline="") as file:
        writer = csv.DictWriter(file, [*header, "FullRawText"])
        writer.writeheader()
        trees = {"Arg1_Trees": '(NP (DT "a"),\n(NN b))|||(VP c)'}
        writer.writerows({names[i]: cell for i, cell in row.items()} | trees for row in PDTB2)
    return path


def write_conll(root):
    sentences = [
        [(word[0], sentence.start() + word.start()) for word in re.finditer(r"\w+|\S", sentence[0])]
        for sentence in re.finditer(r"[A-Z][a-z].*", TEXT)
    ]
    addresses = [
        [start, start + len(form), s, i]
        for s, sentence in enumerate(sentences)
        for i, (form, start) in enumerate(sentence)
    ]
    addresses = [[*address[:2], n, *address[2:]] for n, address in enumerate(addresses)]

    def part(*pieces):
        inside = [a for a in addresses if any(start <= a[0] < end for start, end in at(*pieces))]
        return {"CharacterSpanList": at(*pieces), "RawText": " ".join(pieces), "TokenList": inside}

    def word(form, start):
        return [form, {"CharacterOffsetBegin": start, "CharacterOffsetEnd": start + len(form)}]

    relations = [
        {"Type": "Explicit", "Sense": ["Contingency.Cause.Reason"], "Connective": part("Because")}
        | {"Arg1": part("the café closed"), "Arg2": part("it rained")},
        {"Type": "Implicit", "Sense": ["Contingency.Cause.Result", "Temporal.Synchrony"]}
        | {"Connective": part() | {"RawText": "so"}}
        | {"Arg1": part(_NEXT[0]), "Arg2": part(_NEXT[1])},
    ]
    lines = (json.dumps({"DocID": "wsj_0201", "ID": n} | r) for n, r in enumerate(relations))
    parse = {"sentences": [{"words": [word(*pair) for pair in s]} for s in sentences]}
    save(root / "relations.json", "\n".join(lines) + "\n")
    save(root / "parses.json", json.dumps({"wsj_0201": parse}))
    save(root / "raw/wsj_0201", TEXT, "latin-1")
    return root


_SENTENCES = ["Because it rained , we did n't go .", "The street was wet , but warm ."]
RELS_HEADER = (
    "doc unit1_toks unit2_toks unit1_txt unit2_txt u1_raw u2_raw s1_toks s2_toks unit1_sent "
    "unit2_sent dir rel_type orig_label label"
).split()
RELS = [
    [
        *("walk", "1-3", "5-8", "Because it rained", "we did n't go"),
        *("Because it rained", "we didn't go", "1-9", "1-9", _SENTENCES[0], _SENTENCES[0]),
        *("1>2", "explicit", "contingency.cause.reason", "causal"),
    ],
    [
        *("walk", "5-8", "10-11,15-16", "we did n't go", "The street <*> but warm"),
        *("we didn't go", "The street <*> but warm", "1-9", "10-17", *_SENTENCES),
        *("1<2", "implicit", "expansion.level-of-detail.arg2-as-detail", "elaboration"),
    ],
]


def write_rels(path, rows=RELS):
    return save(path, "".join("\t".join(row) + "\n" for row in [RELS_HEADER, *rows]))


def write_tokens(path):
    """A .conllu or a .tok file, by the suffix."""
    blocks = _SENTENCES if path.suffix == ".conllu" else [" ".join(_SENTENCES)]
    lines = ["# newdoc id = walk"]
    for block in blocks:
        for number, form in enumerate(block.split(), 1):
            if form == "did":
                lines.append("\t".join([f"{number}-{number + 1}", "didn't", *"_" * 8]))
            label = "Conn=B-conn" if form in ("Because", "but") else "Conn=O"
            lines.append("\t".join([str(number), form, *"_" * 7, label]))
        lines.append("")
    return save(path, "\n".join(lines) + "\n")
