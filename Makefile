PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-manual lint benchmark

demo: .venv/installed
	$(BIN)/goalie trial --policy champion --policy paper --policy chase --policy random -n 200

test: lint
	$(BIN)/pytest -n 2 --dist loadgroup

test-manual: .venv/installed
	$(BIN)/pytest tests/test_manual.py --in-full

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/installed
	$(BIN)/python -m tools.loopback $(BIN)/python -m tools.benchmark

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@
