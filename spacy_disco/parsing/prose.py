"""Which sentences are English prose, and so can hold an argument."""

from __future__ import annotations

from spacy_disco.parsing.text import Text

_ENGLISH = frozenset(
    """the of and to in is that it for was on are with he she they we you i be at by this have
    from or had not but what all were when there can an which their will would his her""".split()
)
# Frequent words of French, German, Spanish, Italian, Portuguese and Dutch that English lacks.
_FOREIGN = frozenset(
    """le la les un une des du de et est je nous vous il elle qui que pas dans pour sur avec ce
    der das und ist nicht wir ich es zu ein eine mit sie auf den dem sich dass auch von
    el los las y en una por con para se su del al lo como pero muy
    di che sono gli della è e não os uma com em da het een van niet ik zijn""".split()
)


def prose_sentences(text: Text) -> list[bool]:
    """Rows of numbers and stretches of another language are not."""
    found = []
    for start, end in text.sentences:
        norms = set(text.norms[start:end])
        english = len(norms & _ENGLISH)
        if english < 2:
            words = [word for word in text.words[start:end] if any(map(str.isalpha, word))]
            is_latin = 2 * sum(min(word) < "\u0250" for word in words) > len(words)
            found.append(is_latin and len(norms & _FOREIGN) < 2 + english)
        else:
            found.append(True)
    return found
