INPUT ?=

# Only a first, plain `make demo` builds an FFmpeg of its own. The tests' one can do all that it can.
ifeq ($(MAKECMDGOALS) $(FLAVOUR)$(wildcard $(TEST_BIN)/ffmpeg),demo slim)
DEMO_BIN := $(BUILD)/demo-bin
else
DEMO_BIN := $(TEST_BIN)
endif

$(BUILD)/demo-bin/ffmpeg: $(BUILD)/demo/.built
	@$(SCRIPTS)/copy-programs $(<D) $(@D)

.PHONY: demo
demo: $(DEMO_BIN)/ffmpeg $(STANDIN)
	@tests/with-cuda env TEST_BIN=$(DEMO_BIN) tests/demo/run build/demo \
	    $(if $(value INPUT),$(call quote,$(value INPUT)))
