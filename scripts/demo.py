"""Print the relations of an example text."""

import spacy

TEXT = (
    "The plant kept losing money, so its owner closed it and moved production abroad. "
    "Although the town protested, nothing changed. Many workers left to find other jobs."
)

nlp = spacy.load("en_core_web_sm")
nlp.add_pipe("disco_sense")
print(TEXT)
for rel in nlp(TEXT)._.relations:
    connective = f" “{rel.connective.text}”" if rel.connective else ""
    print(f"\n{rel.type} {rel.sense}{connective} (score {rel.score:.2f})")
    for role, argument in rel.roles.items():
        print(f"  {role:>12}: {argument.text}")
