"""WordNet relations and similarity between the arguments. Importing this needs NLTK."""

from __future__ import annotations

from functools import lru_cache
from itertools import product
from statistics import mean

from nltk.corpus.reader.wordnet import Synset
from nltk.tokenize import wordpunct_tokenize
from spacy.lang.en.stop_words import STOP_WORDS

from spacy_disco.features.nltk_readers import open_wordnet
from spacy_disco.features.strings import lemma, string_family, verbs
from spacy_disco.features.view import View
from spacy_disco.features.word_lists import WORDNET, word_lists

# Each argument's first nouns and verbs, which bounds the number of pairs.
_MOST_WORDS = 8


@lru_cache(maxsize=1 << 16)
def _extended_gloss(synset: Synset) -> frozenset[str]:
    """Banerjee & Pedersen (2002) add the glosses of a synset's neighbours to its own."""
    neighbours = [synset, *synset.hypernyms(), *synset.hyponyms(), *synset.part_meronyms()]
    glosses = " ".join([*(other.definition() for other in neighbours), *synset.examples()])
    return frozenset(filter(str.isalpha, wordpunct_tokenize(glosses.lower()))) - STOP_WORDS


def _disambiguated(view: View, arg: range, context: set[str]) -> list[Synset]:
    """Lesk: the sense whose gloss shares most words with the context, or else the commonest."""
    wordnet = open_wordnet(word_lists(view).path(WORDNET))
    nouns = [i for i in arg if view.text.tags[i] in ("NN", "NNS")]
    found = []
    for i in sorted(nouns + verbs(view, arg))[:_MOST_WORDS]:
        word = lemma(view, i)
        others = context - {word, view.text.norms[i]}
        if synsets := wordnet.synsets(word, "n" if i in nouns else "v"):
            found.append(max(synsets, key=lambda synset: len(_extended_gloss(synset) & others)))
    return found


@string_family("wordnet")
def wordnet_features(view: View, *arguments: range) -> dict[str, float]:
    context = {
        form for arg in arguments for i in arg for form in (view.text.norms[i], lemma(view, i))
    }
    found: dict[str, float] = {}
    similarities = []
    for a, b in product(*(_disambiguated(view, arg, context) for arg in arguments)):
        if a.pos() != b.pos():
            continue
        similarities.append(a.path_similarity(b) or 0.0)
        relations = {
            "synonyms": a == b,
            "antonyms": any(other.synset() == b for own in a.lemmas() for other in own.antonyms()),
            "hypernym in Arg1": any(a in path[:-1] for path in b.hypernym_paths()),
            "hypernym in Arg2": any(b in path[:-1] for path in a.hypernym_paths()),
        }
        for relation in filter(relations.get, relations):
            found[relation] = found[f"{relation}: {a.name()}"] = 1.0
    if similarities:
        found["mean path similarity"] = mean(similarities)
    return found
