PYTHON ?= python3
BIN := .venv/bin
PACKAGES := capture_server calibration sync ingest simulation

.PHONY: install demo test lint lock

install: .venv/installed .venv/kernels

.venv/installed: pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.lock
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@

# Numba does not notice when a cached kernel calls one that changed in another file.
.venv/kernels: $(shell grep -rlE '^@kernel' calibration --include='*.py') | .venv/installed
	find calibration -name '*.nb[ic]' -delete
	touch $@

demo: install
	rm -rf build/demo
	$(BIN)/python -m simulation build/demo
	$(BIN)/capture process build/demo/capture --out build/demo/result

test: install
	$(BIN)/pytest

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lock:
	uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate \
		--output-file requirements.lock pyproject.toml
