# `make` builds the tools into build/bin. `make help` lists the other targets.

BUILD ?= build
SHARED ?= ../shared
CFLAGS ?= -O3 -g
CXXFLAGS ?= -O2 -g

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.SECONDARY:
.DEFAULT_GOAL := all

include mk/build.mk mk/test.mk
-include mk/bench.mk mk/demo.mk mk/fuzz.mk

.PHONY: help clean
help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1|/p' Makefile mk/*.mk | sort | \
	  awk -F'|' '{ printf "make %-12s %s\n", $$1, $$2 }'

clean: ## remove all that was built
	rm -rf $(BUILD)
