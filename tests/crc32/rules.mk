# For counting and failing host allocations
$(TEST_BIN)/crc32: $(call objects,tests/convert/harness_heap.c)
$(TEST_BIN)/crc32: private TEST_LIBS += \
    $(patsubst %,-Xlinker --wrap=%,posix_memalign realloc malloc calloc free)
