import csv
import io
from pathlib import Path

import pytest
from corpora.samples import RELS, save, write_rels, write_tokens

from spacy_disco.inventories import DISRPT_LABELS

PAIR = ["We stayed in", "because it rained."]
ANSWER = ["Explicit", "Contingency.Cause.Reason"]


def rows(text, separator=","):
    return list(csv.reader(io.StringIO(text), delimiter=separator))


@pytest.mark.parametrize("header", [[], ["Arg1", "Arg2"], ["Sentence 1", "Sentence 2"]])
@pytest.mark.parametrize("separator", [",", "\t", ";"])
def test_a_table_comes_back_in_its_own_form(run, header, separator):
    save(Path("p.csv"), "\n".join(separator.join(row) for row in (header, PAIR)))
    *top, row = rows(run("label p.csv").stdout, separator)
    assert top == ([[*header, "type", "sense", "score", "connective"]] if header else [])
    assert (row[:4], row[5]) == (PAIR + ANSWER, "because")


def test_a_bad_row_keeps_its_place_and_its_cells(run):
    save(Path("p.csv"), f"sense,arg1,arg2\nA,Alone,\nB,{','.join(PAIR)}\nC,one,two,three\n")
    result = run("label p.csv", status=1)
    header, empty, good, wide = rows(result.stdout)
    assert header[0] == "input_sense"
    assert (empty, wide[-2:]) == (["A", "Alone", *[""] * 5], ["", "three"])
    assert good[:5] == ["B", *PAIR, *ANSWER]
    assert "p.csv:2: an argument is empty" in result.stderr


def test_gold_labels_do_not_change_the_answer(run):
    write_rels(Path("a.rels"))
    write_tokens(Path("a.conllu"))
    write_rels(Path("b.rels"), [[*row[:-3], "altlex", "hypophora", "query"] for row in RELS])
    save(Path("b.conllu"), Path("a.conllu").read_text().replace("B-conn", "O"))
    answer = run("label a.rels").stdout
    assert run("label b.rels").stdout == answer
    labelled = [line.split("\t") for line in answer.splitlines()[1:]]
    assert [row[:-3] for row in labelled] == [row[:-3] for row in RELS]
    assert labelled[0] == RELS[0]
    assert labelled[1][-1] in DISRPT_LABELS


def test_a_pair_listed_twice_gets_a_linked_sense(run):
    write_rels(Path("a.rels"), [RELS[0], RELS[0]])
    types = [row[-3] for row in rows(run("label a.rels").stdout, "\t")[1:]]
    assert types == ["explicit", "implicit"]


def test_a_connective_in_arg1_counts(run):
    write_rels(Path("a.rels"), [[*RELS[0][:11], "1<2", *RELS[0][12:]]])
    assert run("label a.rels").stdout.endswith("explicit\tcontingency.cause\tcausal\n")


def test_masked_rows_stay_without_a_label(run):
    masked = ["forum", "1-2", "3-4", *["__ ___"] * 4, "1-4", "1-4", *["__ ___ __ ___"] * 2]
    write_rels(Path("a.rels"), [masked + RELS[0][-4:], RELS[0]])
    result = run("label a.rels")
    assert result.stdout.splitlines()[1].endswith("\t_\t_\t_")
    assert "masked: forum" in result.stderr
    assert "(1 rows; 1 masked rows left out)" in run("evaluate a.rels").stdout
