# `make demo`: a real result in seconds. Without RDKit it is on synthetic graphs.

DEMO = $(BUILD)/demo
DEMO_RUN = PATH="$(abspath $(BUILD))/bin:$$PATH"

ifeq ($(RDKIT),1)
DEMO_TITLE = What sets 50 antibacterials apart from 70 other drugs? (model-labelled)
DEMO_SOURCE = gr-import --class-column antibacterial examples/molecules.csv
DEMO_NOTATION = smarts
else
DEMO_TITLE = Which subgraphs were planted in these random graphs?
DEMO_SOURCE = gr-synth --graphs 300 --planted-count 3 --planted-size 6
DEMO_NOTATION = pattern
endif
DEMO_TEST = gr-tarone --closed --max-vertices 0
DEMO_VIEW = gr-view --columns positives,negatives,adjusted,$(DEMO_NOTATION)

.PHONY: demo
demo: $(TOOLS) ## find the fragments of antibacterial drugs, and write a report
	@mkdir -p $(DEMO)
	@printf '\n%s\n\n' '$(DEMO_TITLE)'
	@echo '$$ $(DEMO_SOURCE) | $(DEMO_TEST) > hits.grs'
	@export $(DEMO_RUN); $(DEMO_SOURCE) | $(DEMO_TEST) -o $(DEMO)/hits.grs
	@printf '\n%s\n' '$$ gr-select --cover hits.grs | $(DEMO_VIEW)'
	@export $(DEMO_RUN); gr-select --quiet --cover $(DEMO)/hits.grs | $(DEMO_VIEW)
	@printf '\n%s\n' '$$ gr-report hits.grs > report.html'
	@$(DEMO_RUN) gr-report --title '$(DEMO_TITLE)' -o $(DEMO)/report.html $(DEMO)/hits.grs
	@echo 'Open $(DEMO)/report.html in a browser.'
