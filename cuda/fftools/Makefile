CUDA_FFTOOLS_OBJS = $(addprefix cuda/fftools/, crc32.o decoder.o input.o output.o rotation.o)

OBJS-ffmpeg += $(CUDA_FFTOOLS_OBJS)
OUTDIRS     += cuda/fftools
$(CUDA_FFTOOLS_OBJS): | cuda/fftools

clean::
	$(RM) $(CLEANSUFFIXES:%=cuda/fftools/%)
