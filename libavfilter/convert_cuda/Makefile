OBJS-$(CONFIG_CONVERT_CUDA_FILTER) += vf_convert_cuda.o
