"""Sentences with their answers inline: "[Because]conn [it rained]arg2, [we stayed in]arg1."."""

import re

from spacy_disco import Relation

_MARK = re.compile(r"\[([^\[\]]*)\](conn|arg1|arg2)")


def unmark(marked):
    """The plain text, and the character ranges of each part."""
    text, parts, done = "", {"arg1": [], "arg2": [], "conn": []}, 0
    for match in _MARK.finditer(marked):
        text += marked[done : match.start()]
        parts[match[2]].append((len(text), len(text) + len(match[1])))
        text, done = text + match[1], match.end()
    return text + marked[done:], {name: tuple(ranges) for name, ranges in parts.items()}


def gold_doc(nlp, marked, sense, **values):
    text, parts = unmark(marked)
    doc = nlp(text)
    doc._.relations = [
        Relation.from_chars(
            doc, parts["arg1"], parts["arg2"], sense, connective=parts["conn"], **values
        )
    ]
    return doc


def summary(doc, attr="relations"):
    """What a user sees, with white space made plain."""

    def words(extent):
        return extent and " ".join(extent.text.split())

    return [
        (rel.type, rel.sense, words(rel.connective), words(rel.arg1), words(rel.arg2))
        for rel in doc._.get(attr)
    ]


def check_invariants(doc):
    for rel in doc._.relations:
        first, second = ({token.i for token in arg} for arg in (rel.arg1, rel.arg2))
        assert first and second and not first & second
        assert not {token.i for token in rel.connective or ()} & (first | second)
        assert (rel.connective is not None) == (rel.type in ("Explicit", "AltLex"))
        assert 0 <= rel.score <= 1 and rel.sense == max(rel.scores, key=rel.scores.get)
        for arg in (rel.arg1, rel.arg2):
            assert arg.text == arg.text.strip().strip(",")
            assert not re.search(r"\n\s*\n", doc.text[arg.start_char : arg.end_char])
            assert all(doc.text[s.start_char : s.end_char] == s.text for s in arg.spans)
