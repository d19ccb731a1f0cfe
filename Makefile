PYTHON ?= python3
BIN := .venv/bin
# Written last, so an install that was interrupted is done again.
INSTALLED := .venv/installed

.PHONY: book test lint lint-js quick lab notebooks seeds models bench data help

book: $(INSTALLED) ## Build the website from the stored outputs
	$(BIN)/jupyter-book build . --all --warningiserror --keep-going --quiet > /dev/null
	@echo "Open this in a browser: file://$(CURDIR)/_build/html/index.html"

test: lint ## Lint, run the tests, and re-run every notebook against its stored outputs
	$(BIN)/pytest --nbval

lint: $(INSTALLED) ## Run ruff and mypy
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

lint-js: ## Lint and type-check the site's JavaScript (needs Node)
	npm ci --silent
	npm run --silent check

quick: lint ## Lint and run the fast tests
	$(BIN)/pytest tests -m "not slow"

lab: $(INSTALLED) ## Open the chapters in JupyterLab
	$(BIN)/jupyter lab notebooks

notebooks: $(INSTALLED) ## Execute the chapters that changed, or those in CHAPTER="03 04"
	$(BIN)/python scripts/update_notebooks.py $(CHAPTER)

seeds: $(INSTALLED) ## Try the asserts of every chapter, or of CHAPTER, on two more seeds
	$(BIN)/python scripts/update_notebooks.py $(CHAPTER) --seed 1
	$(BIN)/python scripts/update_notebooks.py $(CHAPTER) --seed 2

models: $(INSTALLED) ## Retrain the shipped models, or those in MODEL="gates_lstm"
	$(BIN)/python -m scripts.train_models $(MODEL)

bench: book ## Measure the long runs and the speed targets; options go in ARGS="..."
	$(BIN)/python -m benchmarks $(ARGS)

data: $(INSTALLED) ## Rebuild the corpora from their sources (needs the network)
	$(BIN)/python scripts/build_data.py

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-10s %s\n", $$1, $$2 }' Makefile

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) scripts/check_python.py
	$(PYTHON) -m venv --clear .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
