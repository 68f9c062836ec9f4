# The Windows build under wine, with the stand-in as nvcuda.dll.

# The suites that need only the programs
WINDOWS_TESTS := ^windows/ ^convert/(command-line|framecrc|upload)/ ^ordinary/(commands|flag|no-flag)/ \
                 ^crc32/(archive|errors|lists|overwrite|sums)/

with_wine = $(SCRIPTS)/require wine && CUDA_DRIVER=standin tests/windows/with-wine $(OS_FOLDER)/wine

.PHONY: test-windows test-under-wine
test-windows: $(addprefix $(TEST_BIN)/,ffmpeg convert videogen) $(STANDIN)
	@CUDA_DRIVER=standin tests/with-cuda $(MAKE) test-under-wine TARGET_OS=windows \
	    LINUX_BIN=$(abspath $(TEST_BIN))

test-under-wine: $(TEST_BIN)/ffmpeg $(STANDIN)
	@cp -f $(LINUX_BIN)/videogen $(TEST_BIN)
	@export TESTS_ROOT=$(abspath tests) && \
	    $(with_wine) tests/run $(or $(TESTS),$(foreach pattern,$(WINDOWS_TESTS),'$(pattern)'))
