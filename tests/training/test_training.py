import pytest
import spacy
from markup import gold_doc, summary
from spacy.tokens import DocBin


def reloaded(disco, folder, **config):
    disco.to_disk(folder)
    return spacy.blank("en").add_pipe("disco_sense", config={"model": str(folder), **config})


def check_learnt(disco, other, gold, english):
    for wanted in gold[::5]:
        doc = disco(english(wanted.text))
        assert summary(doc) == summary(wanted)
        assert other(english(wanted.text))._.relations == doc._.relations


def test_overfits_saves_and_repeats(train, gold, english, tmp_path):
    disco = train("fast.cfg")
    assert disco.labels == ("Next", "Why", "Yet")
    check_learnt(disco, reloaded(disco, tmp_path / "model"), gold, english)
    assert train("fast.cfg").to_bytes() == disco.to_bytes()


def test_a_student_learns_from_its_teacher(train, gold, english, tmp_path):
    train("fast.cfg").to_disk(tmp_path / "teacher")
    # The teacher finds no pair to label in the last text.
    DocBin(docs=[*gold, english("Contents")]).to_disk(tmp_path / "texts.spacy")
    settings = {
        "distil__teacher": str(tmp_path / "teacher"),
        "distil__texts": str(tmp_path / "texts.spacy"),
    }
    student = train("distilled.cfg", docs=gold * 4, **settings)
    check_learnt(student, reloaded(student, tmp_path / "student"), gold, english)
    assert student.to_bytes() != train("distilled.cfg", docs=gold * 4, distil=None).to_bytes()


def test_unusable_corpora_are_named(train, english):
    with pytest.raises(ValueError, match="no gold relations"):
        train("fast.cfg", docs=[english("No labels here.")])
    with pytest.raises(ValueError, match="masked"):
        train("fast.cfg", docs=[gold_doc(english, "[__ ___]arg1 [___ __]arg2", "Why")])


@pytest.fixture
def tiny_encoder(gold, tmp_path):
    transformers = pytest.importorskip("transformers")
    from tokenizers import Tokenizer, models, pre_tokenizers

    special = {f"{name}_token": f"[{name}]" for name in ("pad", "unk", "cls", "sep", "mask")}
    words = [*special.values(), *sorted({token.lower_ for doc in gold for token in doc})]
    tokenizer = Tokenizer(models.WordLevel({word: i for i, word in enumerate(words)}, "[unk]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    folder = tmp_path / "encoder"
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, **special).save_pretrained(
        folder
    )
    sizes = {
        "hidden_size": 32,
        "intermediate_size": 32,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
    }
    transformers.set_seed(0)
    transformers.BertModel(transformers.BertConfig(vocab_size=len(words), **sizes)).save_pretrained(
        folder
    )
    return {
        "encoder__name": str(folder),
        "encoder__checkpoint": str(tmp_path / "checkpoint"),
        "encoder__epochs": 4,
        "encoder__window": 64,
        "encoder__frozen_layers": 0,
    }


def test_an_encoder_model(train, tiny_encoder, gold, english, tmp_path):
    disco = train("accurate.cfg", **tiny_encoder)
    (tmp_path / "encoder").rename(tmp_path / "moved")
    with pytest.raises(OSError, match="name a folder"):
        reloaded(disco, tmp_path / "model")
    other = reloaded(disco, tmp_path / "model", encoder=str(tmp_path / "moved"))
    check_learnt(disco, other, gold, english)
    # The encoder alone has learnt it too, and reads a text of many windows.
    del other.weights.members[0]
    doc = other(english(" ".join(wanted.text for wanted in gold[:24])))
    marked = [rel for rel in doc._.relations if rel.connective]
    assert {(rel.connective.text, rel.sense) for rel in marked} == {
        ("because", "Why"),
        ("but", "Yet"),
    }
    assert "encoder" in other.explain(marked[0])[0].text


def test_encoder_training_resumes(train, tiny_encoder, monkeypatch, tmp_path):
    from spacy_disco.training import encoder

    whole = train("accurate.cfg", **tiny_encoder).to_bytes()
    (tmp_path / "checkpoint").unlink()
    run_epoch, epochs = encoder._run_epoch, []

    def interrupted_once(*arguments):
        epochs.append(arguments[-1])
        if epochs == [0, 1, 2]:
            raise KeyboardInterrupt
        run_epoch(*arguments)

    monkeypatch.setattr(encoder, "_run_epoch", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        train("accurate.cfg", **tiny_encoder)
    assert train("accurate.cfg", **tiny_encoder).to_bytes() == whole
    assert epochs == [0, 1, 2, 2, 3]
    with pytest.raises(ValueError, match="other settings"):
        train("accurate.cfg", **tiny_encoder | {"encoder__epochs": 5})
