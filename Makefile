PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: notebooks quick test site lint lab refresh benchmarks setup lock

notebooks: $(READY)
	$(BIN)/monopoly-lab run

# Two workers share the cores, so the linear algebra of each gets one thread.
quick test: export OMP_NUM_THREADS = 1
# The tests start hundreds of Pythons, which should share their bytecode.
quick test: export PYTHONDONTWRITEBYTECODE =

QUICK := tests/chains tests/model tests/files tests/exact tests/cli tests/test_layers.py tests/test_public_names.py
quick: $(READY)
	NUMBA_DISABLE_JIT=1 $(BIN)/pytest -q -n 2 -m "not slow" $(QUICK)

test: $(READY)
	$(BIN)/python tests/support/compile_engines.py
	$(BIN)/pytest -n 2 --dist loadgroup
	$(BIN)/pytest -n 2 --dist loadscope --nbval --nbval-current-env notebooks

site: $(READY)
	$(BIN)/monopoly-lab site

lint: $(READY) node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent lint

node_modules: package-lock.json
	npm ci --silent --ignore-scripts
	touch $@

lab: $(READY)
	$(BIN)/jupyter lab notebooks

refresh: $(READY)
	$(BIN)/python -m monopoly_core.publishing.runner.refresh notebooks
	$(BIN)/python docs/board_figure.py

benchmarks: $(READY)
	$(BIN)/python -m benchmarks

setup: $(READY)

$(READY): requirements.lock pyproject.toml
	$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed: make PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-deps --requirement requirements.lock
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	touch $@

# Needs uv. The lock holds for every supported Python, and must find a wheel of each package on each platform.
# jsonschema imports rfc3987-syntax if it is there. That takes seconds in every process that reads a notebook, for a
# format that Jupyter never checks, so the lock leaves it out.
lock:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-emit-package rfc3987-syntax --no-annotate --custom-compile-command "make lock" --quiet --output-file requirements.lock
	for platform in x86_64-apple-darwin aarch64-apple-darwin x86_64-pc-windows-msvc x86_64-manylinux_2_28; do \
		uv pip install --quiet --dry-run --no-deps --only-binary :all: --python-platform $$platform \
			--python-version 3.11 --target build/lock-check --requirement requirements.lock || exit 1; \
	done
