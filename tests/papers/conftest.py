"""A toy corpus whose senses follow from its verbs, with toy lexicons in the real formats."""

import gzip
import zipfile
from pathlib import Path

import pytest
from spacy.tokens import Doc, DocBin

from spacy_disco import Relation
from spacy_disco.corpora import DOC_ID
from spacy_disco.papers.instances import Resources

IMPLICIT = [
    ("Prices rose.", "Wages fell.", "Comparison.Contrast"),
    ("The pipe burst.", "It flooded the hall.", "Contingency.Cause.Result"),
    ("Ann owns pets.", "She keeps two cats.", "Expansion.Instantiation"),
    ("Tom arrived in June.", "He departed.", "Temporal.Asynchronous.Precedence"),
    ("This is Rome.", "Rome is a city.", "EntRel"),
]
CONJOINED = [
    (
        "She opened the door",
        "and",
        "walked in.",
        "Expansion.Conjunction",
        "Temporal.Asynchronous.Precedence",
    ),
    ("He likes tea", "and", "loves cake.", "Expansion.Conjunction", None),
    ("They tried hard", "but", "lost the game.", "Comparison.Contrast", None),
    ("We worked late", "but", "missed the date.", "Comparison.Concession.Arg2-as-denier", None),
    ("You pay now", "or", "wait outside.", "Expansion.Disjunction", None),
    (
        "He tripped over",
        "and",
        "thus broke a leg.",
        "Expansion.Conjunction",
        "Contingency.Cause.Result",
    ),
]


@pytest.fixture(scope="session")
def configs():
    return Path(__file__).parents[2] / "configs" / "papers"


@pytest.fixture(scope="session")
def toy_doc(english):
    lines = [" ".join(row[:2]) for row in IMPLICIT] + [" ".join(row[:3]) for row in CONJOINED]
    doc = english("\n\n".join(lines))

    def span(words, after=""):
        start = doc.text.index(words, doc.text.index(after))
        return doc.char_span(start, start + len(words.rstrip(".")))

    relations = [Relation(span(a), span(b), sense) for a, b, sense in IMPLICIT]
    for a, conjunction, b, explicit, implicit in CONJOINED:
        relations.append(Relation(span(a), span(b), explicit, connective=span(conjunction, a)))
        relations += [Relation(span(a), span(b), implicit)] if implicit else []
    doc._.relations = relations
    return doc


@pytest.fixture(scope="session")
def corpus(toy_doc, tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    for split, size in (("train", 8), ("dev", 2), ("test", 2)):
        docs = [Doc(toy_doc.vocab).from_bytes(toy_doc.to_bytes()) for _ in range(size)]
        for number, doc in enumerate(docs):
            doc.user_data[DOC_ID] = f"{split}{number}"
        DocBin(docs=docs, store_user_data=True).to_disk(folder / f"{split}.spacy")
    return folder


@pytest.fixture(scope="session")
def lexicons(toy_doc, tmp_path_factory):
    pytest.importorskip("nltk")
    folder = tmp_path_factory.mktemp("lexicons")
    words = sorted({token.text for token in toy_doc if token.is_alpha})
    paths = "".join(f"{number:07b}01\t{word}\n" for number, word in enumerate(words))
    (folder / "brown-rcv1-c3200.tsv.gz").write_bytes(gzip.compress(paths.encode()))
    (folder / "inquirerbasic.csv").write_text(
        "Entry,Source,Up,Down,Othtags,Defined\nRISE#1,x,Up,,Noun,\nRISE#2,x,Up,,SUPV,\n"
        "FALL,x,,Down,SUPV,\n"
    )
    (folder / "subjclueslen1-HLTEMNLP05.tff").write_text(
        "word1=love pos1=verb priorpolarity=positive\n"
        "len=1 len=1 word1=fall polarity=negative priorpolarity=weakneg\n"
    )
    with zipfile.ZipFile(folder / "verbnet3.zip", "w") as archive:
        for name, verbs in (("change-45.6", "rise fall"), ("feel-31.2", "like love")):
            members = "".join(f'<MEMBER name="{verb}"/>' for verb in verbs.split())
            archive.writestr(
                f"verbnet3/{name}.xml",
                f'<VNCLASS ID="{name}"><MEMBERS>{members}</MEMBERS></VNCLASS>',
            )
    return folder


@pytest.fixture(scope="session")
def resources(lexicons):
    return Resources(lexicons)
