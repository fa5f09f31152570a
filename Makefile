PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/python -m pytest
NEEDS_MORE := postgres or hosting or install or other_browsers

.PHONY: run test test-postgres test-hosting test-install test-browsers
.PHONY: lint format bench pictures openapi pins chromium

run: .venv/requirements
	$(BIN)/clock-patience $(ARGS)

test: chromium
	$(PYTEST) --numprocesses=logical --maxprocesses=4 -m "not ($(NEEDS_MORE))" $(ARGS)

test-postgres: .venv/requirements-dev
	$(PYTEST) --postgres --numprocesses=2 tests/api tests/storage

test-hosting: .venv/requirements-dev
	$(PYTEST) -m hosting

test-install: chromium
	$(PYTEST) -m install

test-browsers: .venv/requirements-dev
	$(PYTEST) -m other_browsers

lint: .venv/requirements-dev node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npx biome ci --error-on-warnings
	npx tsc --checkJs --project tsconfig.json
	npx tsc --checkJs --project tsconfig.worker.json
	npx dockerfile-utils lint Dockerfile

format: .venv/requirements-dev node_modules/.package-lock.json
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	npx biome check --write

bench: chromium bench/node_modules/.package-lock.json
	$(BIN)/python -m bench $(ARGS)

pictures: chromium
	$(BIN)/python -m tools.pictures

openapi: .venv/requirements
	$(BIN)/python -c "import json, app.api.openapi as api; print(json.dumps(api.document(), indent=1))" \
		> docs/openapi.json

# Needs uv. ARGS=--upgrade moves the pins to the newest releases.
PIN := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate
pins:
	$(PIN) $(ARGS) --all-extras --group dev --output-file requirements-dev.txt
	$(PIN) $(ARGS) --constraints requirements-dev.txt --output-file requirements.txt
	$(PIN) $(ARGS) --constraints requirements-dev.txt --all-extras --output-file requirements-hosting.txt

chromium: .venv/requirements-dev
	$(BIN)/python -m tools.chromium

# Marks that a list of pins, and the project itself, are installed.
.venv/%: %.txt pyproject.toml
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'Use Python 3.11 or newer.')"
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement $< --editable .
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

bench/node_modules/.package-lock.json: bench/package-lock.json
	cd bench && npm ci --no-audit --no-fund
