"""One file format a module, to and from Docs. Gold relations go in `doc._.relations`."""

# Keys of `doc.user_data`.
DOC_ID, GENRE = "id", "genre"
# Keys of `doc.spans`, for corpora that mark their own sentences and clause units. Training reads
# them where they exist, and otherwise takes spaCy's sentences and the edges of the arguments.
SENTENCES, UNITS = "gold_sentences", "gold_units"
# More keys of `doc.user_data`: the input's other columns; a corpus's own tokens, as a list of
# character ranges for each sentence; the lines of the CoNLL-U file that the Doc was read from.
FIELDS, TOKENS, SOURCE_LINES = "fields", "corpus_tokens", "source_lines"
# The key of `doc.spans` for files that mark connectives but no relations.
CONNECTIVES = "gold_connectives"
