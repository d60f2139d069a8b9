PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test bench bench-engine soak fuzz

demo: .venv/installed-advisor
	$(BIN)/ruleplay demo

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/pytest -q -n auto --maxprocesses 4

bench: .venv/installed-dev
	$(BIN)/python benchmarks/commands.py
	$(BIN)/python benchmarks/seat_speed.py
	$(BIN)/python benchmarks/socket_overhead.py

bench-engine: .venv/installed-bench
	@$(BIN)/python benchmarks/engine.py

soak: .venv/installed-dev
	$(BIN)/python benchmarks/soak.py

fuzz: .venv/installed-dev
	$(BIN)/python benchmarks/fuzz.py $(if $(SECONDS),--seconds $(SECONDS)) $(TARGETS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

# One mark for each extra that has been installed. A seat starts sooner from bytecode.
.venv/installed-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[$*]'
	$(BIN)/python -m compileall -q engine advisors
	@touch $@
