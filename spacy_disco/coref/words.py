"""What pronouns and common nouns say about their referents."""

from __future__ import annotations

# Bits of what a mention may refer to. Two mentions agree when they share one.
MALE, FEMALE, THING, PLURAL = 1, 2, 4, 8
PERSON = MALE | FEMALE
GROUP = THING | PLURAL


def _table(*rows: tuple[int, str]) -> dict[str, int]:
    return {word: value for value, words in rows for word in words.split()}


THIRD_PERSON = _table(
    (MALE, "he him his himself"),
    (FEMALE, "she her hers herself"),
    (THING, "it its itself"),
    (PLURAL, "they them their theirs themselves"),
)
SPEAKER, SPEAKERS, HEARER = 1, 2, 3
PARTICIPANTS = _table(
    (SPEAKER, "i me my mine myself"),
    (SPEAKERS, "we us our ours ourselves"),
    (HEARER, "you your yours yourself yourselves"),
)

# Singular nouns and titles. Any other common noun is a thing.
NOUNS = _table(
    (
        MALE,
        """boy boyfriend brother dad daddy duke emperor father gentleman grandfather grandpa
        grandson guy husband king lord man monk mr mr. nephew pope priest prince sir son uncle""",
    ),
    (
        FEMALE,
        """actress aunt daughter duchess empress girl girlfriend granddaughter grandma grandmother
        lady madam miss mom mother mrs mrs. ms ms. mum niece nun princess queen sister widow wife
        woman""",
    ),
    (
        PERSON,
        """actor agent analyst artist assistant attorney author baby boss candidate captain
        chairman chief child client coach colleague cousin customer defendant director doctor dr
        dr. driver editor employee engineer farmer founder friend governor guest judge justice kid
        lawyer leader manager mayor member minister neighbor neighbour nurse officer official owner
        painter parent partner patient person player poet president professor reader reporter
        researcher scientist secretary senator singer soldier speaker spokesman spokesperson
        stranger student teacher user victim visitor witness worker writer""",
    ),
    (
        GROUP,
        """agency army audience band board club committee company council couple court crew crowd
        family firm government group organisation organization party police staff team""",
    ),
)

# An indefinite noun phrase brings in something new.
INDEFINITE = frozenset(
    "a an another any each every few many most no other several some such".split()
)
DEFINITE = frozenset("the this that these those".split())
# "It seems that ...", "it is hard to ...", "it rains".
DUMMY_SUBJECT_VERBS = frozenset(
    """appear appeared appears rain rained raining rains seem seemed seems snow snowed snowing
    snows take takes took turned turns""".split()
)
PLACE_PREPOSITIONS = frozenset("across at in into near on throughout within".split())
