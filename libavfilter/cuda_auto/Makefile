CUDA_AUTO_PARTS = bridge deferred exits finish frame grade links recipe roles stage summary worker

OBJS-$(CONFIG_CUDA_DEFER_FILTER) += vf_cuda_defer.o $(CUDA_AUTO_PARTS:%=cuda_auto/%.o) \
                                    $(CONVERT_CUDA_OBJS) $(CUDA_DOWNLOAD_OBJS-yes) \
                                    $(CUDA_UPLOAD_OBJS-yes)

clean::
	$(RM) $(CLEANSUFFIXES:%=libavfilter/cuda_auto/%)
