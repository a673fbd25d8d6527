# Each target sets up its own environment in .venv. All it needs is Python 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m uv pip install --quiet --compile-bytecode --python $(BIN)/python
PYTEST := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadfile

.PHONY: demo test test-all lint bench-setup constraints

demo: .venv/.base
	$(BIN)/kinfold demo

test: .venv/.dev .venv/.clients
	$(PYTEST) -m "not slow"

test-all: .venv/.dev .venv/.clients
	$(PYTEST)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright
	$(BIN)/lint-imports

bench-setup: .venv/.dev
	$(INSTALL) --constraint constraints.txt --editable . --requirement benchmarks/requirements.txt

constraints: .venv/.uv
	$(BIN)/python -m uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--extra dev --extra dask --extra encoder --extra postgres --extra s3 pyproject.toml --output-file constraints.txt

.venv/.uv:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Kinfold needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv
	@touch $@

.venv/.base: pyproject.toml constraints.txt .venv/.uv
	$(INSTALL) --constraint constraints.txt --editable .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt .venv/.uv
	$(INSTALL) --constraint constraints.txt --editable ".[dev,dask,encoder,postgres,s3]"
	@touch $@

# Every view is tested on the oldest DuckDB client that the docs promise, and on a long-term release.
.venv/.clients: Makefile .venv/.uv
	for version in 1.1.0 1.4.1; do $(INSTALL) --target .venv/clients/$$version duckdb==$$version || exit 1; done
	@touch $@
