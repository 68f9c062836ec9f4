INPUT ?=

# The tests' FFmpeg can do all that the demo's can, so it spares a build.
DEMO_BIN := $(if $(wildcard $(TEST_BIN)/ffmpeg),$(TEST_BIN),$(BUILD)/demo-bin)

$(BUILD)/demo-bin/ffmpeg: $(BUILD)/demo/.built
	@$(SCRIPTS)/copy-programs $(<D) $(@D)

.PHONY: demo
demo: $(DEMO_BIN)/ffmpeg $(STANDIN)
	@tests/with-cuda env TEST_BIN=$(DEMO_BIN) tests/demo/run build/demo \
	    $(if $(value INPUT),$(call quote,$(value INPUT)))
