$(TEST_BIN)/plan: $(call objects,$(patsubst %,tests/convert/%.c,harness_random))
