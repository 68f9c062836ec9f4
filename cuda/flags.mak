# Flags of our kernels. They follow those of --nvccflags, and so win over them.

# IEEE arithmetic, in place of any fast math: the kernels test for NaN and compute with subnormals.
# They fuse only where they say so.
ifdef CONFIG_CUDA_NVCC
CUDA_KERNEL_FLAGS := --ftz=false --prec-div=true --prec-sqrt=true --fmad=false
else
CUDA_KERNEL_FLAGS := -fno-fast-math -ffp-contract=off -fdenormal-fp-math=ieee \
                     -fno-gpu-flush-denormals-to-zero
endif

# Recent clangs make jump tables, whose dead cases the specialiser does not drop.
ifndef CONFIG_CUDA_NVCC
CUDA_KERNEL_FLAGS += -fno-jump-tables
endif

# A recent clang that finds a CUDA toolkit asks for its PTX version, which older drivers refuse.
# It needs the toolkit's version for a target later than FFmpeg's own.
ifneq ($(filter --cuda-gpu-arch=sm_30,$(NVCCFLAGS)),)
CUDA_KERNEL_FLAGS += --cuda-path=/dev/null
endif
