# FLAVOUR=sanitize. Our sources are compiled again with sanitizers, and linked ahead of the slim
# tree's libraries, where they take the place of the plain objects. FFmpeg itself is not rebuilt.

SANITIZE     := -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all
STANDIN_CXX  := $(CXX)
INSTRUMENTED := $(patsubst %,$(TEST_OBJ)/%.o,$(filter libav%,$(PRODUCT_SOURCES)))
# These are part of the ffmpeg program, and link with nothing else.
INSTRUMENTED_FFTOOLS := $(call objects,cuda/fftools/*.c)

$(INSTRUMENTED) $(INSTRUMENTED_FFTOOLS): $(TEST_OBJ)/%.o: % $(TREE)/.built
	@mkdir -p $(@D)
	@printf 'CC\t%s\n' $<
	@cd $(TREE) && $(CC) $(PRODUCT_FLAGS) $(SANITIZE) -w -c $< -o $(abspath $@)

program_objects = $(addprefix $(TREE)/,$(filter-out cuda/%,\
    $(shell MAKEFLAGS= make -s -C $(TREE) --eval 'list: ; @echo $$(OBJS-$(1))' list)))

$(TEST_BIN)/ffmpeg: $(INSTRUMENTED_FFTOOLS)
$(TEST_BIN)/ffmpeg $(TEST_BIN)/ffprobe: $(INSTRUMENTED) $(TREE)/.built
	@mkdir -p $(@D)
	@printf 'LD\t%s\n' $@
	@$(CC) $(SANITIZE) $(filter %.o,$^) $(call program_objects,$(@F)) $(TEST_LIBS) -o $@
