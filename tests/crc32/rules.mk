# For counting and failing host allocations, and for a clock that the tests move
$(TEST_BIN)/crc32: $(call objects,tests/convert/harness_heap.c)
$(TEST_BIN)/crc32: private TEST_LIBS += \
    $(patsubst %,-Xlinker --wrap=%,posix_memalign realloc malloc calloc free av_gettime_relative)
