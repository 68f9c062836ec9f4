CUDA_KERNEL_FLAGS :=

# The specialiser follows plain branches only, and recent clangs make jump tables.
ifndef CONFIG_CUDA_NVCC
CUDA_KERNEL_FLAGS += -fno-jump-tables
endif

# A recent clang that finds a CUDA toolkit asks for its PTX version, which older drivers refuse.
# It needs the toolkit's version for a target later than FFmpeg's own.
ifneq ($(filter --cuda-gpu-arch=sm_30,$(NVCCFLAGS)),)
CUDA_KERNEL_FLAGS += --cuda-path=/dev/null
endif
