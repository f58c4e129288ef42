import pytest
from corpora import samples
from corpora.samples import BECAUSE, PDTB3, TEXT, spans, summary, write_pdtb3

from spacy_disco.corpora import pdtb3
from spacy_disco.corpora.files import InputError


def test_several_senses_and_linked_lines_each_give_a_relation(tmp_path, read):
    write_pdtb3(tmp_path / "data")
    (doc,) = read(tmp_path)
    assert summary(doc) == samples.PDTB3_RELATIONS
    assert [r.inserted for r in doc._.relations[:3]] == [None, "so", "then"]
    assert doc.text == TEXT.replace(".START", "      ")


def test_one_file_finds_its_text(tmp_path, read):
    write_pdtb3(tmp_path, "wsj_0301")
    (doc,) = read(write_pdtb3(tmp_path))
    assert doc.user_data["id"] == "wsj_0201"


def test_written_lines_keep_second_senses_and_links(tmp_path, read):
    write_pdtb3(tmp_path / "in")
    pdtb3.write(read(tmp_path / "in"), tmp_path / "out")
    rows = [row.split("|") for row in (tmp_path / "out/gold/02/wsj_0201").read_text().splitlines()]
    assert {len(row) for row in rows} == {34}
    for row, given in zip(rows, PDTB3, strict=True):
        columns = (0, 1, 8, 10, 11, 14, 20, 33)
        assert [row[i] for i in columns] == [given.get(i, "") for i in columns]
    assert b"caf\xe9" in (tmp_path / "out/raw/02/wsj_0201").read_bytes()


def test_ted_counts_a_bom_drops_rejected_lines_and_joins_files(tmp_path, read):
    text = "\ufeffThe café shut.\r\nSo we left.\r\n"
    row = {0: "Explicit", 1: spans("So", text=text), 8: "CONTINGENCY.cause.result "}
    row |= {14: spans("The café shut", text=text), 20: spans("we left", text=text) + ";"}
    rejected = row | {8: "Comparison.Contrast", 27: "Rejected"}
    write_pdtb3(tmp_path, "talk_inter.txt", [row, rejected], text, "ann")
    write_pdtb3(tmp_path, "talk_intra.txt", [row | {8: "Temporal"}], text, "ann")
    (doc,) = read(tmp_path)
    assert [r.sense for r in doc._.relations] == ["Contingency.Cause.Result", "Temporal"]
    assert doc._.relations[0].arg2.text == "we left"


def test_gdtb_oddities(tmp_path, read, caplog):
    rows = [
        BECAUSE | {8: "Cmparison.Concession"},
        BECAUSE | {0: "Implicit", 1: "", 8: "NoRel"},
        BECAUSE | {1: ""},
        BECAUSE | {20: ""},
    ]
    write_pdtb3(tmp_path, "GUM_news_rain", rows)
    (doc,) = read(tmp_path)
    assert [r[:2] for r in summary(doc)] == [
        ("Explicit", "Comparison.Concession"),
        ("NoRel", "NoRel"),
    ]
    assert "no connective: line 3" in caplog.text
    assert "GUM_news_rain:4: relation left out" in caplog.text


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({14: "3-9"}, "not a list of spans"),
        ({14: "900..950"}, "900..950"),
        ({0: "Explict"}, "Unknown relation type"),
        ({8: ""}, "no sense"),
        ({2: "a|b", 33: "LINK1"}, "found 35"),
    ],
)
def test_a_malformed_line_is_named(tmp_path, read, change, cause):
    write_pdtb3(tmp_path, rows=[BECAUSE, BECAUSE | change])
    with pytest.raises(InputError, match=f"wsj_0201:2: .*{cause}"):
        read(tmp_path)


def test_a_text_whose_line_ends_were_changed_is_refused(tmp_path, read):
    write_pdtb3(tmp_path, text=TEXT.replace("\n", "\r\n"))
    with pytest.raises(InputError, match=r"inside words of wsj_0201.*line ends"):
        read(tmp_path)


def test_masked_text_is_skipped_or_refused(tmp_path, read, caplog):
    write_pdtb3(tmp_path, "forum", text="".join(c if c.isspace() else "_" for c in TEXT))
    with pytest.raises(InputError, match=r"masked.*forum"):
        read(tmp_path)
    write_pdtb3(tmp_path, "news")
    assert [doc.user_data["id"] for doc in read(tmp_path)] == ["news"]
    assert "masked with underscores in forum" in caplog.text


@pytest.mark.parametrize(
    ("split", "sections"),
    [
        ("train", [2, 20]),
        ("ji-dev", [0, 1]),
        ("pitler-test", [21, 22]),
        ("lin-train", [2, 20, 21]),
        ("conll-dev", [22]),
        ("lin-test", [23]),
        ("0-1,24", [0, 1, 24]),
    ],
)
def test_wsj_splits(tmp_path, read, split, sections):
    for section in (0, 1, 2, 20, 21, 22, 23, 24):
        write_pdtb3(tmp_path, f"wsj_{section:02}01")
    assert [int(doc.user_data["id"][4:6]) for doc in read(tmp_path, split=split)] == sections


def test_a_split_with_no_documents_is_refused(tmp_path, read):
    write_pdtb3(tmp_path, "mine")
    with pytest.raises(InputError, match="no documents named wsj_SSNN"):
        read(tmp_path, split="train")


def test_own_labels_stay_but_case_does_not_split_them(tmp_path, read):
    write_pdtb3(tmp_path, rows=[BECAUSE | {8: "Side effect"}, PDTB3[2] | {8: "side_EFFECT"}])
    assert [r.sense for r in read(tmp_path)[0]._.relations] == ["Side effect"] * 2


@pytest.mark.parametrize("with_raw", [True, False])
@pytest.mark.parametrize("form", ["pipes", "csv"])
def test_pdtb2_keeps_all_senses_of_its_own_inventory(tmp_path, read, form, with_raw):
    samples.save(tmp_path / "raw/02/wsj_0201", TEXT, "latin-1")
    samples.write_pipes(tmp_path / "pipes")
    samples.write_pdtb2_csv(tmp_path / "csv")
    path = (tmp_path / form).rename(tmp_path / "pdtb2.csv") if form == "csv" else tmp_path / form
    (doc,) = read(path, raw=tmp_path / "raw" if with_raw else None)
    found = [(*row[:4], " ".join(row[4].split())) for row in summary(doc)]
    assert found == samples.PDTB2_RELATIONS
    assert doc._.relations[2].inserted == "meanwhile"
    assert ("he said" in doc.text) == with_raw
    assert "closed." in doc.text


def test_a_short_pipe_line_is_named(tmp_path, read):
    path = samples.write_pipes(tmp_path)
    path.write_bytes(path.read_bytes() + b"Explicit|2|1\n")
    with pytest.raises(InputError, match=r"wsj_0201.pipe:4: expected 48 columns"):
        read(tmp_path)


def test_ted_mdb_and_gdtb(data, read):
    talks = read(data / "tedmdb")
    assert sum(r.type != "NoRel" for doc in talks for r in doc._.relations) == 197
    (doc,) = read(data / "gum/rst/gdtb/pdtb/gold/00/GUM_bio_byron")
    assert next(r.connective.text for r in doc._.relations if r.connective) == "and"
