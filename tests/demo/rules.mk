INPUT ?=

.PHONY: demo
demo: $(TEST_BIN)/ffmpeg $(STANDIN)
	@tests/with-cuda tests/demo/run build/demo $(if $(INPUT),'$(subst ','\'',$(INPUT))')
