"""Against the real package. Its model is not on PyPI, so a tiny one is trained here."""

import pickle
import sys

import pytest
import spacy
from thinc.api import Adam, SequenceCategoricalCrossentropy, fix_random_seed

pytest.importorskip("coreferee")

from coreferee.manager import FEATURE_TABLE_FILENAME, THINC_MODEL_FILENAME
from coreferee.rules import RulesAnalyzerFactory
from coreferee.tendencies import (
    ENSEMBLE_SIZE,
    DocumentPairInfo,
    TendenciesAnalyzer,
    create_thinc_model,
    generate_feature_table,
)

TEXT = "The old plant lost money, so it closed.\n\nPeter and Anna left town, and they were sad."
# Each pronoun's antecedent, by token number.
ANTECEDENTS = {7: [2], 18: [11, 13]}


def train_model(nlp, folder):
    fix_random_seed(0)
    rules, doc = RulesAnalyzerFactory().get_rules_analyzer(nlp), nlp(TEXT)
    rules.initialize(doc)
    for pronoun, antecedent in ANTECEDENTS.items():
        for mention in doc[pronoun]._.coref_chains.temp_potential_referreds:
            if mention.token_indexes == antecedent:
                mention.true_in_training = True
    table = generate_feature_table([doc], nlp)
    analyzer = TendenciesAnalyzer(rules, nlp, table)
    pairs = DocumentPairInfo.from_doc(doc, analyzer, ENSEMBLE_SIZE, is_train=True)
    model, optimizer = create_thinc_model(), Adam(0.001)
    model.initialize(X=[pairs], Y=pairs.training_outputs)
    for _ in range(10):
        guesses, backprop = model.begin_update([pairs])
        backprop(SequenceCategoricalCrossentropy().get_grad(guesses, pairs.training_outputs))
        model.finish_update(optimizer)
    folder.mkdir(parents=True)
    (folder / "__init__.py").touch()
    (folder / FEATURE_TABLE_FILENAME).write_bytes(pickle.dumps(table))
    model.to_disk(folder / THINC_MODEL_FILENAME)


@pytest.fixture(scope="module")
def pipeline(tmp_path_factory):
    nlp, root = spacy.load("en_core_web_sm"), tmp_path_factory.mktemp("coreferee")
    train_model(nlp, root / "coreferee_model_en" / "sm_3_8_0")
    (root / "coreferee_model_en" / "__init__.py").touch()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "path", [str(root), *sys.path])
        nlp.add_pipe("coreferee")
    nlp.add_pipe("disco_coref", config={"source": "coreferee"})
    nlp.add_pipe("disco_sense")
    return nlp


def test_head_tokens_become_phrases(pipeline):
    doc = pipeline(TEXT)
    assert [[m.token_indexes for m in chain] for chain in doc._.coref_chains] == [
        [antecedent, [pronoun]] for pronoun, antecedent in ANTECEDENTS.items()
    ]
    assert [[mention.text for mention in chain] for chain in doc._.mention_chains] == [
        ["The old plant", "it"],
        ["Peter and Anna", "they"],
    ]
    assert doc._.relations


def test_a_text_without_pronouns(pipeline):
    assert pipeline("Rain fell.")._.mention_chains == []


def test_a_failure_that_coreferee_only_prints_is_raised(pipeline, monkeypatch):
    monkeypatch.setattr(pipeline.get_pipe("coreferee").annotator, "tendencies_analyzer", None)
    with pytest.raises(ValueError, match="coreferee failed"):
        pipeline(TEXT)
