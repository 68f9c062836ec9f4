CONVERT_CUDA_KERNELS = $(addprefix ../cuda/convert_, direct direct_far strip tile tile_light)

OBJS-$(CONFIG_CONVERT_CUDA_FILTER) += vf_convert_cuda.o scale_eval.o      \
                                      convert_cuda/affine.o               \
                                      convert_cuda/bands.o                \
                                      convert_cuda/colour.o               \
                                      convert_cuda/device.o               \
                                      convert_cuda/format.o               \
                                      convert_cuda/frames.o               \
                                      convert_cuda/geometry.o             \
                                      convert_cuda/light.o                \
                                      convert_cuda/modules.o              \
                                      convert_cuda/negotiate.o            \
                                      convert_cuda/options.o              \
                                      convert_cuda/plan.o                 \
                                      convert_cuda/ptx.o                  \
                                      convert_cuda/request.o              \
                                      convert_cuda/specialise.o           \
                                      convert_cuda/taps.o                 \
                                      convert_cuda/tile.o                 \
                                      convert_cuda/tone.o                 \
                                      convert_cuda/transfer.o             \
                                      convert_cuda/window.o               \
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
