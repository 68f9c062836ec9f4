$(TEST_BIN)/transfer: $(call objects,tests/convert/harness_*.c tests/convert/reference*.c)
# harness_heap.c counts and fails host allocations.
$(TEST_BIN)/transfer: private TEST_LIBS += \
    $(patsubst %,-Xlinker --wrap=%,posix_memalign realloc malloc calloc free)
