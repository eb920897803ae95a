# Reruns the published experiments: `make`, or `make DATA=folder` for data that lies elsewhere.
# Tables and plots go to out/. docs/experiments.md explains them.
#
# This is also a pattern for a study of your own. Each stage is one rule, and a tool's -o file
# appears only when it is complete, so a run can be interrupted, resumed or spread with -j.
# Each study is a NAME.mk that lists its results as prerequisites of a target NAME.

DATA ?= ../../shared/data
OUT ?= out
BUILD = build

STUDIES = $(basename $(wildcard *.mk))
BUILT := $(shell cd .. && realpath -m $(BUILD))
TOOLS = $(addprefix bin/gr-,closedvect featurize import match mine priors pvalue select synth \
  tarone view) bench/pvalue_baseline

export PATH := $(BUILT)/bin:$(BUILT)/bench:$(PATH)
export LC_ALL := C
SHELL = bash
.SHELLFLAGS = -eu -o pipefail -c
MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.SECONDARY: # keeps the streams between stages, for a closer look with gr-view

.PHONY: all clean $(STUDIES)
all: $(STUDIES)

include $(STUDIES:=.mk)

# A stage that starts from raw data depends on this, so rebuilt tools mean new results.
$(OUT)/.tools: $(TOOLS:%=$(BUILT)/%)
	mkdir -p $(OUT)
	touch $@

$(TOOLS:%=$(BUILT)/%) &:
	$(MAKE) -C .. $(TOOLS:%=$(BUILD)/%)

$(DATA)/%:
	$(error $@ is missing: give the data folder as `make DATA=folder`; see docs/experiments.md)

# A study names each plot's tables as further prerequisites. Its script runs among them.
$(OUT)/%.svg: plots/%.gp plots/style.gp
	cd $(OUT) && GNUPLOT_LIB=$(CURDIR)/plots gnuplot style.gp $(<F) >$(@F)

clean:
	rm -rf $(OUT)
