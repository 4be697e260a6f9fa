PYTHON ?= python3
BIN := .venv/bin
PACKAGES := capture_server calibration sync ingest simulation

.PHONY: install demo serve test lint vendor lock

install: .venv/compiled

.venv/installed: pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.lock
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@

# Numba does not notice when a cached kernel calls one that changed in another file.
.venv/kernels: $(shell grep -rlE '^@kernel' calibration --include='*.py') | .venv/installed
	find calibration -name '*.nb[ic]' -delete
	touch $@

# Processing a tiny room compiles the kernels, so that no crew waits for that.
.venv/compiled: .venv/installed .venv/kernels
	@echo "Compiling, once"
	$(BIN)/python -m compileall -q $(PACKAGES)
	rm -rf build/tiny
	$(BIN)/python -m simulation build/tiny --size tiny
	$(BIN)/capture process build/tiny/capture --out build/tiny/result > /dev/null
	rm -rf build/tiny
	touch $@

demo: install
	PATH="$(CURDIR)/$(BIN):$$PATH" scripts/demo.sh

serve: install
	PATH="$(CURDIR)/$(BIN):$$PATH" scripts/demo.sh --keep-serving

test: .venv/installed .venv/kernels
	$(BIN)/pytest --numprocesses 2 --dist worksteal

lint: .venv/installed node_modules/.installed
	node_modules/.bin/biome ci --error-on-warnings
	node scripts/vendor.js --check
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Only linting and vendoring need Node. What users run is committed.
node_modules/.installed: package.json package-lock.json
	npm ci --silent --ignore-scripts
	touch $@

vendor: node_modules/.installed
	node scripts/vendor.js

lock:
	uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate \
		--output-file requirements.lock pyproject.toml
