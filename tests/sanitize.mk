# FLAVOUR=sanitize. Our sources are compiled again with sanitizers, and linked ahead of the slim
# tree's libraries, where they take the place of the plain objects. FFmpeg itself is not rebuilt.

SANITIZE     := -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all
STANDIN_CXX  := $(CXX)
INSTRUMENTED := $(PRODUCT_SOURCES:%=$(TEST_OBJ)/%.o)

$(INSTRUMENTED): $(TEST_OBJ)/%.o: % $(TREE)/.built
	@mkdir -p $(@D)
	@printf 'CC\t%s\n' $<
	@cd $(TREE) && $(CC) $(PRODUCT_FLAGS) $(SANITIZE) -w -c $< -o $(abspath $@)

program_objects = $(addprefix $(TREE)/,\
    $(shell MAKEFLAGS= make -s -C $(TREE) --eval 'list: ; @echo $$(OBJS-$(1))' list))

$(TEST_BIN)/ffmpeg $(TEST_BIN)/ffprobe: $(INSTRUMENTED) $(TREE)/.built
	@mkdir -p $(@D)
	@printf 'LD\t%s\n' $@
	@$(CC) $(SANITIZE) $(INSTRUMENTED) $(call program_objects,$(@F)) $(TEST_LIBS) -o $@
