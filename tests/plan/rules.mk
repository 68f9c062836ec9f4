$(TEST_BIN)/plan: $(call objects,tests/bench/families.c tests/bench/job.c \
    $(patsubst %,tests/convert/harness_%.c,formats random report))
