# Tests, demo and benchmark. Included by the top Makefile.
#
# Every folder tests/AREA with a main.c becomes the program $(TEST_BIN)/AREA, and may add to
# these rules in tests/AREA/rules.mk.

# slim, or sanitize: the same FFmpeg tree, with all of our code under ASan and UBSan.
FLAVOUR    ?= slim
TREE       := $(BUILD)/slim
TEST_BIN   := $(BUILD)/$(FLAVOUR)-bin
TEST_OBJ   := $(BUILD)/$(FLAVOUR)-obj
TEST_AREAS := $(patsubst tests/%/main.c,%,$(wildcard tests/*/main.c))
export TEST_BIN

TEST_CPPFLAGS := -D_GNU_SOURCE -Itests -isystem $(TREE) -isystem $(FFNVCODEC)/include
TEST_CFLAGS   := -std=gnu11 -O2 -Wall -Wextra -Wno-unused-parameter -Wno-sign-compare \
                 -Wno-missing-field-initializers -fPIC -pthread
TEST_LIBS     = $(foreach lib,avdevice avfilter avformat avcodec swscale swresample avutil,\
                    $(TREE)/lib$(lib)/lib$(lib).a) \
                $(call configured,EXTRALIBS-[a-z]*) -ldl
# The kernels are compiled for the host as they are; only cuda/device.cuh is replaced.
STANDIN_CXX      ?= $(if $(filter nvcc,$(CUDA_COMPILER)),$(CXX),$(CUDA_COMPILER))
STANDIN_CXXFLAGS := -x c++ -std=c++11 -O2 -Wall -fPIC -fno-exceptions -fno-rtti \
                    -Wno-unknown-pragmas -ffp-contract=off -fno-strict-aliasing \
                    -include tests/standin/device.h

ifeq ($(TARGET_OS),windows)
# FFmpeg loads DLLs from beside the program. mingw's own fmaf() rounds twice.
STANDIN          := $(TEST_BIN)/nvcuda.dll
STANDIN_LDFLAGS  := -static
CLANG_TARGET     := --target=x86_64-w64-mingw32
STANDIN_CXX      := $(CUDA_COMPILER:nvcc=clang)
STANDIN_CXXFLAGS := $(filter-out -fPIC,$(STANDIN_CXXFLAGS)) $(CLANG_TARGET) -mfma
TEST_CFLAGS      += -mfma
else
STANDIN          := $(TEST_BIN)/standin/libcuda.so.1
# FFmpeg closes the library with each device; nodelete keeps the counts until exit.
STANDIN_LDFLAGS  := -Wl,-z,nodelete,-Bsymbolic,-soname,libcuda.so.1 -ldl
endif

# $(call configured,NAME) is that variable of the tree's configuration.
configured = $(shell sed -n 's/^$(1)=//p' $(TREE)/ffbuild/config.mak)
objects = $(patsubst %,$(TEST_OBJ)/%.o,$(wildcard $(1)))

# As FFmpeg compiles our sources; for commands that run inside the tree.
PRODUCT_SOURCES := $(filter %.c,$(SOURCES))
PRODUCT_FLAGS    = -I. -DHAVE_AV_CONFIG_H \
                   $(subst $$(SRC_PATH),.,$(call configured,CPPFLAGS) $(call configured,CFLAGS))

ifeq ($(FLAVOUR),sanitize)
include tests/sanitize.mk
else ifeq ($(FLAVOUR),slim)
$(TEST_BIN)/ffmpeg: $(TREE)/.built
	@$(SCRIPTS)/copy-programs $(TREE) $(@D)
ifeq ($(TARGET_OS),windows)
	@cp -f tests/windows/run-exe $@ && cp -f $@ $(@D)/ffprobe
endif
$(TEST_BIN)/ffprobe: $(TEST_BIN)/ffmpeg ;
else
$(error FLAVOUR is slim or sanitize)
endif

# Of the C files, only the stand-in's need no FFmpeg.
STANDIN_OBJECTS := $(call objects,$(filter-out tests/standin/system_%,\
    $(wildcard tests/standin/*.c)) tests/standin/system_$(TARGET_OS).c tests/standin/ptx/*.c)
$(STANDIN_OBJECTS): | $(FFNVCODEC)/.installed
$(filter-out $(STANDIN_OBJECTS),$(call objects,tests/*/*.c)): | $(TREE)/.built

$(TEST_OBJ)/%.c.o: %.c | tools
	@mkdir -p $(@D)
	@printf 'CC\t%s\n' $<
	@$(TARGET_CC) $(TEST_CPPFLAGS) $(TEST_CFLAGS) $(SANITIZE) -MD -MP -c $< -o $@

$(TEST_OBJ)/%.cu.o: %.cu | tools
	@mkdir -p $(@D)
	@printf 'CXX\t%s\n' $<
	@$(STANDIN_CXX) $(STANDIN_CXXFLAGS) $(SANITIZE) -MD -MP -c $< -o $@

$(STANDIN): $(STANDIN_OBJECTS) $(call objects,cuda/*/*.cu)
	@mkdir -p $(@D)
	@$(TARGET_CC) -shared -pthread $(SANITIZE) $^ -o $@ $(STANDIN_LDFLAGS) -lm

.SECONDEXPANSION:
$(TEST_AREAS:%=$(TEST_BIN)/%): $(TEST_BIN)/%: $$(call objects,tests/$$*/*.c tests/lib/*.c) \
                                            $(INSTRUMENTED) $(TREE)/.built
	@mkdir -p $(@D)
	@printf 'LD\t%s\n' $@
	@$(CC) $(or $(SANITIZE),-s) $(filter %.o,$^) $(TEST_LIBS) -o $@

.PHONY: test test-programs
test-programs: $(STANDIN) $(addprefix $(TEST_BIN)/,ffmpeg ffprobe $(TEST_AREAS))

test: test-programs
	@tests/run $(TESTS)

include $(wildcard tests/*/rules.mk)
-include $(shell find $(TEST_OBJ) -name '*.d' 2>/dev/null)
