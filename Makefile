# Builds a patched FFmpeg under build/. docs/building.md lists the targets and variables.

ifneq ($(words $(CURDIR)),1)
$(error FFmpeg cannot be built under a path with a space. Move this folder)
endif

# `make install` with none of these installs what the last `make` built.
BUILD_VARIABLES := FFMPEG_SRC FFMPEG_VERSION FFMPEG_SHA256 NVCODEC_VERSION GPL CONFIGURE_FLAGS \
                   CUDA_COMPILER
LAST_BUILD      := build/last
ifeq ($(MAKECMDGOALS) $(sort $(foreach name,$(BUILD_VARIABLES),$(origin $(name)))),install undefined)
$(foreach file,$(wildcard $(LAST_BUILD)/*),$(eval $(notdir $(file)) := $$(shell cat $(file))))
# sudo may find other libraries than that make did.
REDETECT :=
else
REDETECT := FORCE
endif

FFMPEG_SRC           ?=
ifneq ($(FFMPEG_SRC),)
SOURCE_RELEASE := $(shell cut -d. -f1,2 '$(FFMPEG_SRC)/RELEASE' 2>/dev/null)
endif
FFMPEG_VERSION       ?= $(or $(SOURCE_RELEASE),9.0)
FFMPEG_SHA256        ?=
NVCODEC_VERSION      ?= 12.1
GPL                  ?= 0
CONFIGURE_FLAGS      ?=
TEST_CONFIGURE_FLAGS ?=
CUDA_COMPILER        ?= clang
CROSS_PREFIX         ?= x86_64-w64-mingw32-
PREFIX               ?= /usr/local
JOBS                 ?= $(shell nproc)

# The targets for Windows run make again with TARGET_OS=windows.
TARGET_OS := linux

RELEASES := 9.0 8.1 7.1
RELEASE  := $(filter $(RELEASES),$(FFMPEG_VERSION) $(basename $(FFMPEG_VERSION)))
ifeq ($(RELEASE),)
$(error FFmpeg $(FFMPEG_VERSION) is not supported: set FFMPEG_VERSION to one of $(RELEASES))
endif
ifneq ($(and $(FFMPEG_SHA256),$(filter $(RELEASE),$(FFMPEG_VERSION))),)
$(error FFMPEG_SHA256 goes with a point release, such as FFMPEG_VERSION=$(RELEASE).9)
endif

NVCODEC_VERSIONS := 12.1 12.2 13.0
ifeq ($(filter $(NVCODEC_VERSIONS),$(NVCODEC_VERSION)),)
$(error NVCODEC_VERSION is one of $(NVCODEC_VERSIONS))
endif
ifneq ($(filter-out 0 1,$(GPL)),)
$(error GPL is 0 or 1)
endif

ifeq ($(MAKELEVEL)$(filter -j%,$(MAKEFLAGS)),0)
MAKEFLAGS += -j$(JOBS)
endif
MAKEFLAGS += --no-print-directory
.DELETE_ON_ERROR:
.SECONDARY:
.SUFFIXES:

# Another system or other headers get folders of their own, so that no object is left stale.
OS_FOLDER     := build$(addprefix /,$(filter windows,$(TARGET_OS)))
NEWER_NVCODEC := $(filter-out 12.1,$(NVCODEC_VERSION))
BUILD         := $(OS_FOLDER)$(NEWER_NVCODEC:%=/nvcodec-%)/$(FFMPEG_VERSION)
FFNVCODEC     := build/ffnvcodec$(NEWER_NVCODEC:%=-%)
FFNVCODEC_TAR := build/downloads/$(notdir $(FFNVCODEC)).tar
SERIES        := build/dist/convert_cuda-ffmpeg-$(FFMPEG_VERSION)
SCRIPTS       := patches/scripts
SOURCES       := $(shell find $(wildcard cuda libavcodec libavfilter) -type f)

# A patch in patches/VERSION/ takes the place of the general one with the same name.
PATCH_NAMES := $(sort $(notdir $(wildcard patches/*.patch patches/$(RELEASE)/*.patch)))
PATCHES     := $(foreach name,$(PATCH_NAMES),\
                   $(firstword $(wildcard patches/$(RELEASE)/$(name)) patches/$(name)))

ifeq ($(CUDA_COMPILER),nvcc)
CUDA_FLAGS := --enable-cuda-nvcc --enable-nonfree \
              --nvccflags='-gencode arch=compute_75,code=sm_75 -O2'
else
CUDA_FLAGS := --enable-cuda-llvm --nvcc=$(CUDA_COMPILER)
endif
COMMON_FLAGS := $(CUDA_FLAGS) --enable-ffnvcodec --enable-cuda --enable-nvdec

ifeq ($(TARGET_OS),windows)
TARGET_CC    := $(CROSS_PREFIX)gcc
TARGET_TOOLS := $(TARGET_CC):gcc-mingw-w64-x86-64 pkg-config:pkgconf
COMMON_FLAGS += --target-os=mingw32 --arch=x86_64 --cross-prefix=$(CROSS_PREFIX) \
                --pkg-config=pkg-config --enable-shared --disable-static
PACKAGE_TREE := full
export PKG_CONFIG_LIBDIR := /usr/$(notdir $(CROSS_PREFIX:-=))/lib/pkgconfig
else
TARGET_CC    := $(CC)
PACKAGE_TREE := shared
endif
export FFMPEG_SHA256 GPL TARGET_CC TARGET_OS

# Each flavour is a patched tree of its own: full for users, shared for the Linux package, slim for
# the tests and the benchmark, and demo.
FLAGS_full   := $(COMMON_FLAGS) $(if $(filter 1,$(GPL)),--enable-gpl )--enable-cuvid --enable-nvenc $(CONFIGURE_FLAGS)
FLAGS_shared := --enable-shared --disable-static $(FLAGS_full)
flags_in      = $(shell sed 's/\#.*//' $(1))
FLAGS_slim   := $(COMMON_FLAGS) $(call flags_in,tests/demo/demo.flags tests/slim.flags)
# -O1 builds sooner. The assembly stays, or the demo would time FFmpeg's own CRC unfairly.
FLAGS_demo   := $(COMMON_FLAGS) $(call flags_in,tests/demo/demo.flags) --disable-ffprobe --optflags=-O1
ifeq ($(TARGET_OS),windows)
# Nothing is timed under wine, and optimising FFmpeg's own code is most of a build.
FLAGS_slim += --optflags=-O1 --disable-asm
# The metadata filter needs libavformat, but only movie makes configure link that DLL.
FLAGS_slim += --enable-filter=movie
endif
ifneq ($(TEST_CONFIGURE_FLAGS),)
FLAGS_slim += $(TEST_CONFIGURE_FLAGS)
FLAGS_demo += $(TEST_CONFIGURE_FLAGS)
endif

quote = '$(subst ','\'',$(1))'

ifneq ($(and $(filter install,$(MAKECMDGOALS)),$(word 2,$(PREFIX))),)
$(error FFmpeg cannot be installed under a PREFIX with a space)
endif

.PHONY: all programs windows install package package-linux package-windows archive dist series \
        clean distclean tools FORCE
all: programs
	@mkdir -p $(LAST_BUILD)
	@$(foreach name,$(BUILD_VARIABLES),printf '%s\n' $(call quote,$($(name))) >$(LAST_BUILD)/$(name);)

programs: $(BUILD)/full/.built
	@$(SCRIPTS)/copy-programs $(<D) $(OS_FOLDER)/bin
	@echo 'The programs are in $(OS_FOLDER)/bin.'
	@$(SCRIPTS)/libraries report $(<D)

windows:
	@$(MAKE) programs TARGET_OS=windows

install: $(BUILD)/full/.built
	+@$(SCRIPTS)/install $(<D) $(FFNVCODEC) '$(abspath $(PREFIX))'

# One after the other, since both write the series.
package: package-linux
	@$(MAKE) package-windows

package-linux package-windows: package-%:
	@$(MAKE) archive TARGET_OS=$*

PACKAGE := $(SERIES)-$(TARGET_OS)
archive: $(BUILD)/$(PACKAGE_TREE)/.built series
	+@$(SCRIPTS)/make-package $(<D) $(FFNVCODEC) $(SERIES) $(PACKAGE)
	@$(SCRIPTS)/libraries report $(<D)

dist: $(RELEASES:%=dist-%)

dist-%: FORCE
	@$(MAKE) series FFMPEG_VERSION=$* FFMPEG_SRC= FFMPEG_SHA256=

series: build/downloads/$(FFMPEG_VERSION).tar
	@$(SCRIPTS)/require git gzip
	@$(call check_tarball,$<)
	@$(SCRIPTS)/make-series $< $(SERIES) $(PATCHES)

tools:
	@$(SCRIPTS)/require $(firstword $(CC)):gcc $(CUDA_COMPILER:nvcc=nvcc:nvidia-cuda-toolkit) \
	    patch tar xz:xz-utils $(TARGET_TOOLS) \
	    $(if $(filter windows-archive windows-check-package,$(MAKECMDGOALS:%=$(TARGET_OS)-%)),zip)

# $(call record,TEXT) dates the target by the last change of TEXT. record_word takes a word for the shell.
record      = $(call record_word,$(call quote,$(1)))
record_word = mkdir -p $(@D); text=$(1); \
              [ -f $@ ] && [ "$$text" = "$$(cat $@)" ] || printf '%s\n' "$$text" >$@

build/downloads/%.tar: | tools
	@$(SCRIPTS)/fetch $* $(@D)

# A tarball may have been put there by hand, so each rule that unpacks one checks it.
check_tarball = $(SCRIPTS)/fetch $(basename $(notdir $(1))) $(dir $(1))

$(FFNVCODEC)/.installed: $(FFNVCODEC_TAR)
	@$(call check_tarball,$<)
	@$(SCRIPTS)/install-ffnvcodec $< $$(awk '$$1 == "$(notdir $(@D))" { print $$2 }' patches/pins.txt) \
	    $(abspath $(@D))
	@touch $@

# The user's source is copied, so a change anywhere in it calls for a new copy.
SRC_STATE = $(shell find '$(FFMPEG_SRC)/' -name .git -prune -o -type f -printf '%P %T@\n' | cksum)

$(BUILD)/%.origin: FORCE
	@$(call record,$(if $(FFMPEG_SRC),$(abspath $(FFMPEG_SRC)) $(SRC_STATE)))

$(BUILD)/%.patches: FORCE
	@$(call record,$(PATCHES))

$(BUILD)/%.flags: FORCE
	@$(call record,$(FLAGS_$*))

# The flags of the optional libraries that are installed, and on a second line whether nasm is.
$(BUILD)/%.detected: $(REDETECT)
	@$(call record_word,"$$($(if $(filter slim demo --disable-autodetect,$* $(FLAGS_$*)),,\
	    $(SCRIPTS)/libraries flags;) echo; command -v nasm >/dev/null && echo nasm)")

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

$(BUILD)/%/.configured: $(BUILD)/%/.patched $(BUILD)/%.flags $(BUILD)/%.detected $(FFNVCODEC)/.installed
	@$(SCRIPTS)/configure $(@D) $(abspath $(FFNVCODEC)) "$$(head -n 1 $(BUILD)/$*.detected)" $(FLAGS_$*)
	@touch $@

# FFmpeg's own Makefile knows what is out of date; the stamp moves only if it built something.
$(BUILD)/%/.built: $(BUILD)/%/.configured FORCE | tools
	@$(SCRIPTS)/link-sources $(@D) $(SOURCES)
	+@$(SCRIPTS)/make-in $(@D) all
	@touch -r "$$(ls -t $(@D)/ffmpeg $(@D)/ffmpeg.exe $(@D)/lib*/lib*.a $(@D)/lib*/lib*.so 2>/dev/null | head -n 1)" $@

clean:
	rm -rf $(filter-out build/downloads,$(wildcard build/*))

distclean:
	rm -rf build

include tests/Makefile
