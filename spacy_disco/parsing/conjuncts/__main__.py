"""`python -m spacy_disco.parsing.conjuncts`."""

from itertools import islice
from pathlib import Path
from typing import Annotated

import spacy
import srsly
import typer
from tqdm import tqdm

from spacy_disco.corpora import DOC_ID
from spacy_disco.corpora.gum import read_gum
from spacy_disco.evaluation.conjuncts import score_conjuncts
from spacy_disco.evaluation.report import markdown_table
from spacy_disco.parsing.conjuncts import find_conjuncts
from spacy_disco.parsing.conjuncts.pairs import bare_pairs
from spacy_disco.parsing.conjuncts.trees import links_in_tree
from spacy_disco.parsing.conjuncts.verbs import VERBS, WEIGHTS
from spacy_disco.parsing.text import Text
from spacy_disco.training.conjuncts import likely_sentences, train_finder
from spacy_disco.training.trainer import read_docbins

app = typer.Typer(add_completion=False)
Gum = Annotated[Path, typer.Argument(exists=True, file_okay=False, help="A checkout of GUM.")]
Corpus = Annotated[Path, typer.Argument(exists=True, help="Its splits, as parsed DocBins.")]


def _both_analyses(gum: Path, corpus: Path, split: str) -> list[tuple[Text, Text]]:
    nlp = spacy.blank("en")
    parsed = {d.user_data[DOC_ID]: d for d in read_docbins(corpus / f"{split}.spacy", nlp)}
    trees = read_gum(gum, split, nlp, gold_trees=True)
    return [(Text(parsed[doc.user_data[DOC_ID]]), Text(doc)) for doc in trees]


@app.command()
def score(gum: Gum, corpus: Corpus, split: str = "dev") -> None:
    """Score the finder, and the parser's own conj arcs, against GUM's gold trees."""
    texts = _both_analyses(gum, corpus, split)
    finders = {
        "disco_conjuncts": find_conjuncts,
        "conj arcs": lambda text: bare_pairs(text, links_in_tree(text)),
    }
    rows = []
    for name, find in finders.items():
        total = score_conjuncts((own, find(own), gold, find_conjuncts(gold)) for own, gold in texts)
        figures = (f"{100 * x:.1f}" for x in (total.precision, total.recall, total.fscore))
        rows.append([name, str(total.tp + total.fn), *figures])
    print(markdown_table([split, "Gold", "P", "R", "F"], rows))


@app.command()
def train(
    gum: Gum,
    corpus: Corpus,
    wordnet: Annotated[Path, typer.Argument(exists=True)],
    teacher: str = "en_core_web_trf",
    passages: int = 2200,
) -> None:
    """Replace the package's verb list and rankers. It needs NLTK, and NLTK's wordnet.zip.

    Beside GUM's trees, it learns from the teacher's trees for some of CORPUS/unlabelled.spacy.
    """
    from spacy_disco.training.verb_forms import build_verb_forms

    texts = _both_analyses(gum, corpus, "train")
    srsly.write_gzip_json(WEIGHTS / VERBS, build_verb_forms(wordnet, (g.doc for _, g in texts)))
    unlabelled = islice(read_docbins(corpus / "unlabelled.spacy", spacy.blank("en")), passages)
    sentences = list(likely_sentences(train_finder(texts), unlabelled))
    own, better = (
        map(Text, spacy.load(name, exclude=["ner"]).pipe(tqdm(sentences, name), batch_size=8))
        for name in ("en_core_web_sm", teacher)
    )
    train_finder([*texts, *zip(own, better, strict=True)]).to_disk(WEIGHTS)


if __name__ == "__main__":
    app()
