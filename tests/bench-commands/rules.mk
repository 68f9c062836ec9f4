BENCH_CLIP ?=

# It waits for the other benchmarks' programs, so that no compiler runs beside it.
.PHONY: bench-commands
bench: bench-commands
bench-commands: $(TEST_BIN)/ffmpeg $(TEST_BIN)/ffprobe | $(TEST_BIN)/bench $(TEST_BIN)/bench-crc32
	@mkdir -p $(BENCH_OUT)
	@tests/bench-commands/run $(if $(value BENCH_CLIP),$(call quote,$(value BENCH_CLIP))) >$(BENCH_OUT)/commands.md
	@cat $(BENCH_OUT)/commands.md
