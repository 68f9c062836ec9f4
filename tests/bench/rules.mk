# The benchmark's kernels are built apart from FFmpeg, so that they never reach the product.

BENCH_FLAGS ?=
BENCH_OUT   ?= build/bench

BENCH_KERNELS := $(wildcard tests/bench/*.cu)

$(BENCH_KERNELS:%.cu=$(TEST_OBJ)/%.ptx): $(TEST_OBJ)/%.ptx: %.cu tests/bench/kernel_args.h \
                                         cuda/device.cuh cuda/types.cuh $(TREE)/.configured
	@mkdir -p $(@D)
	@printf 'NVCC\t%s\n' $<
	@cd $(TREE) && $(call configured,NVCC) $(call configured,NVCCFLAGS) $(abspath $<) -o $(abspath $@)

$(TEST_OBJ)/%.ptx.o: $(TEST_OBJ)/%.ptx | $(TREE)/.built
	@$(TREE)/ffbuild/bin2c $< $<.c bench_$(notdir $*)_ptx
	@$(CC) -c $<.c -o $@

$(TEST_BIN)/bench: $(BENCH_KERNELS:%.cu=$(TEST_OBJ)/%.ptx.o) \
    $(call objects,$(patsubst %,tests/convert/%.c,reference* harness_formats harness_graph harness_hdr \
        harness_lut harness_random harness_report))
$(STANDIN): $(call objects,$(BENCH_KERNELS))

# The benchmark writes its boxes only if it timed batches.
BENCH_BOXES     := $(BENCH_OUT)/boxes.txt
HAS_TORCHVISION := python3 -c 'import torch, torchvision; assert torch.cuda.is_available()' 2>/dev/null

.PHONY: bench
bench: $(TEST_BIN)/bench $(TEST_BIN)/bench-crc32
	@mkdir -p $(BENCH_OUT)
	@rm -f $(BENCH_BOXES)
	@$(TEST_BIN)/bench --out $(BENCH_OUT) $(BENCH_FLAGS)
	@$(TEST_BIN)/bench-crc32
ifeq ($(filter --no-peers,$(BENCH_FLAGS)),)
	@if [ -f $(BENCH_BOXES) ] && $(HAS_TORCHVISION); then tests/bench/roi_align.py $(BENCH_BOXES); fi
endif
