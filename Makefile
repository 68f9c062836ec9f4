# Builds a patched FFmpeg under build/. docs/building.md lists the targets and variables.

ifneq ($(words $(CURDIR)),1)
$(error FFmpeg cannot be built under a path with a space. Move this folder)
endif

# `make install` with none of these installs what the last `make` built.
BUILD_VARIABLES := FFMPEG_SRC FFMPEG_VERSION CONFIGURE_FLAGS CUDA_COMPILER
LAST_BUILD      := build/last
ifeq ($(MAKECMDGOALS) $(sort $(foreach name,$(BUILD_VARIABLES),$(origin $(name)))),install undefined)
$(foreach file,$(wildcard $(LAST_BUILD)/*),$(eval $(notdir $(file)) := $$(shell cat $(file))))
endif

FFMPEG_SRC           ?=
ifneq ($(FFMPEG_SRC),)
SOURCE_RELEASE := $(shell cut -d. -f1,2 '$(FFMPEG_SRC)/RELEASE' 2>/dev/null)
endif
FFMPEG_VERSION       ?= $(or $(SOURCE_RELEASE),9.0)
CONFIGURE_FLAGS      ?=
TEST_CONFIGURE_FLAGS ?=
CUDA_COMPILER        ?= clang
PREFIX               ?= /usr/local
JOBS                 ?= $(shell nproc)

RELEASES := 9.0 8.1 7.1
ifeq ($(filter $(RELEASES),$(FFMPEG_VERSION)),)
$(error FFmpeg $(FFMPEG_VERSION) is not supported: set FFMPEG_VERSION to one of $(RELEASES))
endif

ifeq ($(MAKELEVEL)$(filter -j%,$(MAKEFLAGS)),0)
MAKEFLAGS += -j$(JOBS)
endif
MAKEFLAGS += --no-print-directory
.DELETE_ON_ERROR:
.SECONDARY:
.SUFFIXES:

BUILD         := build/$(FFMPEG_VERSION)
FFNVCODEC     := build/ffnvcodec
FFNVCODEC_TAR := build/downloads/ffnvcodec.tar
SERIES        := build/dist/convert_cuda-ffmpeg-$(FFMPEG_VERSION)
SCRIPTS       := patches/scripts
SOURCES       := $(shell find $(wildcard cuda libavcodec libavfilter) -type f)

# A patch in patches/VERSION/ takes the place of the general one with the same name.
PATCH_NAMES := $(sort $(notdir $(wildcard patches/*.patch patches/$(FFMPEG_VERSION)/*.patch)))
PATCHES     := $(foreach name,$(PATCH_NAMES),\
                   $(firstword $(wildcard patches/$(FFMPEG_VERSION)/$(name)) patches/$(name)))

ifeq ($(CUDA_COMPILER),nvcc)
CUDA_FLAGS := --enable-cuda-nvcc --enable-nonfree \
              --nvccflags='-gencode arch=compute_75,code=sm_75 -O2'
else
CUDA_FLAGS := --enable-cuda-llvm --nvcc=$(CUDA_COMPILER)
endif
COMMON_FLAGS := $(CUDA_FLAGS) --enable-ffnvcodec --enable-cuda --enable-nvdec

# Each flavour is a patched tree of its own: full for users, slim for the tests and the demo.
FLAGS_full := $(COMMON_FLAGS) --enable-cuvid --enable-nvenc $(CONFIGURE_FLAGS)
FLAGS_slim := $(COMMON_FLAGS) $(shell sed 's/\#.*//' tests/slim.flags)
ifneq ($(TEST_CONFIGURE_FLAGS),)
FLAGS_slim += $(TEST_CONFIGURE_FLAGS)
endif

quote = '$(subst ','\'',$(1))'

ifneq ($(and $(filter install,$(MAKECMDGOALS)),$(word 2,$(PREFIX))),)
$(error FFmpeg cannot be installed under a PREFIX with a space)
endif

.PHONY: all install dist series clean distclean tools FORCE
all: $(BUILD)/full/.built
	@$(SCRIPTS)/copy-programs $(<D) build/bin
	@mkdir -p $(LAST_BUILD)
	@$(foreach name,$(BUILD_VARIABLES),printf '%s\n' $(call quote,$($(name))) >$(LAST_BUILD)/$(name);)

install: $(BUILD)/full/.built
	+@$(SCRIPTS)/install $(<D) $(FFNVCODEC_TAR) '$(abspath $(PREFIX))'

dist: $(RELEASES:%=dist-%)

dist-%: FORCE
	@$(MAKE) series FFMPEG_VERSION=$* FFMPEG_SRC=

series: build/downloads/$(FFMPEG_VERSION).tar
	@$(SCRIPTS)/require git gzip
	@$(call check_tarball,$<)
	@$(SCRIPTS)/make-series $< $(SERIES) $(PATCHES)

tools:
	@$(SCRIPTS)/require $(firstword $(CC)):gcc $(CUDA_COMPILER:nvcc=nvcc:nvidia-cuda-toolkit) \
	    patch tar xz:xz-utils

# $(call record,TEXT) dates the target by the last change of TEXT.
record = mkdir -p $(@D); text=$(call quote,$(1)); \
         [ -f $@ ] && [ "$$text" = "$$(cat $@)" ] || printf '%s\n' "$$text" >$@

build/downloads/%.tar: | tools
	@$(SCRIPTS)/fetch $* $(@D)

# A tarball may have been put there by hand, so each rule that unpacks one checks it.
check_tarball = $(SCRIPTS)/fetch $(basename $(notdir $(1))) $(dir $(1))

$(FFNVCODEC)/.installed: $(FFNVCODEC_TAR)
	@$(call check_tarball,$<)
	@$(SCRIPTS)/install-ffnvcodec $< $(abspath $(@D))
	@touch $@

# The user's source is copied, so a change anywhere in it calls for a new copy.
SRC_STATE = $(shell find '$(FFMPEG_SRC)/' -name .git -prune -o -type f -printf '%P %T@\n' | cksum)

$(BUILD)/%.origin: FORCE
	@$(call record,$(if $(FFMPEG_SRC),$(abspath $(FFMPEG_SRC)) $(SRC_STATE)))

$(BUILD)/%.patches: FORCE
	@$(call record,$(PATCHES))

$(BUILD)/%.flags: FORCE
	@$(call record,$(FLAGS_$*))

$(BUILD)/%/.unpacked: $(BUILD)/%.origin $(if $(FFMPEG_SRC),,build/downloads/$(FFMPEG_VERSION).tar) | tools
ifeq ($(FFMPEG_SRC),)
	@$(call check_tarball,$(lastword $^))
	@rm -rf $(@D) && mkdir -p $(@D)
	@tar -xf $(lastword $^) -C $(@D) --strip-components=1
else
	@test -f '$(FFMPEG_SRC)/libavfilter/allfilters.c' || \
	    { echo 'FFMPEG_SRC=$(FFMPEG_SRC) is not an FFmpeg source tree.' >&2; exit 1; }
	@rm -rf $(@D) && mkdir -p $(@D)
	@tar -cf - -C '$(FFMPEG_SRC)' --exclude=.git --exclude='*.[oda]' --mode=u+w . | tar -xf - -C $(@D)
endif
	@touch $@

$(BUILD)/%/.patched: $(BUILD)/%/.unpacked $(BUILD)/%.patches $(PATCHES)
	@$(SCRIPTS)/apply $(@D) $(PATCHES)
	@touch $@

$(BUILD)/%/.configured: $(BUILD)/%/.patched $(BUILD)/%.flags $(FFNVCODEC)/.installed
	@$(SCRIPTS)/configure $(@D) $(abspath $(FFNVCODEC)) $(FLAGS_$*)
	@touch $@

# FFmpeg's own Makefile knows what is out of date; the stamp moves only if it built something.
$(BUILD)/%/.built: $(BUILD)/%/.configured FORCE | tools
	@$(SCRIPTS)/link-sources $(@D) $(SOURCES)
	+@$(SCRIPTS)/make-in $(@D) all
	@touch -r "$$(ls -t $(@D)/ffmpeg $(@D)/lib*/lib*.a $(@D)/lib*/lib*.so 2>/dev/null | head -n 1)" $@

clean:
	rm -rf $(filter-out build/downloads,$(wildcard build/*))

distclean:
	rm -rf build

include tests/Makefile
