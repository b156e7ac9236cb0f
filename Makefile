PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint openapi

# To start sooner, the install leaves bytecode to the first import, which must then be allowed to write it.
run: .venv/installed
	PYTHONDONTWRITEBYTECODE= $(BIN)/honestone serve --demo

# The tests start dozens of processes. Where Python may not write bytecode, each would compile the source again.
# Many tests wait for a server, so it takes three at once to keep two cores busy.
test: .venv/installed-dev
	$(BIN)/python -m compileall -q honestone app workers
	$(BIN)/pytest --numprocesses 3 --dist loadfile

lint: .venv/installed-dev app/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin -p honestone
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32 -p honestone
	$(BIN)/lint-imports
	npm --prefix app run lint

openapi: .venv/installed-dev
	$(BIN)/python -m tests.support.openapi > openapi.yaml

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python scripts/install.py --quiet --no-compile --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python scripts/install.py --quiet --editable ".[dev]"
	touch $@ .venv/installed

app/node_modules: app/package-lock.json
	npm --prefix app ci --no-audit --no-fund
	touch $@
