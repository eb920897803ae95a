# RDKit and Graphviz, which only gr-import and gr-report link. Each is used where its headers are
# found; RDKIT=0 or GRAPHVIZ=0 builds without it.

RDKIT_CPPFLAGS ?= -isystem /usr/include/rdkit
RDKIT_LIBS ?= $(addprefix -lRDKit,FileParsers Depictor SmilesParse GraphMol RDGeometryLib RDGeneral)
GRAPHVIZ_CPPFLAGS ?= -isystem /usr/include/graphviz
GRAPHVIZ_LIBS ?= -lgvc -lcgraph

# $(call finds,COMPILER,HEADERS) is 1 or 0.
finds = $(shell $(1) $(CPPFLAGS) $(addprefix -include ,$(2)) -E /dev/null >/dev/null 2>&1 && \
  echo 1 || echo 0)
ifndef RDKIT
RDKIT := $(call finds,$(CXX) -x c++ $(RDKIT_CPPFLAGS),RDGeneral/RDConfig.h boost/version.hpp)
endif
ifndef GRAPHVIZ
GRAPHVIZ := $(call finds,$(CC) -x c $(GRAPHVIZ_CPPFLAGS),gvcext.h)
endif
export RDKIT GRAPHVIZ

ifeq ($(RDKIT),1)
CHEM_BINDING = lib/chem/rdkit.cpp
CHEM_LIBS = $(RDKIT_LIBS) -lstdc++
else
CHEM_BINDING = lib/chem/no_rdkit.c
endif
ifeq ($(GRAPHVIZ),1)
LAYOUT_BINDING = lib/report/graphviz.c
LAYOUT_LIBS = $(GRAPHVIZ_LIBS)
else
LAYOUT_BINDING = lib/report/no_graphviz.c
endif
CHEM_SOURCES = $(filter-out %rdkit.c,$(wildcard lib/chem/*.c))
REPORT_SOURCES = $(filter-out %graphviz.c,$(wildcard lib/report/*.c))

$(BUILD)/obj/%.o: %.cpp
	@mkdir -p $(@D)
	$(BRIEFLY) $(CXX) $(GR_CPPFLAGS) $(RDKIT_CPPFLAGS) -std=c++17 -pthread $(WARNINGS) $(SANITIZER_FLAGS) \
	  $(CXXFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/obj/lib/report/graphviz.o: GR_CPPFLAGS += $(GRAPHVIZ_CPPFLAGS)
TIDY_FLAGS += $(GRAPHVIZ_CPPFLAGS) $(RDKIT_CPPFLAGS)

# The assembler embeds these, so the compiler does not list them.
$(BUILD)/obj/lib/report/assets.o: lib/report/report.css lib/report/report.js

# This file changes when the choice does, so that the two tools are linked again.
CHEM_CHOICE = $(BUILD)/chem.choice
.PHONY: chem-choice
$(CHEM_CHOICE): chem-choice
	@mkdir -p $(@D)
	@echo $(RDKIT) $(GRAPHVIZ) | cmp -s - $@ || echo $(RDKIT) $(GRAPHVIZ) >$@

$(BUILD)/bin/gr-import: $(call objects,$(CHEM_SOURCES) $(CHEM_BINDING)) $(CHEM_CHOICE)
$(BUILD)/bin/gr-import: TOOL_LIBS = $(CHEM_LIBS)
$(BUILD)/bin/gr-report: $(call objects,$(REPORT_SOURCES) $(CHEM_BINDING) $(LAYOUT_BINDING)) \
  $(CHEM_CHOICE)
$(BUILD)/bin/gr-report: TOOL_LIBS = $(CHEM_LIBS) $(LAYOUT_LIBS)
