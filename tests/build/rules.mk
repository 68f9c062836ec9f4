# The examples are built as an application would build them: against an installed prefix, with
# pkg-config. On a machine without that, their tests skip.

TEST_PREFIX := $(abspath $(TREE)-prefix)
EXAMPLES    := $(patsubst docs/examples/%.c,$(TEST_BIN)/examples/%,$(wildcard docs/examples/*.c))

# Installing can link the programs again, so it waits until they have been copied.
$(TREE)-prefix/.installed: $(TREE)/.built $(SCRIPTS)/install libavfilter/python/convert_cuda.py \
                           | $(TEST_BIN)/ffmpeg
	@rm -rf $(@D)
	+@DESTDIR= $(SCRIPTS)/install $(TREE) $(FFNVCODEC) $(TEST_PREFIX)
	@touch $@

$(EXAMPLES): $(TEST_BIN)/examples/%: docs/examples/%.c

EXAMPLES += $(TEST_BIN)/examples/model_input_in_runtime
$(TEST_BIN)/examples/model_input_in_runtime: docs/examples/model_input.c tests/build/started_runtime.c

# The run path is relative, so that built tests can be copied to a machine with a GPU.
$(EXAMPLES): $(TREE)-prefix/.installed
	@mkdir -p $(@D)
	@printf 'CC\t%s\n' $@
	@$(CC) -Wall $(or $(SANITIZE),-s) $(filter %.c,$^) \
	    $$(PKG_CONFIG_LIBDIR=$(TEST_PREFIX)/lib/pkgconfig PKG_CONFIG_PATH= \
	    pkg-config --cflags --libs libavfilter libavformat libavcodec libavutil ffnvcodec) \
	    -ldl -Wl,--disable-new-dtags,-rpath,'$$ORIGIN/../../$(notdir $(TEST_PREFIX))/lib' -o $@

test-programs: $(TREE)-prefix/.installed $(if $(shell command -v pkg-config),$(EXAMPLES))

.PHONY: check-dist check-series
check-dist:
	@for release in $(RELEASES); do $(MAKE) check-series FFMPEG_VERSION=$$release || exit; done

check-series: series $(STANDIN) $(FFNVCODEC)/.installed
	@tests/with-cuda tests/build/check-series build/downloads/$(FFMPEG_VERSION).tar \
	    $(SERIES).tar.gz $(FFNVCODEC)

# PACKAGE_TREE=slim checks a package of the tests' own FFmpeg, if that has shared libraries.
.PHONY: check-package
check-package: archive $(STANDIN)
	@$(if $(filter windows,$(TARGET_OS)),$(with_wine),tests/with-cuda) \
	    tests/build/check-package $(PACKAGE) $(STANDIN) $(TARGET_CC)
