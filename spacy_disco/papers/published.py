"""The papers' own figures on the Penn Discourse Treebank, in percent, to print beside ours."""

# Table 2: P / R / F.
RUTHERFORD_XUE_2 = {
    "Comparison": "27.3 / 72.4 / 39.7",
    "Contingency": "44.5 / 70.0 / 54.4",
    "Expansion": "59.6 / 85.5 / 70.2",
    "Expansion+EntRel": "69.3 / 95.9 / 80.4",
    "Temporal": "18.5 / 63.6 / 28.7",
}
# Table 3, for Comparison / Contingency / Expansion / Temporal. It lists four families for each.
RUTHERFORD_XUE_3 = {
    "Brown cluster pairs": "-10.1 / -5.4 / -3.9 / -14.5",
    "Production rules": "-6.8 / · / · / -7.6",
    "First, last and first 3": "-1.4 / -1.6 / -1.1 / -7.4",
    "Polarity": "-0.8 / -1.1 / -0.4 / -4.4",
    "Coreference": "· / -0.9 / · / ·",
    "Inquirer tags": "· / · / -0.7 / ·",
}

PYATKIN_WEBBER_1 = {
    "Explicit conjunction": 2933,
    "Explicit adverbial": 29,
    "Implicit (punctuation)": 410,
    "Explicit + Adverbial": 214,
    "Explicit + Implicit": 1017,
    "Explicit + AltLex": 30,
}
# Accuracy / P / R / F.
PYATKIN_WEBBER_2 = {
    "Implicit": "37 / 14 / 37 / 20",
    "Explicit": "49 / 61 / 49 / 42",
    "Total": "49 / 58 / 49 / 41",
}
# Tables 4, 5 and 6: F of the Explicit classifier / of the Implicit one.
PYATKIN_WEBBER_FEATURES = {
    "Conn/Adv": "67 / 39",
    "2g PoS": "69 / 55",
    "3g PoS": "69 / 56",
    "1g words+PoS": "71 / 55",
    "2g words+PoS": "68 / 55",
    "2g words": "67 / 54",
    "3g PoS + 1g words": "70 / 53",
    "synt feat, no neg": "67 / 37",
    "synt feat + neg": "68 / 45",
    "3g PoS + synt feat": "68 / 51",
    "VerbNet bag": "69 / 48",
    "VerbNet product": "69 / 49",
    "Brown bag": "69 / 58",
    "Brown product": "69 / 49",
    "WordNet": "67 / 44",
    "Internal": "69 / 55",
    "External": "67 / 44",
    "Int. + Ext.": "70 / 53",
}
# F with internal / external / both scopes.
PYATKIN_WEBBER_7 = {"Comparison.Concession": "81 / 82 / 79", "Comparison.Contrast": "4 / 10 / 19"}
# P / R / F, by what was trained and tested on.
PYATKIN_WEBBER_8 = {
    "gold/gold": "62 / 65 / 60",
    "gold/parses": "53 / 43 / 46",
    "parses/parses": "44 / 45 / 43",
}
# Section 6: P / R / F / exact accuracy on multi-sense pairs.
PYATKIN_WEBBER_SYSTEMS = {
    "Majority": "58 / 49 / 41 / ·",
    "Two classifiers": "66 / 64 / 59 / 30",
    "Two classifiers, same features": "· / · / 61 / ·",
    "One-vs-rest": "74 / 52 / 57 / 42",
}
