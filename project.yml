title: "spacy-disco"
description: >-
  Evaluate, train and time the discourse parser. The corpora are downloaded to assets/, or copied
  from the folder that the environment variable DISCO_DATA names. Override a variable as in
  `spacy project run evaluate . --vars.split dev`.

vars:
  split: "test"
  model: "fast"
  # For `distil`: where NLTK's corpora are unzipped.
  nltk_data: "assets/nltk_data"
  # For `papers`: the folder of a PDTB that you own. Without it they run on GDTB.
  pdtb: ""

directories: ["assets", "corpus", "metrics", "training"]

workflows:
  evaluate: [get-gum, score]
  evaluate-ted: [get-tedmdb, score-ted]
  train: [get-gum, convert, fit]
  train-accurate: [get-gum, convert, fit-accurate, ship-accurate]
  distil: [get-gum, convert, parse-unlabelled, fit-distilled, ship-fast]
  papers: [get-gum, convert, get-lexicons, run-papers]
  benchmark: [get-gum, time]

commands:
  - name: get-gum
    help: "Get and verify GUM."
    script: ["python scripts/get_data.py gum"]

  - name: get-tedmdb
    help: "Get and verify TED-MDB's two English development talks."
    script: ["python scripts/get_data.py tedmdb"]

  - name: get-lexicons
    help: "Get the lexicons that the papers' systems need."
    script: ["python scripts/get_data.py lexicons"]

  - name: score
    help: "Print a model's scores on GUM, and write them to metrics/."
    script: ["python scripts/evaluate.py ${vars.split} '${vars.model}'"]

  - name: score-ted
    help: "Print a model's scores on TED-MDB, and write them to metrics/."
    script:
      - "python -m spacy_disco evaluate assets/tedmdb --model '${vars.model}' -o metrics/tedmdb.json"

  - name: convert
    help: "Parse GUM's running text, and save it with its gold relations."
    script:
      - "python -m spacy_disco convert assets/gum --split train -o corpus/train.spacy"
      - "python -m spacy_disco convert assets/gum --split dev -o corpus/dev.spacy"
      - "python -m spacy_disco convert assets/gum --split test -o corpus/test.spacy"
    deps: ["assets/checksums.json", "spacy_disco/corpora/gum.py"]
    outputs: ["corpus/train.spacy", "corpus/dev.spacy", "corpus/test.spacy"]

  - name: fit
    help: "Train the fast model on gold data alone, into training/fast."
    script: ["python -m spacy assemble configs/fast.cfg training/fast"]

  - name: fit-accurate
    help: "Train the accurate model. It goes on from training/accurate.checkpoint if that exists."
    script: ["python -m spacy assemble configs/accurate.cfg training/accurate"]

  - name: ship-accurate
    help: "Make it the package's accurate model."
    script: ["python scripts/ship.py training/accurate accurate"]

  - name: parse-unlabelled
    help: "Parse the unlabelled texts."
    script: ["python scripts/unlabelled_texts.py '${vars.nltk_data}' corpus/unlabelled.spacy"]
    deps: ["scripts/unlabelled_texts.py"]
    outputs: ["corpus/unlabelled.spacy"]

  - name: fit-distilled
    help: "Train the fast model on gold data and on the accurate model's labels."
    script: ["python -m spacy assemble configs/distilled.cfg training/distilled"]

  - name: ship-fast
    help: "Make it the package's fast model."
    script: ["python scripts/ship.py training/distilled fast"]

  - name: run-papers
    help: "Reproduce both papers' tables and figures, into metrics/papers."
    script:
      - "python -m spacy_disco.papers corpus assets/lexicons metrics/papers --gum assets/gum --pdtb='${vars.pdtb}'"

  - name: time
    help: "Time every public interface beside en_core_web_sm."
    script: ["python scripts/benchmark.py assets/gum metrics/benchmark.json"]
