import gzip

import pytest
import spacy


def clusterer(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("disco_brown", config=config)
    return nlp


def test_the_shipped_table():
    monday, tuesday, bread, unknown = (
        t._.brown_cluster for t in clusterer()("Monday Tuesday bread qzxv")
    )
    assert monday == tuesday != bread and unknown is None
    assert spacy.blank("en")("Monday")[0]._.brown_cluster is None


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("paths", b"0010\tcats\t12\n011\tdogs\t3\n"),
        ("windows.txt", b"\xef\xbb\xbf0010 cats\r\n\r\n011 dogs"),
        ("paths.gz", gzip.compress(b"0010\tcats\n011\tdogs\n")),
    ],
)
def test_own_paths_are_saved_with_the_pipeline(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    clusterer(paths=str(tmp_path / name)).to_disk(tmp_path / "saved")
    (tmp_path / name).unlink()
    doc = spacy.load(tmp_path / "saved")("Cats and dogs")
    assert [token._.brown_cluster for token in doc] == ["0010", None, "011"]


def test_a_bad_line_is_named(tmp_path):
    (tmp_path / "paths").write_text("01\tcats\ndogs\t10\n")
    with pytest.raises(ValueError, match="paths, line 2"):
        clusterer(paths=str(tmp_path / "paths"))


def test_a_model_keeps_to_its_own_table(nlp, english, tmp_path):
    (tmp_path / "paths").write_text("01\tplant\n")
    text = "The plant lost money, so it closed."
    doc = nlp.get_pipe("disco_sense")(clusterer(paths=str(tmp_path / "paths"))(english(text)))
    assert doc[1]._.brown_cluster == "01"
    assert doc._.relations == nlp(text)._.relations
