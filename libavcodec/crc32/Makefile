HEADERS += crc32_cuda.h crc32_run.h
OBJS    += crc32_cuda.o crc32_run.o

CRC32_SUM_OBJS  = algorithm.o batch.o cpu.o device.o engine.o job.o kernels.o pool.o queue.o stage.o
CRC32_LIST_OBJS = audit.o book.o claim.o contents.o draft.o file.o listing.o match.o reader.o \
                  span.o stream.o system.o text.o verify.o writer.o

OBJS-$(CONFIG_CRC32_BSF) += bsf/crc32.o                      \
                            $(CRC32_SUM_OBJS:%=crc32/%)       \
                            $(CRC32_LIST_OBJS:%=crc32/list/%) \
                            ../cuda/crc32/crc32.ptx.o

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
	$(RM) $(CLEANSUFFIXES:%=libavcodec/crc32/%) $(CLEANSUFFIXES:%=libavcodec/crc32/list/%) \
	      $(CLEANSUFFIXES:%=cuda/crc32/%)
