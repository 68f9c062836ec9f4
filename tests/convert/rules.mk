# harness_heap.c counts and fails host allocations.
$(TEST_BIN)/convert: private TEST_LIBS += \
    $(patsubst %,-Xlinker --wrap=%,posix_memalign realloc malloc calloc free)
