# Programs that only the benchmarks use.

BENCH_PROGRAMS = $(patsubst %.c,$(BUILD)/%,$(wildcard bench/*.c))

$(BENCH_PROGRAMS): $(BUILD)/bench/%: $(BUILD)/obj/bench/%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(BRIEFLY) $(CC) $(GR_LDFLAGS) $^ $(GR_LIBS) -o $@

.PHONY: bench-programs
bench-programs: $(BENCH_PROGRAMS) ## build the programs that the benchmarks use
