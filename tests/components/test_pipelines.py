import pickle
import shutil
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from markup import check_invariants, summary
from spacy.tokens import Doc, DocBin

from spacy_disco.models.model import SHIPPED

TEXTS = [
    "The New York plant closed because Anna Smith lost her biggest customer.",
    "She opened the door and walked in. However, the room was empty.",
]


def python(tmp_path, code):
    """Run code in a new process, outside the checkout."""
    script = tmp_path / "script.py"
    script.write_text(textwrap.dedent(code))
    done = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def pipeline(english, *after, **config):
    """The shared components in a new pipeline, which is much quicker than loading them again."""
    nlp = spacy.blank("en", vocab=english.vocab)
    for name in english.pipe_names:
        nlp.add_pipe(name, source=english)
    for name in after:
        nlp.add_pipe(name, config=config if name == "disco_sense" else {})
    return nlp


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_two_processes(nlp, tmp_path, method):
    output = python(
        tmp_path,
        f"""
        import multiprocessing, spacy
        if __name__ == "__main__":
            multiprocessing.set_start_method({method!r})
            nlp = spacy.load("en_core_web_sm")
            nlp.add_pipe("disco_sense")
            print([doc._.relations for doc in nlp.pipe({TEXTS}, n_process=2, batch_size=1)])
        """,
    )
    assert output == str([doc._.relations for doc in nlp.pipe(TEXTS)])


def test_a_saved_pipeline_brings_its_own_weights(english, tmp_path):
    shutil.copytree(SHIPPED / "fast", tmp_path / "model")
    nlp = pipeline(english, "disco_sense", model=str(tmp_path / "model"))
    nlp.get_pipe("disco_sense").weights.decoding.least_score = 0.6
    nlp.to_disk(tmp_path / "saved")
    shutil.rmtree(tmp_path / "model")
    output = python(tmp_path, f"import spacy; print(spacy.load('saved')({TEXTS[1]!r})._.relations)")
    assert output == str(nlp(TEXTS[1])._.relations) != "[]"


def test_a_docbin_opens_without_a_pipeline(nlp, tmp_path):
    doc = nlp(TEXTS[0])
    DocBin(docs=[doc], store_user_data=True).to_disk(tmp_path / "docs.spacy")
    code = """
        import spacy, spacy_disco
        (doc,) = spacy.tokens.DocBin().from_disk("docs.spacy").get_docs(spacy.vocab.Vocab())
        print(doc._.relations)
        """
    assert python(tmp_path, code) == str(doc._.relations)


def test_being_installed_costs_other_pipelines_nothing(tmp_path):
    code = """
        import sys, spacy
        from spacy.tokens import Doc
        nlp = spacy.load("en_core_web_sm")
        assert "spacy_disco" not in sys.modules
        Doc.set_extension("relations", default="theirs")
        try:
            nlp.add_pipe("disco_sense")
        except ValueError as error:
            assert '"attr"' in str(error)
        nlp.add_pipe("disco_sense", config={"attr": "discourse"})
        doc = nlp("She opened the door and walked in.")
        assert not {"sklearn", "spacy_disco.models.pretrained"} & set(sys.modules)
        print(doc._.relations, doc._.discourse[0].connective, doc._.conjoined_vps[0].senses[0])
        """
    assert python(tmp_path, code) == "theirs and Expansion.Conjunction"


def test_pickle_bytes_and_initialize_keep_the_weights(nlp, english):
    expected = summary(nlp(TEXTS[1]))
    disco = pickle.loads(pickle.dumps(nlp.get_pipe("disco_sense")))
    assert summary(disco(english(TEXTS[1]))) == expected
    blank = spacy.blank("en")
    other = blank.add_pipe("disco_sense").from_bytes(disco.to_bytes())
    blank.initialize()
    assert summary(other(english(TEXTS[1]))) == expected


def test_twice_and_side_by_side(nlp, english):
    both = pipeline(english, "disco_brown", "disco_coref", "disco_conjuncts", "disco_sense")
    both.add_pipe("disco_sense", name="again", config={"attr": "second"})
    for text in TEXTS:
        doc = both(text)
        assert doc._.relations == doc._.second == nlp(text)._.relations
        assert nlp.get_pipe("disco_sense")(doc)._.relations == doc._.second


def test_threads(nlp, english):
    docs = list(english.pipe(TEXTS * 20))
    with ThreadPoolExecutor(4) as pool:
        found = list(map(summary, pool.map(nlp.get_pipe("disco_sense"), docs)))
    assert found == [summary(doc) for doc in nlp.pipe(TEXTS)] * 20


@pytest.mark.parametrize("merge", ["merge_entities", "merge_noun_chunks"])
@pytest.mark.parametrize("order", [1, -1])
def test_merging_before_or_after(nlp, english, merge, order):
    doc = pipeline(english, *[merge, "disco_sense"][::order])(TEXTS[0])
    check_invariants(doc)
    assert summary(doc) == summary(nlp(TEXTS[0]))


def test_lemmas_and_entities_are_not_needed(nlp):
    for text in TEXTS:
        bare = nlp(text, disable=["ner", "lemmatizer", "attribute_ruler"])
        assert summary(bare) == summary(nlp(text))


def test_given_words_and_sentences(nlp):
    words = "the road was shut however we got through".split()
    doc = nlp(Doc(nlp.vocab, words, sent_starts=[i in (0, 4) for i in range(len(words))]))
    assert summary(doc)[0][2:] == ("however", "the road was shut", "we got through")


def test_universal_dependencies(nlp):
    doc = Doc(
        nlp.vocab,
        "We left the party because it was dull".split(),
        tags="PRP VBD DT NN IN PRP VBD JJ".split(),
        heads=[1, 1, 3, 1, 7, 7, 7, 1],
        deps="nsubj root det obj mark nsubj cop advcl".split(),
    )
    assert summary(nlp.get_pipe("disco_sense")(doc)) == [
        ("Explicit", "Contingency.Cause.Reason", "because", "We left the party", "it was dull")
    ]


def test_errors_say_what_to_do(nlp):
    with pytest.raises(ValueError, match="English"):
        spacy.blank("de").add_pipe("disco_sense")
    with pytest.raises(ValueError, match="'fast', 'accurate', or a folder"):
        spacy.blank("en").add_pipe("disco_sense", config={"model": "quick"})
    with pytest.raises(ValueError, match=r"no dependency parse.*en_core_web_sm"):
        nlp(TEXTS[0], disable=["parser"])
    with pytest.raises(ValueError, match="no part-of-speech tags"):
        nlp(TEXTS[0] + "\n\nMore.", disable=["tagger"])
