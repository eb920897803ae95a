# Fuzzing with clang's libFuzzer, under ASan and UBSan. ONLY=word picks targets.

FUZZ_SECONDS ?= 60
FUZZ_CC ?= clang
FUZZ_BUILD = $(BUILD)/fuzz
FUZZ_TARGETS = $(patsubst tests/fuzz/%.c,$(FUZZ_BUILD)/%,$(call only,$(wildcard tests/fuzz/*_fuzz.c)))

.PHONY: fuzz fuzz-targets
fuzz: $(TOOLS) fuzz-targets ## fuzz each reader for FUZZ_SECONDS (60); needs clang
	@PATH=$(abspath $(BUILD))/bin:$$PATH tests/fuzz/run $(FUZZ_SECONDS) $(FUZZ_TARGETS)

fuzz-targets:
	@$(MAKE) --no-print-directory BUILD=$(FUZZ_BUILD) CC="$(FUZZ_CC)" CFLAGS="-O1 -g" \
	  SANITIZE=address,undefined,fuzzer-no-link $(FUZZ_TARGETS)

$(BUILD)/%_fuzz: $(call objects,tests/fuzz/%_fuzz.c tests/fuzz/harness.c) $(LIBRARY)
	$(BRIEFLY) $(CC) $(GR_LDFLAGS) -fsanitize=fuzzer $(filter %.o,$^) $(LIBRARY) $(GR_LIBS) -o $@

$(BUILD)/molecules_fuzz: $(call objects,$(CHEM_SOURCES))
