# Every target installs what it needs into .venv first. `make help` lists them.

PYTHON ?= python3
VENV ?= .venv
# The known-good versions. With `CONSTRAINTS=`, a new environment takes the newest instead.
CONSTRAINTS ?= constraints.txt

BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m uv pip install --quiet --compile-bytecode --python $(BIN)/python \
	$(if $(CONSTRAINTS),--constraint $(CONSTRAINTS))
READER := $(VENV)/.installed
DEVELOPER := $(VENV)/.installed-dev
# A file's tests stay in one process, as a notebook's cells must. Files start in their own order.
PARALLEL ?= --numprocesses logical --maxprocesses 4 --dist loadscope --no-loadscope-reorder

.PHONY: book test lab exercises serve bench test-browser test-package lint install-dev constraints clean help

book: $(READER) ## Run the notebooks that need it, and write the site to _build/html
	$(BIN)/jupyter-book build . --all --warningiserror --keep-going
	@echo 'Read it with `make serve`: opened from disk, the site cannot check exercises.'

test: $(READER) ## Run the tests, the docstrings' examples and every notebook
	$(BIN)/python -m pytest $(PARALLEL) --nbval-lax --nbval-current-env $(TEST_OPTIONS)

lab: $(READER) ## Open the notebooks in JupyterLab
	$(BIN)/jupyter-lab book/intro.ipynb --ServerApp.root_dir=.

exercises: $(READER) ## Write book/exercises from book/solutions, keeping any that holds work
	$(BIN)/python -m mlcourse.teaching.sheets.course

serve: $(READER) ## Serve the built site on port 8000 of this computer
	$(BIN)/python -m http.server 8000 --bind 127.0.0.1 --directory _build/html

bench: $(READER) ## Time the classifiers beside scikit-learn's
	$(BIN)/python benchmarks/speed.py

test-browser: $(DEVELOPER) ## Test the built site in Chromium and Firefox (after `make book`)
	$(BIN)/python -m pytest $(PARALLEL) tests/browser

test-package: $(DEVELOPER) ## Install the package in new environments and test it there
	$(BIN)/python -m pytest tests/packaging

lint: $(DEVELOPER) ## Check the style, the types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/python -m pytest --quiet tests/test_layout.py
	$(BIN)/mypy

install-dev: $(DEVELOPER) ## Install the tools for lint and the browser tests, and do no more

constraints: $(READER) ## Record the newest versions as the known-good set
	$(BIN)/python -m uv pip compile requirements.txt pyproject.toml --extra dev --upgrade \
		--universal --python-version 3.11 --no-emit-package mlcourse --no-annotate --quiet \
		--custom-compile-command "make constraints" --output-file constraints.txt

clean: ## Delete the built site and the kept outputs
	rm -rf _build

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "make %-14s %s\n", $$1, $$2}' Makefile

$(READER): requirements.txt pyproject.toml $(CONSTRAINTS)
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("The course needs Python 3.11 or newer. Name one, for example: make book PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv
	$(INSTALL) --requirement requirements.txt
	touch $@

$(DEVELOPER): $(READER)
	$(INSTALL) --editable ".[dev]"
	touch $@
