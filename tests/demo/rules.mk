INPUT ?=

.PHONY: demo
demo: $(TEST_BIN)/ffmpeg $(STANDIN)
	@tests/with-cuda tests/demo/run build/demo $(if $(value INPUT),$(call quote,$(value INPUT)))
