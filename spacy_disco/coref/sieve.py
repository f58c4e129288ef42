"""A deterministic coreference resolver, in the manner of Lee et al. (2013).

Each mention goes through the sieves from the most precise to the least. Antecedents are looked up
in tables, or among a few recent mentions, so one pass over the text is enough.
"""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass

from spacy_disco.coref import words
from spacy_disco.coref.mentions import PRONOUN_TAGS, Chain, mention_heads, noun_phrase
from spacy_disco.coref.quotations import Quotations
from spacy_disco.parsing.text import Run, Text

__all__ = ["Chain", "resolve", "resolve_by_string"]

# How many mentions a pronoun looks back, and how many words a definite noun phrase does.
_RECENT, _HEAD_REACH = 24, 600
_SALIENCE = {"nsubj": 3.0, "nsubjpass": 3.0, "poss": 1.0, "dobj": 1.5, "dative": 1.5, "attr": 0.5}
_DECAY_PER_WORD, _DECAY_PER_SENTENCE, _LEAST_SALIENCE = 0.06, 0.6, -1.0
# For an entity that was mentioned before, one of known gender or number, and a bare name as "it".
_REPEAT_BONUS, _SURE_BONUS, _NAME_PENALTY = 0.3, 1.5, 2.0
_MODIFIER_DEPS = frozenset({"amod", "compound", "nmod", "nummod"})
_CLAUSE_DEPS = frozenset({"ccomp", "xcomp"})


@dataclass(slots=True, eq=False)
class Entity:
    heads: list[int]
    # What it may still be, in the bits of `words`.
    kind: int
    modifiers: frozenset[str] = frozenset()


def resolve(text: Text) -> list[Chain]:
    """Chains of two or more mentions, in the order of their first ones."""
    return _chains(text, [entity.heads for entity in _Sieves(text).run()])


def resolve_by_string(text: Text) -> list[Chain]:
    """The baseline: mentions corefer when their words are the same."""
    by_string: dict[tuple[str, ...], list[int]] = {}
    for head in mention_heads(text):
        start, end, _ = noun_phrase(text, head)
        by_string.setdefault(tuple(text.norms[start:end]), []).append(head)
    return _chains(text, list(by_string.values()))


def _chains(text: Text, groups: list[list[int]]) -> list[Chain]:
    return sorted(
        sorted([noun_phrase(text, head) for head in heads]) for heads in groups if len(heads) > 1
    )


