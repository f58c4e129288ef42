import pytest

pytest.importorskip("scorch")

from spacy_disco.coref.ontogum import read_clusters
from spacy_disco.corpora.gum import read_gum, read_words
from spacy_disco.evaluation.coreference import built_in_sources, compare_sources, conll_scores


def test_mentions_of_different_documents_stay_apart():
    chain = {(0, 1), (2, 3)}
    assert conll_scores([[chain], []], [[chain], []]) == [1, 1, 1, 1]
    assert conll_scores([[chain], []], [[], [chain]]) == [0, 0, 0, 0]


def test_ontogum_offsets_fit_the_running_text(data):
    text, _ = read_words(data / "gum/dep/GUM_bio_byron.conllu")
    longest = max(read_clusters(data / "gum", "GUM_bio_byron"), key=len)
    assert {"Byron", "he", "his"} <= {text[start:end] for start, end in longest}


def test_the_sieve_lies_between_string_match_and_gold(data, english):
    gum = data / "gum"
    table = compare_sources(
        english, gum, [next(read_gum(gum, "dev", english))], built_in_sources(english, gum)
    )
    cells = [line.split("|") for line in table.splitlines()[2:]]
    sieve, by_string, none, gold = (float(row[5]) for row in cells)
    assert none == 0 < by_string < sieve < gold
    assert float(cells[0][-2]) == 0
