CONVERT_CUDA_KERNELS = $(addprefix ../cuda/convert/convert_, adapt batch direct direct_far measure \
                                                         reduce strip tile tile_light)

# A folder for each layer, lowest first. A file includes only from its own layer and lower ones.
CONVERT_CUDA_PARTS  = $(addprefix request/,  format lut)
CONVERT_CUDA_PARTS += $(addprefix colour/,   affine codes encoding matrix primaries transfer)
CONVERT_CUDA_PARTS += $(addprefix resample/, axis bands tables taps)
CONVERT_CUDA_PARTS += $(addprefix resolve/,  crop cube dolby framing guesses hdr mosaic notice \
                                             options peak resolve rpu tags turn)
CONVERT_CUDA_PARTS += $(addprefix plan/,     batch blue_noise cost direct geometry last_matrix \
                                             layout light lut_table measure padding passes plan print \
                                             reduction resident routes strip structure tile tiling \
                                             values window)
CONVERT_CUDA_PARTS += $(addprefix ptx/,      decode flow fold module names print program prune split \
                                             text)
CONVERT_CUDA_PARTS += $(addprefix gpu/,      bind buffer driver kernels modules residents runner)
CONVERT_CUDA_PARTS += $(addprefix filter/,   frames negotiate placement side_data size)
CONVERT_CUDA_PARTS += $(addprefix batch/,    check items launcher slots source still)

CONVERT_CUDA_OBJS = scale_eval.o $(CONVERT_CUDA_PARTS:%=convert_cuda/%.o) \
                    $(CONVERT_CUDA_KERNELS:%=%.ptx.o)

HEADERS += convert_cuda.h
OBJS    += convert_cuda.o

OBJS-$(CONFIG_CONVERT_CUDA_FILTER) += vf_convert_cuda.o $(CONVERT_CUDA_OBJS)

CONVERT_CUDA_PTX = $(CONVERT_CUDA_KERNELS:%=libavfilter/%.ptx)

include $(SRC_PATH)/cuda/flags.mak
$(CONVERT_CUDA_PTX): NVCCFLAGS += $(CUDA_KERNEL_FLAGS)

# FFmpeg's rules track no headers for kernels.
$(CONVERT_CUDA_PTX): $(addprefix $(SRC_PATH)/cuda/,device.cuh flags.mak types.cuh) \
                     $(wildcard $(addprefix $(SRC_PATH)/cuda/convert/,*h interface/*.h)) \
                     | libavfilter/../cuda/convert/
OUTDIRS += libavfilter/../cuda/convert/

clean::
	$(RM) $(CLEANSUFFIXES:%=libavfilter/convert_cuda/*/%) $(CLEANSUFFIXES:%=cuda/convert/%)
