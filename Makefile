PYTHON ?= python3
BIN := .venv/bin
BASE ?= origin/main

.PHONY: help setup generate test lint format golden review bench

help: ## List the targets
	@grep -E '^[a-z]+:.*##' Makefile | sed -E 's/:.*## /\t/' | expand -t 10

setup: .venv/installed node_modules/installed ## Install what the other targets need

generate: .venv/installed ## Regenerate generated/ from the Evolve schema
	$(BIN)/wiresmith generate

test: setup ## Run the tests
	$(BIN)/pytest -q -rs -n auto

lint: .venv/installed ## Run black, ruff and mypy
	$(BIN)/black --check -q --diff .
	$(BIN)/ruff check -q .
	$(BIN)/mypy generator/wiresmith benchmarks
	$(BIN)/mypy generated/python/evolve_api

format: .venv/installed ## Fix what black and ruff can
	$(BIN)/ruff check -q --fix-only .
	$(BIN)/black -q .

golden: setup generate ## Rewrite the expected output of the tests
	UPDATE_GOLDEN=1 $(BIN)/pytest -q -k golden

review: .venv/installed ## Compare the Evolve schema with that of BASE
	$(BIN)/wiresmith diff git:$(BASE):schema/evolve schema/evolve

bench: setup ## Time wiresmith beside its peers; CORPUS=folder adds public schemas
	$(BIN)/python -m benchmarks $(if $(CORPUS),--corpus $(CORPUS)) $(ARGS)

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e '.[dev]'
	@touch $@

node_modules/installed: package-lock.json
	@if command -v npm > /dev/null; then npm ci --silent && touch $@; \
	else echo "Node.js is missing: the TypeScript and pyright tests will be skipped."; fi
