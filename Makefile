PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: demo demo-panel test test-semantic test-llama test-windows lint wheels generate

demo: $(VENV)/.runtime
	PATH="$(BIN):$$PATH" sh scripts/demo.sh

demo-panel: demo
	$(INSTALL) --editable ".[panel]"
	CONTENT_AUDIT_STATE="$$PWD/build/demo/state" CONTENT_AUDIT_CACHE="$$PWD/build/demo/cache" \
		$(BIN)/content-audit -C build/demo/workshop serve

test: $(VENV)/.development
	$(BIN)/pytest --numprocesses auto --dist loadfile $(ARGS)

# Downloads a 470 MB model, which would not fit CI's ten minutes.
test-semantic: $(VENV)/.development
	$(BIN)/pytest -m semantic $(ARGS)

# Needs llama-server on the PATH and LLAMA_MODEL, the path of a GGUF file.
test-llama: $(VENV)/.development
	$(BIN)/pytest tests/llm/llama $(ARGS)

# Windows Python under Wine. The script says what it needs.
test-windows: $(VENV)/.development
	VENV=$(VENV) scripts/test-windows.sh $(ARGS)

wheels: $(VENV)/.development
	$(BIN)/python scripts/check_wheels.py

lint: $(VENV)/.development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/check-jsonschema --builtin-schema vendor.github-actions action.yml
	$(BIN)/check-jsonschema --builtin-schema vendor.github-workflows workflows/*.yml .github/workflows/*.yml
	$(BIN)/zizmor --offline --quiet action.yml workflows/*.yml .github/workflows/*.yml

# schemas/, docs/rules.md and the entries of each messages.po
generate: $(VENV)/.development
	$(BIN)/python scripts/generate.py

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.runtime: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

$(VENV)/.development: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable ".[dev]"
	touch $@
