"""The tags and dependency labels of spaCy's English pipelines, and other schemes in their terms."""

from __future__ import annotations

from collections.abc import Iterable

TAGS = """XX $ '' , -LRB- -RRB- . : ADD AFX CC CD DT EX FW HYPH IN JJ JJR JJS LS MD NFP NN NNP NNPS
NNS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB ``""".split()
DEPS = """dep ROOT acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound
conj csubj csubjpass dative det dobj expl intj mark meta neg nmod npadvmod nsubj nsubjpass nummod
oprd parataxis pcomp pobj poss preconj predet prep prt punct quantmod relcl xcomp""".split()

VERB_TAGS = frozenset("MD VB VBD VBG VBN VBP VBZ".split())
FINITE_TAGS = frozenset("MD VBD VBP VBZ".split())
NOUN_TAGS = frozenset("NN NNP NNPS NNS".split())
SUBJECT_DEPS = frozenset("csubj csubjpass expl nsubj nsubjpass".split())

_FROM_UD = {
    "acl:relcl": "relcl",
    "advcl:relcl": "advcl",
    "aux:pass": "auxpass",
    "cc:preconj": "preconj",
    "compound:prt": "prt",
    "csubj:pass": "csubjpass",
    "det:predet": "predet",
    "discourse": "intj",
    "fixed": "advmod",
    "flat": "compound",
    "iobj": "dative",
    "nmod:poss": "poss",
    "nsubj:pass": "nsubjpass",
    "obj": "dobj",
    "obl": "npadvmod",
    "root": "ROOT",
    "vocative": "npadvmod",
    "cop": "cop",
    **dict.fromkeys("clf dislocated goeswith list orphan reparandum".split(), "dep"),
}
_SPACY_DEPS = frozenset(DEPS)
# What a clause keeps when its copula takes over as head.
_CLAUSAL = SUBJECT_DEPS | {"advcl", "aux", "cc", "intj", "mark", "neg", "parataxis", "punct"}


def foreign_labels(deps: Iterable[str]) -> set[str]:
    return set(deps) - _SPACY_DEPS - {"", "subtok"}


def to_spacy_scheme(norms: list[str], tags: list[str], deps: list[str], heads: list[int]) -> None:
    """Rewrite a Universal Dependencies tree in place. A tree in spaCy's scheme is left alone."""
    foreign = foreign_labels(deps)
    if not foreign:
        return
    if unknown := {dep for dep in foreign if dep.split(":")[0] not in _SPACY_DEPS | set(_FROM_UD)}:
        raise ValueError(
            f"The parser's labels ({', '.join(sorted(unknown)[:5])}) are neither those of spaCy's "
            "English pipelines nor Universal Dependencies. Use a pipeline such as en_core_web_sm."
        )
    children: list[list[int]] = [[] for _ in deps]
    for i, dep in enumerate(deps):
        base = dep.split(":")[0]
        deps[i] = _FROM_UD.get(dep) or _FROM_UD.get(base, base)
        if norms[i] in ("not", "never") and dep == "advmod":
            deps[i] = "neg"
        elif tags[i] == "TO" and dep == "mark":
            deps[i] = "aux"
        if heads[i] != i:
            children[heads[i]].append(i)
    predicates = {heads[i] for i, dep in enumerate(deps) if dep == "cop"}
    predicates |= {i for i, tag in enumerate(tags) if tag in VERB_TAGS}

    def promote(function_word: int, old_head: int, dep: str, followers: list[int]) -> None:
        above = heads[old_head]
        heads[function_word] = function_word if above == old_head else above
        deps[function_word], deps[old_head], heads[old_head] = deps[old_head], dep, function_word
        for follower in followers:
            heads[follower] = function_word
        if old_head in predicates:
            predicates.add(function_word)
        if above != old_head:
            children[above] = [function_word if i == old_head else i for i in children[above]]

    for head, below in enumerate(children):
        copula = next((i for i in below if deps[i] == "cop"), None)
        if copula is not None:
            clausal = [
                i
                for i in below
                if i != copula
                and (i < copula or deps[i] in _CLAUSAL or (deps[i] == "conj" and i in predicates))
            ]
            promote(copula, head, "acomp" if tags[head].startswith("JJ") else "attr", clausal)
        case = next((i for i in below if deps[i] == "case" and heads[i] == head > i), None)
        if case is not None:
            deps[head] = "prep" if deps[head] in ("npadvmod", "nmod", "attr") else deps[head]
            promote(case, head, "pobj", [i for i in below if i < case and heads[i] == head])
    _chain_conjuncts(deps, heads)


def _chain_conjuncts(deps: list[str], heads: list[int]) -> None:
    """UD hangs all conjuncts on the first and a conjunction on the next; spaCy, on the last."""
    latest: dict[int, int] = {}
    for i, dep in enumerate(deps):
        if dep == "conj" and heads[i] < i:
            first = heads[i]
            heads[i], latest[first] = latest.get(first, first), i
    for i, dep in enumerate(deps):
        if dep in ("cc", "punct") and heads[i] > i and deps[heads[i]] == "conj":
            heads[i] = heads[heads[i]]
        elif dep == "cop":
            deps[i] = "aux"
