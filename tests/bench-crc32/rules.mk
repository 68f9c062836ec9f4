$(TEST_BIN)/bench-crc32: $(call objects,tests/crc32/support.c)
