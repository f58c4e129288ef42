"""Against the real spacy-experimental, which needs spaCy 3.7: see .ci/extras."""

import pytest
import spacy
from spacy.training import Example
from spacy.util import fix_random_seed

pytest.importorskip("spacy_experimental")

TEXT = "The plant lost money. Its owner closed it, and he retired."
# It links head words. The sieve would not link "money" and "it".
CLUSTERS = {"coref_clusters_1": ["money", "it"], "coref_clusters_2": ["owner", "he"]}


@pytest.mark.filterwarnings("ignore:.*W095")
def test_its_clusters_reach_disco_sense():
    fix_random_seed(0)
    nlp = spacy.load("en_core_web_sm")
    reference = nlp(TEXT)
    position = {token.text: token.i for token in reference}
    for name, words in CLUSTERS.items():
        reference.spans[name] = [reference[position[w] : position[w] + 1] for w in words]
    examples = [Example(nlp(TEXT), reference)]
    coref = nlp.add_pipe("experimental_coref", config={"model": {"hidden_size": 64}})
    coref.initialize(lambda: examples, nlp=nlp)
    optimizer = nlp.create_optimizer()
    for _ in range(150):
        coref.update(examples, sgd=optimizer)

    nlp.add_pipe("disco_coref", config={"source": "spans"})
    nlp.add_pipe("disco_sense")
    doc = nlp(TEXT)
    chains = [[mention.text for mention in chain] for chain in doc._.mention_chains]
    assert chains == list(CLUSTERS.values())
    assert doc._.relations
