# Without CUDA, the headers fall back on the plain calls.
CUDA_DOWNLOAD_OBJS-$(CONFIG_CUDA) = $(addprefix cuda_transfer/, download.o pin.o)
CUDA_UPLOAD_OBJS-$(CONFIG_CUDA)   = $(addprefix cuda_transfer/, pin.o stage.o upload.o)

OBJS-$(CONFIG_HWDOWNLOAD_FILTER)    += $(CUDA_DOWNLOAD_OBJS-yes)
OBJS-$(CONFIG_HWUPLOAD_CUDA_FILTER) += $(CUDA_UPLOAD_OBJS-yes)
OBJS-$(CONFIG_HWUPLOAD_FILTER)      += $(CUDA_UPLOAD_OBJS-yes)

clean::
	$(RM) $(CLEANSUFFIXES:%=libavfilter/cuda_transfer/%)
