$(TEST_BIN)/ordinary: $(call objects,tests/convert/harness_*.c tests/convert/reference*.c)
# harness_heap.c counts and fails host allocations.
$(TEST_BIN)/ordinary: private TEST_LIBS += \
    $(patsubst %,-Xlinker --wrap=%,posix_memalign realloc malloc calloc free)

# FFmpeg's generator of the pictures that its own tests read
$(TEST_BIN)/videogen: $(TREE)/.unpacked
	@mkdir -p $(@D)
	@printf 'CC\t%s\n' $(TREE)/tests/videogen.c
	@$(CC) -O1 -w $(TREE)/tests/videogen.c -o $@

test-programs: $(TEST_BIN)/videogen