class _Sieves:
    def __init__(self, text: Text) -> None:
        self.text = text
        self.entities: list[Entity] = []
        self.by_string: dict[tuple[str, ...], Entity] = {}
        self.by_name: dict[str, Entity] = {}
        self.by_head: dict[str, Entity] = {}
        self.participants: dict[tuple[int, Run | None], Entity] = {}
        self.quotations = Quotations(text)
        self.last_person: dict[int, Entity] = {}
        # Head, entity, and salience before its decay with distance.
        self.recent: deque[tuple[int, Entity, float]] = deque(maxlen=_RECENT)

    def run(self) -> list[Entity]:
        text = self.text
        tags, norms, deps, starts = text.tags, text.norms, text.deps, text.sentence_starts
        sentence = 0
        for head in mention_heads(text):
            while sentence + 1 < len(starts) and starts[sentence + 1] <= head:
                sentence += 1
            now = _DECAY_PER_WORD * head + _DECAY_PER_SENTENCE * sentence
            salience = now + _SALIENCE.get(deps[head], 0.0)
            if tags[head] not in PRONOUN_TAGS:
                entity = self._noun(head)
            elif norms[head] in words.THIRD_PERSON and not self._is_dummy(head):
                entity = self._pronoun(head, now)
            else:
                self._participant(head)
                continue
            self.recent.append((head, entity, salience + _REPEAT_BONUS * bool(entity.heads)))
            entity.heads.append(head)
        self._name_speakers()
        return self.entities

    def _new(self, kind: int, modifiers: frozenset[str] = frozenset()) -> Entity:
        self.entities.append(entity := Entity([], kind, modifiers))
        return entity

    def _noun(self, head: int) -> Entity:
        text = self.text
        norms, deps = text.norms, text.deps
        determiner, before = "", []
        for child in text.children[head]:
            if child > head:
                break
            if deps[child] in _MODIFIER_DEPS:
                before.append(norms[child])
            elif deps[child] in ("det", "poss"):
                determiner = norms[child]
        if text.tags[head].startswith("NNP"):
            return self._name(head, determiner, before)
        noun, modifiers = norms[head], frozenset(before)
        string = (determiner, *before, noun)
        entity = None
        is_specific = (
            determiner not in words.INDEFINITE if determiner else text.words[head][0].isupper()
        )
        if is_specific and deps[head] != "attr":
            entity = self.by_string.get(string)
            if entity and not self._same_complement(head, entity):
                entity = None
            if entity is None and determiner in words.DEFINITE:
                entity = self._head_match(head, modifiers)
        if entity is None:
            plural = text.tags[head] == "NNS"
            kind = words.PLURAL if plural else words.NOUNS.get(noun, words.THING)
            entity = self._new(kind, modifiers)
        self.by_string[string] = self.by_head[noun] = entity
        return entity

    def _complement(self, head: int) -> str:
        """The "Spain" of "the king of Spain", or the number of "Figure 2"."""
        text, after = self.text, head + 1
        if after == len(text) or text.heads[after] != head:
            return ""
        if text.tags[after] == "CD":
            return text.norms[after]
        below = text.children[after] if text.norms[after] == "of" else ()
        return text.norms[below[0]] if below else ""

    def _same_complement(self, head: int, entity: Entity) -> bool:
        own = self._complement(head)
        return not own or own == self._complement(entity.heads[0])

    def _head_match(self, head: int, modifiers: frozenset[str]) -> Entity | None:
        """A definite phrase is the last one with its head, unless it says something new of it."""
        entity = self.by_head.get(self.text.norms[head])
        if entity is None or head - entity.heads[-1] > _HEAD_REACH:
            return None
        is_restricted = self.text.edges[1][head] > head + 1 and any(
            self.text.deps[child] in ("prep", "relcl", "acl") for child in self.text.children[head]
        )
        return entity if modifiers <= entity.modifiers and not is_restricted else None

    def _name(self, head: int, determiner: str, before: list[str]) -> Entity:
        text = self.text
        last = text.norms[head]
        title = next((words.NOUNS[word] for word in before if word in words.NOUNS), 0)
        parts = [word for word in before if word not in words.NOUNS]
        string = (*parts, last, self._complement(head))
        entity = self.by_string.get(string)
        if entity is None and (entity := self.by_name.get(last)):
            shorter = entity.modifiers.issuperset(parts)
            if not shorter or not self._same_complement(head, entity):
                entity = None
        if entity and title and not entity.kind & title:
            entity = None
        if entity is None:
            entity = self._new(self._kind_of_name(head, determiner, title), frozenset(parts))
            if parts and not determiner:
                self.by_name.setdefault(parts[0], entity)
            if len(parts) > 1:
                self.by_name.setdefault("".join(word[0] for word in (*parts, last)), entity)
        self.by_string[string] = self.by_name[last] = self.by_head[last] = entity
        return entity

    def _kind_of_name(self, head: int, determiner: str, title: int) -> int:
        text = self.text
        if text.tags[head] == "NNPS":
            return words.GROUP
        if kind := words.NOUNS.get(text.norms[head]) or title:
            return kind
        is_place = text.norms[text.heads[head]] in words.PLACE_PREPOSITIONS
        return words.THING if determiner or is_place else words.PERSON | words.THING

    def _is_dummy(self, pronoun: int) -> bool:
        text = self.text
        if text.norms[pronoun] != "it" or text.deps[pronoun] not in ("nsubj", "nsubjpass"):
            return False
        verb = text.heads[pronoun]
        if text.norms[verb] in words.DUMMY_SUBJECT_VERBS:
            return True
        below = {text.deps[child] for child in text.children[verb][:12] if child > verb}
        has_predicate = "acomp" in below or "attr" in below or text.deps[pronoun] == "nsubjpass"
        return has_predicate and not below.isdisjoint(_CLAUSE_DEPS)

    def _pronoun(self, pronoun: int, now: float) -> Entity:
        """The most salient recent entity that agrees, and that syntax allows."""
        text = self.text
        heads, rights, word = text.heads, text.edges[1], text.norms[pronoun]
        kind, is_possessive = words.THIRD_PERSON[word], text.tags[pronoun] == "PRP$"
        is_reflexive = word.endswith(("self", "selves"))
        verb = heads[heads[pronoun]] if text.deps[pronoun] == "pobj" else heads[pronoun]
        best, most = None, now + _LEAST_SALIENCE
        for head, entity, salience in self.recent:
            if not entity.kind & kind:
                continue
            # In "Ann saw her", "her" is not Ann; in "Ann saw herself" it is.
            if heads[head] == verb and not is_possessive:
                salience += 5 if is_reflexive else -9
            # A pronoun is seldom the phrase that holds it.
            if rights[head] > pronoun and not is_possessive:
                salience -= 2
            if entity.kind == kind != words.THING:
                salience += _SURE_BONUS
            elif kind == words.THING and entity.kind & words.PERSON:
                salience -= _NAME_PENALTY
            if salience > most:
                best, most = entity, salience
        if best is None and kind & words.PERSON:
            best = self.last_person.get(kind)
        best = best or self._new(kind)
        if kind & words.PERSON:
            self.last_person[kind] = best
        if best.kind != words.GROUP:
            best.kind = kind
        return best

    def _participant(self, pronoun: int) -> None:
        """Each of "I", "we" and "you" is one entity in a text, and another in each quotation."""
        role = words.PARTICIPANTS.get(self.text.norms[pronoun])
        if not role:
            return
        quote = self.quotations.around(pronoun)
        key = (role, quote)
        if key not in self.participants:
            self.participants[key] = self._new(0)
        self.participants[key].heads.append(pronoun)

    def _name_speakers(self) -> None:
        """The "I" of a quotation is whoever is said to speak it."""
        speakers = {
            entity: self.quotations.speaker(quote)
            for (role, quote), entity in self.participants.items()
            if quote and role == words.SPEAKER
        }
        if speakers:
            entity_of = {head: entity for entity in self.entities for head in entity.heads}
            for entity, speaker in speakers.items():
                if speaker in entity_of and entity_of[speaker] is not entity:
                    entity_of[speaker].heads += entity.heads
                    entity.heads = []
