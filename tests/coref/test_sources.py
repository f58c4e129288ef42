import pytest
import spacy

TEXT = "The plant lost money.  Its owner closed it. He retired."


def component(**config):
    return spacy.blank("en").add_pipe("disco_coref", config=config)


def chains(doc):
    return [[mention.text for mention in chain] for chain in doc._.mention_chains]


def test_span_groups_become_ordered_chains(english):
    doc = english(TEXT)
    doc.spans["coref_clusters_1"] = [doc[11:12], doc[5:8]]
    doc.spans["coref_clusters_2"] = [doc[0:2], doc[9:10], doc[9:10]]
    doc.spans["coref_clusters_3"] = [doc[3:4], doc[5:6]]
    doc.spans["topics"] = [doc[2:3], doc[8:9]]
    assert chains(component(source="spans")(doc)) == [["The plant", "it"], ["Its owner", "He"]]


def test_another_prefix(english):
    doc = english(TEXT)
    doc.spans["my_clusters_1"] = [doc[0:2], doc[9:10]]
    assert chains(component(source="spans", prefix="my_clusters")(doc)) == [["The plant", "it"]]
    with pytest.warns(UserWarning, match="my_clusters_1"):
        assert chains(component(source="spans")(doc)) == []


def test_disco_sense_keeps_outside_chains(english, nlp):
    doc = english(TEXT)
    doc.spans["coref_clusters_1"] = [doc[3:4], doc[9:10]]
    nlp.get_pipe("disco_sense")(component(source="spans")(doc))
    assert chains(doc) == [["money", "it"]]


def test_coreferee_must_run_first(english):
    with pytest.raises(ValueError, match=r'add_pipe\("coreferee"\)'):
        component(source="coreferee")(english(TEXT))


@pytest.mark.parametrize(
    ("config", "message"),
    [({"source": "neural"}, "sieve, coreferee, spans"), ({"prefix": ""}, "empty")],
)
def test_bad_settings(config, message):
    with pytest.raises(ValueError, match=message):
        component(**config)
