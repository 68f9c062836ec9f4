# Static checks of all our code. The verdicts are those of version 14 of the clang tools.

clang_tool    = $(shell command -v $(1)-14 || echo $(1))
CLANG_FORMAT ?= $(call clang_tool,clang-format)
CLANG_TIDY   ?= $(call clang_tool,clang-tidy)

# .ci/install-tools puts the pinned versions there.
python_tool = $(firstword $(wildcard build/python-tools/bin/$(1)) $(1))
RUFF       ?= $(call python_tool,ruff)
MYPY       ?= $(call python_tool,mypy)
require_python_tool = command -v $(1) >/dev/null || \
    { echo "$(1) is needed and was not found. docs/building.md says how to install it." >&2; exit 1; }

OUR_FILES     := $(SOURCES) $(shell find tests docs patches/scripts .ci -type f)
CODE          := $(filter %.c %.h %.cu %.cuh,$(OUR_FILES))
PYTHON_CODE   := $(filter %.py,$(OUR_FILES))
SHELL_SCRIPTS  = $(shell grep -lE '^\#(!/bin/(ba)?sh| shellcheck)' $(filter-out %.md,$(OUR_FILES)))
LINTED        := $(BUILD)/lint
LINT_INPUTS   := $(filter %.h %.cuh,$(CODE)) .clang-tidy tests/lint/rules.mk

.PHONY: format lint lint-format lint-layers lint-python lint-shell lint-windows check-kernels
format:
	@$(SCRIPTS)/require $(CLANG_FORMAT):clang-format
	@$(CLANG_FORMAT) -i $(CODE)
	@$(call require_python_tool,$(RUFF))
	@$(RUFF) format -q $(PYTHON_CODE)

lint: lint-format lint-layers lint-python lint-shell \
      $(patsubst %,$(LINTED)/%.ok,$(filter-out %_windows.c,$(filter %.c %.cu,$(CODE))))

# With TARGET_OS=windows: mingw's warnings for all that it compiles, and clang-tidy for what only it does.
WINDOWS_CODE := $(filter %_windows.c,$(CODE)) $(shell grep -l _WIN32 $(PRODUCT_SOURCES))
lint-windows: $(WINDOWS_CODE:%=$(LINTED)/%.ok)
	@cd $(TREE) && $(TARGET_CC) $(PRODUCT_FLAGS) -Werror -fsyntax-only $(PRODUCT_SOURCES)
	@$(TARGET_CC) $(TEST_CPPFLAGS) $(TEST_CFLAGS) -Werror -fsyntax-only \
	    $(STANDIN_OBJECTS:$(TEST_OBJ)/%.o=%)

lint-format:
	@$(SCRIPTS)/require $(CLANG_FORMAT):clang-format
	@$(CLANG_FORMAT) --dry-run -Werror $(CODE)

lint-layers:
	@tests/lint/check-layers

lint-python:
	@$(call require_python_tool,$(RUFF))
	@$(call require_python_tool,$(MYPY))
	@$(RUFF) check -q $(PYTHON_CODE)
	@$(RUFF) format -q --diff $(PYTHON_CODE)
	@$(MYPY) --strict --no-error-summary $(filter-out tests/%,$(PYTHON_CODE))

lint-shell:
	@$(SCRIPTS)/require shellcheck
	@shellcheck -x $(SHELL_SCRIPTS)

# $(call lint_file,COMPILER,FLAGS): the compiler's warnings, then clang-tidy's. The source is $<,
# wherever the command runs.
lint_file = $(1) $(2) -Werror -S $< -o /dev/null && \
            $(abspath $(SCRIPTS))/require $(CLANG_TIDY):clang-tidy && \
            $(CLANG_TIDY) --quiet --config-file=$(abspath .clang-tidy) $< -- $(2) $(CLANG_TARGET) -w \
                2> >(grep -v 'warnings\? generated' >&2)

$(LINTED)/%.ok: private SHELL := bash

$(PRODUCT_SOURCES:%=$(LINTED)/%.ok): $(LINTED)/%.ok: % $(LINT_INPUTS) | $(TREE)/.built
	@printf 'LINT\t%s\n' $<
	@cd $(TREE) && $(call lint_file,$(TARGET_CC),$(filter-out -fno-tree-vectorize,$(PRODUCT_FLAGS)))
	@mkdir -p $(@D) && touch $@

$(LINTED)/%.c.ok: %.c $(LINT_INPUTS) | $(TREE)/.built
	@printf 'LINT\t%s\n' $<
	@$(call lint_file,$(TARGET_CC),$(TEST_CPPFLAGS) $(TEST_CFLAGS) -O0)
	@mkdir -p $(@D) && touch $@

$(LINTED)/%.cu.ok: %.cu $(LINT_INPUTS)
	@printf 'LINT\t%s\n' $<
	@$(call lint_file,$(STANDIN_CXX),$(STANDIN_CXXFLAGS) -O0)
	@mkdir -p $(@D) && touch $@

check-kernels: $(TEST_BIN)/ffmpeg $(TEST_BIN)/bench $(STANDIN)
	@CUDA_DRIVER=standin tests/with-cuda tests/lint/check-kernels $(TREE)
