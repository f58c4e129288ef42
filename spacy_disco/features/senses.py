"""Which sense holds? The connective, the edges of the arguments and their clause grammar."""

from __future__ import annotations

import numpy as np

from spacy_disco.features.arguments import argument_facts
from spacy_disco.features.base import Features, family
from spacy_disco.features.templates import Templates
from spacy_disco.features.view import View
from spacy_disco.parsing.pairs import Pairs

_EXPLICIT = Templates("""
    always, phrase, meaning, meaning kind, kind swapped, meaning swapped, phrase swapped
    phrase distance, meaning across, phrase preconn.word, phrase postconn.word, phrase postconn.tag
    phrase conn.dep conn.tag, phrase connhead.tag connhead.dep
    phrase first1.word, phrase last1.word
    phrase head1.tag head2.tag, phrase head1.dep, phrase head1.word, phrase head2.word
    phrase head1.cluster, phrase head2.cluster, phrase aux1.word, phrase aux2.word, phrase first2.vp
    phrase subject2.word, phrase subject1.word, phrase negated1 negated2, phrase same_subject
    phrase adverb2.word, phrase length1, phrase length2, phrase same_head, phrase last2.word
    meaning head1.tag head2.tag, meaning aux1.word, meaning negated1 negated2, meaning same_subject
    postconn.word, preconn.word, head1.word, head2.word, aux2.word, adverb2.word
""")
_IMPLICIT = Templates("""
    always, phrase, kind across, meaning across
    across swapped, phrase first2.vp, across first2.edge
    across first2.edge last1.word, across first2.edge kind, across first1.edge after2.edge
    phrase head1.tag head2.tag, phrase head1.word, phrase head2.word, phrase postconn.word
    phrase head1.cluster, phrase head2.cluster, phrase subject2.pos head2.dep, phrase last1.word
    phrase aux1.word head1.tag, phrase same_subject, phrase adverb2.word, phrase length2
    across first1.word, across first2.word
    across first2.word second2.word, first1.word second1.word
    first2.word second2.word third2.word, across first1.word first2.word, across first2.cluster
    across first2.tag second2.tag, first1.tag second1.tag, first2.tag second2.tag third2.tag
    across last1.word first2.tag, across last1.word last2.word, penult1.word, penult2.word
    penult1.tag last1.tag, across head1.tag head2.tag, across head1.dep head2.dep attachment
    across head2.dep head2.tag first2.tag, head1.word, head2.word, head1.cluster, head2.cluster
    head1.class head2.class, head1.word head2.word
    across head1.word first2.tag, parent2.word head2.dep
    subject1.word, subject2.word, subject1.word subject2.word, subject1.tag subject2.tag
    subject2.word head2.word, subject1.word head1.word, subject2.cluster, subject1.cluster
    aux1.word, aux2.word, aux1.word aux2.word, aux1.tag head1.tag aux2.tag head2.tag
    object1.word, object2.word, object1.cluster, object2.cluster, object1.dep object2.dep
    head1.word object1.dep, head2.word object2.dep, adverb1.word, adverb2.word, marker2.word
    across negated1 negated2, negated1 negated2 same_subject, across same_first, across same_head
    across same_subject subject2.pos, across length1, across length2, across length1 length2
    across before1.word, across after2.word, across previous.word, first2.shape across
""")


@family("senses.explicit")
def explicit_features(view: View, pairs: Pairs) -> Features:
    return _EXPLICIT(view, argument_facts(view, pairs), np.flatnonzero(pairs.connective >= 0))


@family("senses.implicit")
def implicit_features(view: View, pairs: Pairs) -> Features:
    return _IMPLICIT(view, argument_facts(view, pairs), np.flatnonzero(pairs.connective < 0))
