# For counting and failing host allocations
$(TEST_BIN)/crc32: $(call objects,tests/convert/harness_heap.c)
$(TEST_BIN)/crc32: private TEST_LIBS += \
    $(patsubst %,-Xlinker --wrap=%,posix_memalign realloc malloc calloc free)

test-programs: $(TEST_BIN)/crc32-example
$(TEST_BIN)/crc32-example: $(call objects,docs/examples/crc32_buffer.c) $(INSTRUMENTED) $(TREE)/.built
	@printf 'LD\t%s\n' $@
	@$(CC) $(or $(SANITIZE),-s) $(filter %.o,$^) $(TEST_LIBS) -o $@
