PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lowest bench bench-engine soak fuzz

demo: .venv/installed-advisor,plot,tune,studio
	$(BIN)/ruleplay demo
	@echo "To edit a bot and see at once what it does, open the studio: $(BIN)/ruleplay studio"

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/pytest -q -n auto --maxprocesses 4

# The tests again, with the oldest version of each library that pyproject.toml allows.
lowest: | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip compile --quiet --python .venv/lowest --resolution lowest-direct pyproject.toml \
		--extra advisor --extra plot --extra tune --extra cluster --extra studio -o .venv/lowest/versions.txt
	$(BIN)/uv pip install --quiet --python .venv/lowest --compile-bytecode -c .venv/lowest/versions.txt -e '.[dev]'
	.venv/lowest/bin/pytest -q $(or $(TESTS),-n auto --maxprocesses 4)

bench: .venv/installed-dev
	$(BIN)/python benchmarks/commands/every_command.py
	$(BIN)/python benchmarks/seat/seat_speed.py
	$(BIN)/python benchmarks/seat/socket_overhead.py
	$(BIN)/python benchmarks/seat/register_speed.py
	$(BIN)/python benchmarks/studio/speed.py

bench-engine: .venv/installed-bench
	@$(BIN)/python benchmarks/engine/compare.py

soak: .venv/installed-dev
	$(BIN)/python benchmarks/reliability/soak.py

fuzz: .venv/installed-dev
	$(BIN)/python benchmarks/reliability/fuzz.py $(if $(SECONDS),--seconds $(SECONDS)) $(TARGETS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

# One mark for each extra that has been installed. A seat starts sooner from bytecode.
.venv/installed-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[$*]'
	$(BIN)/python -m compileall -q engine advisors
	@touch $@
