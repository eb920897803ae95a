# The comparison of corrections in Sugiyama's slides on "Significant Subgraph Mining with Multiple
# Testing Correction" (SDM 2015), and the error rate of every test. See docs/error-rates.md.
# Each row of a table is a file named DATA.METHOD.SETTING, so any other row can be made by name.

.PHONY: error-rates
corrections: $(addprefix $(OUT)/,factor.svg discoveries.svg time.svg error-rates.svg) error-rates
error-rates: $(addprefix $(OUT)/,error-rates.tsv model-rates.tsv)

OPTIONS.bonferroni = --method bonferroni
OPTIONS.tarone = --method tarone
OPTIONS.decremental = --search decremental
OPTIONS.closed = --closed
OPTIONS.westfall-young = --method westfall-young
OPTIONS.fdr = --method fdr

# $(call rows,KIND,DATA...,METHOD...,SETTING...) names every combination.
rows = $(foreach data,$2,$(foreach method,$3,$(patsubst %,$(OUT)/$(data).$(method).%.$1,$4)))
# In a row's rule, $(call part,N) is that part of its name.
part = $(word $1,$(subst ., ,$*))
FISHER = $(OPTIONS.$(call part,2)) --max-vertices $(call part,3)
JOIN_ROWS = awk 'NR == 1 || FNR > 1' $^ >$@

.SECONDEXPANSION:

$(OUT)/%.labelled.grs: $(DATA)/graphs/%.gspan $(DATA)/graphs/%.classes $(OUT)/.tools
	gr-import --classes $(word 2,$^) $< -o $@

# The real classes. The two baselines stop early, since they soon cost more than all the rest.

$(OUT)/%.cost: scripts/cost.sh $(OUT)/$$(call part,1).labelled.grs
	$^ $* $(FISHER) >$@

$(OUT)/corrections.tsv: \
  $(call rows,cost,MUTAG PTC_MR,bonferroni,3 5 7 9 11 13) \
  $(call rows,cost,MUTAG PTC_MR,tarone decremental closed westfall-young fdr,3 5 7 9 11 13 15) \
  $(call rows,cost,NCI1,decremental,3 5) \
  $(call rows,cost,NCI1,bonferroni tarone closed westfall-young fdr,3 5 7 9)
	$(JOIN_ROWS)

$(addprefix $(OUT)/,factor.svg discoveries.svg time.svg): $(OUT)/corrections.tsv plots/methods.gp \
  plots/by-limit.gp

# Shuffled classes, where every discovery is false.

SHARE = 2>&1 | awk -v name=$* -f scripts/share.awk >$@
RUNS = 1000

$(OUT)/%.shuffles: scripts/random.awk scripts/shuffle.awk $(DATA)/graphs/%.classes $(OUT)/.tools
	awk -v runs=$(RUNS) -f $< -f $(word 2,$^) $(word 3,$^) >$@

$(OUT)/%.shuffled: scripts/shuffled.sh $(OUT)/$$(call part,1).labelled.grs \
  $(OUT)/$$(call part,1).shuffles scripts/share.awk
	$(wordlist 1,3,$^) $(FISHER) $(SHARE)

$(OUT)/error-rates.tsv: \
  $(call rows,shuffled,MUTAG PTC_MR,bonferroni fdr,4) \
  $(call rows,shuffled,MUTAG PTC_MR,tarone closed westfall-young,4 10)
	$(JOIN_ROWS)

$(OUT)/error-rates.svg: $(OUT)/error-rates.tsv plots/methods.gp

# --test graphrank, on databases drawn from its models, and on trees, which are not.

$(OUT)/trees.%.drawn: RUNS = 100

$(OUT)/%.drawn: scripts/drawn.sh scripts/random.awk scripts/draw.awk scripts/share.awk $(OUT)/.tools
	$< $(RUNS) $(subst ., ,$*) $(SHARE)

$(OUT)/model-rates.tsv: \
  $(call rows,drawn,exact,exact,own background) \
  $(call rows,drawn,simplified,simplified,own background) \
  $(call rows,drawn,trees,exact simplified,own) \
  $(call rows,drawn,trees,fisher,coin)
	$(JOIN_ROWS)
