import csv
import io

import pytest
from corpora.samples import save
from hypothesis import given
from hypothesis import strategies as st

from spacy_disco.corpora import jsonl, spreadsheets
from spacy_disco.corpora.files import InputError, ReadOptions
from spacy_disco.corpora.tables import write_rows


def texts(path, content, encoding="utf-8", **options):
    reader = jsonl if "json" in path.suffix else spreadsheets
    return [
        str(d).rpartition("/")[2] if isinstance(d, InputError) else (d.id, d.text)
        for d in reader.read_texts(save(path, content, encoding), ReadOptions(**options))
    ]


@pytest.mark.parametrize(
    "content",
    [
        'id,text\na,"Wet, cold; dark."\n',
        '\ufeffid;text\r\na;"Wet, cold; dark."\r\n;\r\n',
        'sep=;\nid;text\na;"Wet, cold; dark."',
        'Text\n\nExported today,,\n ID , Text ,\n\na, "Wet, cold; dark.",\n',
        "text\tid\rWet, cold; dark.\ta\r",
    ],
)
def test_tables_as_people_save_them(tmp_path, content):
    assert texts(tmp_path / "t.csv", content) == [("a", "Wet, cold; dark.")]


def test_a_bad_row_spoils_no_other(tmp_path):
    found = texts(tmp_path / "t.csv", 'id,text\na,"Open\nb,Wet, cold\nc,"Two\nlines"\nd,Fine\n')
    assert found[0].startswith("t.csv:2: a quotation mark")
    assert found[1].startswith("t.csv:3: 3 cells under a header of 2")
    assert found[2:] == [("c", "Two\nlines"), ("d", "Fine")]


def test_tsv_needs_no_quoting(tmp_path):
    assert texts(tmp_path / "t.tsv", 'id\ttext\na\t"Go," I said.\n') == [("a", '"Go," I said.')]


def test_a_missing_column_and_a_wrong_encoding_name_the_cure(tmp_path):
    with pytest.raises(InputError, match=r"body.*--text-column"):
        texts(tmp_path / "t.csv", "id,body\na,Wet.\n")
    for encoding in ("cp1252", "utf-16", "utf-16-le"):
        with pytest.raises(InputError, match=r"UTF-8.*--encoding"):
            texts(tmp_path / "t.csv", "id,text\na,Café\n", encoding)


def test_json_lines_and_arrays(tmp_path):
    lines = '\ufeff{"ID": 1, "Text": "A"}\r\n\n{"id": 2, "text": null}\n{oops\n[1]\n'
    first, *faults = texts(tmp_path / "t.jsonl", lines)
    assert first == (1, "A")
    assert [fault[:10] for fault in faults] == ["t.jsonl:3:", "t.jsonl:4:", "t.jsonl:5:"]
    assert texts(tmp_path / "t.json", '[\n {"id": 1,\n "text": "A"}\n]') == [(1, "A")]


def test_formulas_stay_text_and_numbers_stay_numbers():
    stream = io.StringIO()
    write_rows([["=SUM(A1)", " @x", "-2+3", "\t+a", "-1.5", "a=b"]], stream)
    assert stream.getvalue() == "'=SUM(A1),' @x,'-2+3,'\t+a,-1.5,a=b\r\n"


@given(
    st.lists(st.text('ab ,;|\t"\r\né\u2028', max_size=12).map("a{}".format), max_size=5),
    st.sampled_from(",;\t|"),
)
def test_any_cells_come_back(tmp_path_factory, cells, separator):
    rows = [(str(number), cell) for number, cell in enumerate(cells)]
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows([("id", "text"), *rows])
    assert texts(tmp_path_factory.mktemp("table") / "t.csv", stream.getvalue()) == rows
