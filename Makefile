PYTHON ?= python3
BIN := .venv/bin
PACKAGES := capture_server calibration sync ingest simulation
LOCKED := --quiet --no-deps --requirement requirements.lock --editable .
BYTECODE ?= --compile-bytecode

.PHONY: install demo serve test lint vendor lock

install: .venv/compiled

# uv is several times as quick, but only pip knows of a mirror that is set in pip.conf.
.venv/installed: pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint requirements.lock uv
	$(BIN)/uv pip install --python $(BIN)/python $(BYTECODE) $(LOCKED) || $(BIN)/pip install $(LOCKED)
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

# Three workers for two cores, since the service's tests spend much of their time waiting.
# Meshes and exports run at niceness 19, and would get no time beside tests at 0.
test: .venv/installed .venv/kernels
	nice -n 16 $(BIN)/pytest --numprocesses 3 --dist loadgroup --no-loadscope-reorder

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

lock: .venv/installed
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate \
		--output-file requirements.lock pyproject.toml
