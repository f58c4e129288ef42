import numpy as np
import pytest
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import mutual_info_score, precision_recall_fscore_support
from sklearn.naive_bayes import MultinomialNB
from sklearn.preprocessing import MultiLabelBinarizer

from spacy_disco.models.columns import Block
from spacy_disco.papers.scores import score
from spacy_disco.training.classifiers import (
    LEARNERS,
    choose_columns,
    get_learner,
    most_informative,
    mutual_information,
)

COUNTS = np.random.default_rng(0).poisson(0.5, (200, 12))
BLOCK = Block(np.arange(12) * 7, sparse.csr_matrix(COUNTS, dtype=float), str)
BINARY = sparse.csr_matrix(COUNTS > 0, dtype=float)
ANSWERS = COUNTS[:, 3] > 0


@pytest.mark.parametrize("name", LEARNERS)
def test_each_classifier_finds_the_deciding_feature(name):
    weights, bias = get_learner(name)(BINARY, ANSWERS, np.ones(200))
    assert weights.argmax() == 3
    assert np.mean((BINARY @ weights + bias > 0) == ANSWERS) > 0.95


@pytest.mark.parametrize("name", LEARNERS)
def test_a_heavier_class_is_predicted_more(name):
    noise = np.random.default_rng(1).random(200) < 0.3

    def positives(factor):
        weights, bias = get_learner(name)(BINARY, noise, np.where(noise, factor, 1.0))
        return (BINARY @ weights + bias > 0).sum()

    assert positives(8) > positives(1)


def test_naive_bayes_weights_decide_as_the_estimator_does():
    weights, bias = get_learner("naive_bayes")(BINARY, ANSWERS, np.ones(200))
    expected = MultinomialNB().fit(BINARY, ANSWERS).predict(BINARY)
    assert ((BINARY @ weights + bias > 0) == expected).all()


def test_tfidf_is_scikit_learns():
    ours = choose_columns("toy", "tfidf", BLOCK)(BLOCK)
    assert np.allclose(ours.toarray(), TfidfTransformer().fit_transform(COUNTS).toarray())


def test_the_cutoff_and_unknown_keys():
    cutoff = int(np.median(BINARY.sum(axis=0).A1))
    columns = choose_columns("toy", "binary", BLOCK, cutoff)
    assert (columns(BLOCK).toarray() == (COUNTS > 0)[:, (COUNTS > 0).sum(axis=0) > cutoff]).all()
    assert columns(BLOCK._replace(keys=BLOCK.keys + 1)).nnz == 0


def test_mutual_information():
    has = COUNTS > 0
    ours = mutual_information(has[ANSWERS].sum(axis=0), has.sum(axis=0), ANSWERS.sum(), 200)
    assert np.allclose(ours, [mutual_info_score(column, ANSWERS) for column in has.T])
    assert np.flatnonzero(most_informative(BLOCK, ANSWERS, 1)).tolist() == [3]


def test_scores_are_weighted_by_support():
    gold, found = [["a"], ["a", "b"], ["b"], ["a"], ["c"]], [["a"], ["a"], ["a", "b"], [], ["c"]]
    ours = score(gold, found, np.array([0, 0, 1, 1, 2]))
    tables = map(MultiLabelBinarizer().fit(gold).transform, (gold, found))
    expected = precision_recall_fscore_support(*tables, average="weighted")[:3]
    assert np.allclose([samples[0] for samples in ours], [*expected, 2 / 5])
    assert ours.f[1:].min() < ours.f[0] < ours.f[1:].max()
    assert score(gold, found, np.arange(5), only="b").recall[0] == 0.5


def test_bad_names():
    with pytest.raises(ValueError, match="naive_bayes, maxent, svm, winnow"):
        get_learner("forest")
    with pytest.raises(ValueError, match="tfidf"):
        choose_columns("toy", "idf", BLOCK)
