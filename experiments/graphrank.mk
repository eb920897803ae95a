# Section 7 of He and Singh, "GraphRank" (ICDM 2006).

graphrank: $(addprefix $(OUT)/,cross-validation.svg models.svg table3.tsv weights.tsv recall.svg \
  recall.tsv bounds.svg closedvect.svg)

# 7.1.1: the closed subgraphs of the confirmed actives (CA), against the whole AIDS screen.

$(OUT)/screen.grs: $(DATA)/graphs/hiv_kekule.gspan.gz $(DATA)/graphs/hiv.classes $(OUT)/.tools
	gr-import --classes $(word 2,$^) $< -o $@

$(OUT)/class-%.grs: $(OUT)/screen.grs
	gr-select --class $* $< -o $@

$(OUT)/closed.grs: $(OUT)/class-CA.grs
	gr-mine --closed --min-support 5% $< -o $@

BASIS.1-edge = --basis edges
BASIS.3-edge = --basis subgraphs:3 --features 30

$(OUT)/%.basis.yaml $(OUT)/%.priors.yaml $(OUT)/%.vectors.grs: $(OUT)/closed.grs $(OUT)/screen.grs
	gr-featurize $(BASIS.$*) --save $(OUT)/$*.basis.yaml $< | \
	  gr-priors --background $(OUT)/screen.grs --save $(OUT)/$*.priors.yaml -o $(OUT)/$*.vectors.grs

# $(RANK) turns a scored stream into a table, best first.
RANK = gr-select | gr-view --columns log10_p,support,edges,pattern -o $@

$(OUT)/%.exact.tsv: $(OUT)/%.vectors.grs
	gr-pvalue --model exact $< | $(RANK)

$(OUT)/%.simplified.tsv: $(OUT)/%.vectors.grs
	gr-pvalue --model simplified $< | $(RANK)

RANKINGS = $(foreach basis,3-edge 1-edge,$(OUT)/$(basis).exact.tsv $(OUT)/$(basis).simplified.tsv)

$(OUT)/models.svg: $(RANKINGS)

# Figure 7: the same subgraphs, basis and priors, counted in the moderately active (CM).
$(OUT)/moderate.tsv: $(OUT)/class-CM.grs $(OUT)/closed.grs $(OUT)/3-edge.basis.yaml \
  $(OUT)/3-edge.priors.yaml
	gr-match --patterns $(OUT)/closed.grs $< | gr-featurize --basis $(OUT)/3-edge.basis.yaml | \
	  gr-priors --load $(OUT)/3-edge.priors.yaml | gr-pvalue | $(RANK)

$(OUT)/cross-validation.svg: $(OUT)/3-edge.exact.tsv $(OUT)/moderate.tsv

# Table 3: where three subgraphs stand in each ranking, and in one by size.
$(OUT)/by-size.tsv: $(OUT)/3-edge.exact.tsv
	{ head -n 1 $<; tail -n +2 $< | sort -s -k3,3nr -k2,2nr; } >$@

$(OUT)/landmarks.tsv: landmarks.gspan $(OUT)/by-size.tsv
	{ gr-view --columns name,pattern $<; awk 'NR == 2 { print "largest\t" $$4 }' $(word 2,$^); } >$@

$(OUT)/table3.tsv: scripts/ranks.awk $(OUT)/landmarks.tsv $(RANKINGS) $(OUT)/by-size.tsv
	awk -f $^ >$@

# 7.1.2: the recall of planted subgraphs. A trial is named PROBABILITY-SEED.

SEEDS = 1 2 3 4 5 6 7 8 9 10
TRIALS = $(SEEDS:%=0.6-%) $(SEEDS:%=0.9-%)

$(OUT)/synth-%.grs $(OUT)/synth-%.planted.gspan $(OUT)/synth-%.blocks.gspan: $(OUT)/.tools
	gr-synth --plant-probability $(firstword $(subst -, ,$*)) --seed $(lastword $(subst -, ,$*)) \
	  --planted $(OUT)/synth-$*.planted.gspan --blocks $(OUT)/synth-$*.blocks.gspan | \
	  gr-mine --closed --min-support 5% -o $(OUT)/synth-$*.grs

$(OUT)/trial-%.tsv: $(OUT)/synth-%.grs $(OUT)/synth-%.blocks.gspan
	gr-featurize --basis $(word 2,$^) $< | gr-priors | gr-pvalue | $(RANK)

$(OUT)/planted-%.tsv: $(OUT)/synth-%.planted.gspan
	gr-view --columns pattern $< -o $@

$(OUT)/recall.tsv: scripts/recall.awk \
  $(foreach trial,$(TRIALS),$(OUT)/planted-$(trial).tsv $(OUT)/trial-$(trial).tsv)
	awk -f $^ >$@

$(OUT)/recall.svg: $(OUT)/trial-0.6-1.tsv $(OUT)/trial-0.9-1.tsv

# The paper does not give the weights of its Eq. 1. These are tried on both tasks above.

WEIGHTS = 1,1,0,0 1,1,0,0.5 1,1,0,1 1,1,0.5,0.5 1,1,1,0 1,1,1,1
$(foreach weights,$(WEIGHTS),$(eval BASIS.w$(weights) = $(BASIS.3-edge) --weights $(weights)))

$(OUT)/in-screen.tsv: $(OUT)/screen.grs $(OUT)/closed.grs
	gr-match --patterns $(word 2,$^) $< | gr-view --columns pattern,support -o $@

$(OUT)/w%.planted-ranks: $(SEEDS:%=$(OUT)/synth-0.6-%.grs) $(SEEDS:%=$(OUT)/planted-0.6-%.tsv)
	for seed in $(SEEDS); do \
	  gr-featurize $(BASIS.w$*) $(OUT)/synth-0.6-$$seed.grs | gr-priors | gr-pvalue | gr-select | \
	    gr-view --columns pattern | tail -n +2 | grep -nFxf $(OUT)/planted-0.6-$$seed.tsv; \
	done | cut -d: -f1 >$@

$(OUT)/weights.tsv: scripts/weights.awk $(OUT)/landmarks.tsv $(OUT)/in-screen.tsv \
  $(foreach w,$(WEIGHTS),$(addprefix $(OUT)/w$(w).,exact.tsv simplified.tsv planted-ranks))
	awk -f $^ >$@

# 7.2: what a p-value and its bounds cost, and how close the bounds are.

$(OUT)/bounds-%.tsv: $(OUT)/.tools
	pvalue_baseline $* >$@

$(OUT)/bounds.svg: $(OUT)/bounds-cost.tsv $(OUT)/bounds-tightness.tsv

# 7.3: ClosedVect on the actives' vectors, and on the visits to msnbc.com.

$(OUT)/compounds.grs: $(OUT)/class-CA.grs $(OUT)/3-edge.basis.yaml $(OUT)/3-edge.priors.yaml
	gr-featurize --basis $(word 2,$^) $< | gr-priors --load $(word 3,$^) -o $@

$(OUT)/msnbc.grs: $(DATA)/vectors/msnbc990928.seq.gz $(OUT)/.tools
	gr-import --format baskets $< | gr-priors -o $@

$(OUT)/closedvect-compounds.tsv: scripts/closedvect.sh $(OUT)/compounds.grs
	$^ exact 5 10 15 20 25 >$@

$(OUT)/closedvect-msnbc.tsv: scripts/closedvect.sh $(OUT)/msnbc.grs
	$^ simplified 1 3 5 7 9 >$@

$(OUT)/closedvect.svg: $(OUT)/closedvect-compounds.tsv $(OUT)/closedvect-msnbc.tsv
