# Runs tests of FATE, as the FFmpeg tree TREE defines them, in the current folder. Nothing is built, and
# the tree is only read: fate.sh puts the programs here.

include $(TREE)/ffbuild/config.mak

SRC_PATH := $(TREE)
M        := @
Q        := @
KEEP     := 1
override FATE_UTILS :=

include $(TREE)/tests/Makefile

$(sort $(FATE_OUTDIRS)):
	@mkdir -p $@
