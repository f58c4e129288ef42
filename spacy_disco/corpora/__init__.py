"""One file format a module, to and from Docs. Gold relations go in `doc._.relations`."""

# Keys of `doc.user_data`.
DOC_ID, GENRE = "id", "genre"
# Keys of `doc.spans`, for corpora that mark their own sentences and clause units. Training reads
# them where they exist, and otherwise takes spaCy's sentences and the edges of the arguments.
SENTENCES, UNITS = "gold_sentences", "gold_units"
