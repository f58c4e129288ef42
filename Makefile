PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint

demo: .venv/.core
	@$(BIN)/python scripts/demo.py

test: .venv/.dev
	$(BIN)/python -m pytest

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

.venv/.core: setup.cfg
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	$(BIN)/python scripts/get_pipeline.py
	@touch $@

# The pinned torch is the one that the shipped accurate model was measured with.
.venv/.dev: .venv/.core
	$(BIN)/pip install --quiet --editable ".[accurate,papers,dev]" torch==2.13.0
	@touch $@
