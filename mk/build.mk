# The library and the tools. SANITIZE=address,undefined or thread builds under a sanitizer, and
# WERROR=1 makes warnings errors; give such a build its own BUILD folder. V=1 shows the commands.

WARNINGS = -Wall -Wextra -Wconversion -Wshadow -Wformat=2 -Wundef -Wvla -Wwrite-strings \
  -Wcast-qual $(if $(WERROR),-Werror)
C_WARNINGS = $(WARNINGS) -Wstrict-prototypes -Wmissing-prototypes
SANITIZER_FLAGS = $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all \
  -fno-omit-frame-pointer)
GR_CPPFLAGS = -D_GNU_SOURCE -iquote lib $(CPPFLAGS)
# Without contraction our own arithmetic has the same bits on every machine, so shards can mix.
GR_CFLAGS = -std=gnu11 -pthread -ffp-contract=off -fno-math-errno $(C_WARNINGS) \
  $(SANITIZER_FLAGS) $(CFLAGS)
GR_LDFLAGS = -pthread -Wl,--as-needed $(SANITIZER_FLAGS) $(LDFLAGS)
GR_LIBS = -lyaml -lcsv -lzstd -lz -lxxhash -lm

# Begins a long command, so that make prints only what it builds.
BRIEFLY = $(if $(V),,@$(if $(findstring s,$(firstword -$(MAKEFLAGS))),,echo '  $@';))

objects = $(patsubst %,$(BUILD)/obj/%.o,$(basename $(1)))

# lib/cli prints and exits, and lib/chem and lib/report need RDKit and Graphviz, so only tools
# link them.
TOOL_ONLY_SOURCES = $(wildcard lib/cli/*.c lib/chem/*.c lib/report/*.c)
LIBRARY_SOURCES = $(filter-out $(TOOL_ONLY_SOURCES),$(wildcard lib/*/*.c))
LIBRARY = $(BUILD)/libgraphrank.a
CLI_LIBRARY = $(BUILD)/libcli.a
TOOLS = $(patsubst cmd/%/main.c,$(BUILD)/bin/%,$(wildcard cmd/*/main.c))

-include mk/chem.mk

.PHONY: all
all: $(TOOLS) $(LIBRARY) ## build the tools and the library

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(BRIEFLY) $(CC) $(GR_CPPFLAGS) $(GR_CFLAGS) -MMD -MP -c $< -o $@

$(LIBRARY): $(call objects,$(LIBRARY_SOURCES))
$(CLI_LIBRARY): $(call objects,$(wildcard lib/cli/*.c))
$(BUILD)/%.a:
	@rm -f $@
	@$(AR) rcs $@ $^

.SECONDEXPANSION:
$(BUILD)/bin/%: $$(call objects,$$(wildcard cmd/$$*/*.c)) $(CLI_LIBRARY) $(LIBRARY)
	@mkdir -p $(@D)
	$(BRIEFLY) $(CC) $(GR_LDFLAGS) $(filter %.o,$^) $(CLI_LIBRARY) $(LIBRARY) $(TOOL_LIBS) $(GR_LIBS) -o $@

-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d)
