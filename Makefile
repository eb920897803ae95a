# `make` builds the tools into build/bin. `make help` lists the other targets.

BUILD = build
SHARED ?= ../shared
CFLAGS ?= -O3 -g
CXXFLAGS ?= -O2 -g

PACKAGES = gcc libc6-dev pkg-config libcsv-dev libxxhash-dev libyaml-dev libzstd-dev zlib1g-dev \
  check dpkg-dev zstd
MOLECULE_PACKAGES = g++ librdkit-dev libboost-dev libgraphviz-dev

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.SECONDARY:
.DEFAULT_GOAL := all

ifneq ($(filter deps,$(MAKECMDGOALS)),)

# What is built depends on what is installed, so the other goals wait for a second make.
LATER_GOALS = $(filter-out deps,$(MAKECMDGOALS))
.PHONY: $(MAKECMDGOALS)
deps: ## install the Debian packages that are missing
	@packaging/install-packages $(PACKAGES) $(MOLECULE_PACKAGES)
	@$(if $(LATER_GOALS),$(MAKE) --no-print-directory \
	  $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc)) $(LATER_GOALS))
$(LATER_GOALS): deps
	@:

else

include mk/build.mk mk/test.mk mk/install.mk
-include mk/bench.mk mk/demo.mk mk/fuzz.mk

.PHONY: help clean
help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1|/p' Makefile mk/*.mk | sort | \
	  awk -F'|' '{ printf "make %-12s %s\n", $$1, $$2 }'

clean: ## remove all that was built
	rm -rf $(BUILD)

endif
