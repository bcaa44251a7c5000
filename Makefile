# Each target makes the environment that it needs, in .venv. Without make: uv run pizza-marathon

VENV := .venv
BIN := $(VENV)/bin

NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for name in python3 python3.15 python3.14 python3.13 python3.12 python3.11; do \
	$$name -c '$(NEW_ENOUGH)' 2>/dev/null && echo $$name && break; done)
python_can = $(shell $(or $(PYTHON),false) -c '$(1)' 2>/dev/null && echo yes)
install = $(BIN)/python -m pip install --quiet --disable-pip-version-check \
	--constraint constraints.txt --editable $(1) >&2

.PHONY: help run demo test lint tdlib test-browser test-telegram pictures soak bench risk texts

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-14s %s\n", $$1, $$2 }' Makefile

run: $(VENV)/.run ## Run the bot; the first time, it asks for a token
	@$(BIN)/python -m bot run

demo: $(VENV)/.run ## Play in a browser, with no token
	@$(BIN)/python -m bot demo

test: $(VENV)/.dev ## Run the tests
	$(BIN)/python -m pytest -n auto --maxprocesses 4

lint: $(VENV)/.dev ## Check style, types and the import layers
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports

tdlib: $(VENV)/.dev ## Install TDLib, which then checks every message that the tests send
	@$(call install,'.[tdlib]')

test-browser: $(VENV)/.dev ## Play on the demo's page in Chromium
	$(BIN)/python -m pytest tests/browser

test-telegram: $(VENV)/.dev ## Check what we assume of Telegram in a spare group; it asks first
	@$(BIN)/python -m tests.contract

pictures: $(VENV)/.dev ## Make the pictures in docs/ again
	$(BIN)/python -m tests.browser.pictures

soak: $(VENV)/.dev ## Run the long tests of faults and crashes
	$(BIN)/python -m pytest tests/soak

bench: $(VENV)/.dev ## Measure the figures in docs/
	$(BIN)/python -m tests.bench

risk: $(VENV)/.dev ## Work the table of risks out again
	$(BIN)/python -m rules.strategy.risks > rules/table/risk_table.py

texts: $(VENV)/.dev ## Bring every .po file up to date, and list what is missing
	$(BIN)/python -m tests.texts

# Both checks come before anything is written, so a failure leaves nothing behind.
$(BIN)/pip:
	$(if $(call python_can,$(NEW_ENOUGH)),,$(error Install Python 3.11 or newer, \
		or install uv and use "uv run pizza-marathon"))
	$(if $(call python_can,import ensurepip),,$(error Install Python's venv module: \
		sudo apt install $(notdir $(PYTHON))-venv))
	@$(PYTHON) -m venv --clear $(VENV) >&2 || { rm -rf $(VENV); exit 1; }

$(VENV)/.run: pyproject.toml constraints.txt $(BIN)/pip
	@echo "Installing what the bot needs into $(VENV)..." >&2
	@$(call install,.)
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt $(BIN)/pip
	@echo "Installing the bot and its development tools into $(VENV)..." >&2
	@$(call install,'.[dev]')
	@touch $(VENV)/.run $@
