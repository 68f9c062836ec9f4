CONVERT_CUDA_KERNELS = $(addprefix ../cuda/convert_, direct direct_far strip tile tile_light)

CONVERT_CUDA_PARTS   = affine bands colour device format frames geometry hdr light modules \
                       negotiate notice options padding plan ptx request samples specialise \
                       taps tile tone transfer window

OBJS-$(CONFIG_CONVERT_CUDA_FILTER) += vf_convert_cuda.o scale_eval.o \
                                      $(CONVERT_CUDA_PARTS:%=convert_cuda/%.o) \
                                      $(CONVERT_CUDA_KERNELS:%=%.ptx.o)

# FFmpeg's rules track no headers for kernels.
$(CONVERT_CUDA_KERNELS:%=libavfilter/%.ptx): $(SRC_PATH)/cuda/device.cuh $(SRC_PATH)/cuda/types.cuh \
                                             $(wildcard $(SRC_PATH)/cuda/convert/*) | libavfilter/../cuda/
OUTDIRS += libavfilter/../cuda/

# The specialiser follows plain branches only, and recent clangs make jump tables.
ifndef CONFIG_CUDA_NVCC
$(CONVERT_CUDA_KERNELS:%=libavfilter/%.ptx): NVCCFLAGS += -fno-jump-tables
endif

clean::
	$(RM) $(CLEANSUFFIXES:%=libavfilter/convert_cuda/%) $(CLEANSUFFIXES:%=cuda/%)
