HEADERS += crc32_cuda.h
OBJS    += crc32_cuda.o

OBJS-$(CONFIG_CRC32_BSF) += bsf/crc32.o          \
                            crc32/algorithm.o    \
                            crc32/batch.o        \
                            crc32/claim.o        \
                            crc32/draft.o        \
                            crc32/engine.o       \
                            crc32/job.o          \
                            crc32/kernels.o      \
                            crc32/queue.o        \
                            crc32/reader.o       \
                            crc32/stage.o        \
                            crc32/verify.o       \
                            crc32/writer.o       \
                            ../cuda/crc32/crc32.ptx.o \

CRC32_PTX := libavcodec/../cuda/crc32/crc32.ptx

include $(SRC_PATH)/cuda/flags.mak
$(CRC32_PTX): NVCCFLAGS += $(CUDA_KERNEL_FLAGS)
$(CRC32_PTX): $(addprefix $(SRC_PATH)/cuda/,crc32/interface.h crc32/warp.cuh device.cuh flags.mak types.cuh)
$(CRC32_PTX): | $(dir $(CRC32_PTX))

# Embedded ready to load, since libavcodec has no PTX loader: uncompressed, and declaring the
# version that shfl.sync needs, which clang does not.
$(CRC32_PTX).c: $(CRC32_PTX) $(BIN2CEXE)
	$(Q)sed 's/^\.version [1-5]\..*/.version 6.0/' $< >$@.tmp
	$(BIN2C) $@.tmp $@ crc32_ptx
	$(Q)rm $@.tmp

clean::
	$(RM) $(CLEANSUFFIXES:%=libavcodec/crc32/%) $(CLEANSUFFIXES:%=cuda/crc32/%)
