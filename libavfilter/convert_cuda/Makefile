CONVERT_CUDA_KERNELS = $(addprefix ../cuda/convert_, direct direct_far strip tile tile_light)

CONVERT_CUDA_PARTS   = affine bands colour device driver format frames geometry hdr light modules \
                       negotiate notice options padding plan ptx request samples source \
                       specialise taps tile tone transfer window

OBJS-$(CONFIG_CONVERT_CUDA_FILTER) += vf_convert_cuda.o scale_eval.o \
                                      $(CONVERT_CUDA_PARTS:%=convert_cuda/%.o) \
                                      $(CONVERT_CUDA_KERNELS:%=%.ptx.o)

# FFmpeg's rules track no headers for kernels.
$(CONVERT_CUDA_KERNELS:%=libavfilter/%.ptx): $(addprefix $(SRC_PATH)/cuda/,device.cuh flags.mak types.cuh) \
                                             $(wildcard $(SRC_PATH)/cuda/convert/*) | libavfilter/../cuda/
OUTDIRS += libavfilter/../cuda/

include $(SRC_PATH)/cuda/flags.mak
$(CONVERT_CUDA_KERNELS:%=libavfilter/%.ptx): NVCCFLAGS += $(CUDA_KERNEL_FLAGS)

clean::
	$(RM) $(CLEANSUFFIXES:%=libavfilter/convert_cuda/%) $(CLEANSUFFIXES:%=cuda/%)
