# Runs a search in shards and merges them:
#
#   make -f examples/cluster/Makefile --jobs 8 --keep-going \
#     SEARCH='gr-tarone --closed' INPUT=db.grs OUTPUT=hits.grs SHARDS=32
#
# A shard's file appears only when it is complete, so the same command again runs only the shards
# that failed. Another SEARCH, or a newer input or class file, runs them all.

SEARCH = gr-tarone
INPUT = db.grs
OUTPUT = result.grs
SHARDS = 16
THREADS = 1

FOLDER = $(OUTPUT).shards
PARTS = $(foreach index,$(shell seq $(SHARDS)),$(FOLDER)/$(index)-of-$(SHARDS).grs)

$(OUTPUT): $(PARTS)
	gr-merge -o $@ $^

$(FOLDER)/%-of-$(SHARDS).grs: $(INPUT) $(wildcard $(subst =, ,$(SEARCH))) $(FOLDER)/search
	$(SEARCH) --quiet --threads $(THREADS) --shard $*/$(SHARDS) -o $@ $<

# This file changes only when the search does.
export SEARCH INPUT
$(FOLDER)/search: always
	@mkdir -p $(@D)
	@printf '%s\n' "$$SEARCH $$INPUT" | cmp -s - $@ || printf '%s\n' "$$SEARCH $$INPUT" >$@

.PHONY: always
