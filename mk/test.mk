# Tests and checks. ONLY=word runs the test files whose names hold that word.

UNIT_TESTS = $(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(wildcard tests/unit/*_test.c))
TEST_SUPPORT = $(BUILD)/libtestsupport.a
only = $(foreach file,$(1),$(if $(findstring $(or $(ONLY),.),$(notdir $(file)).),$(file)))
RUN_TESTS = BUILD=$(abspath $(BUILD)) SHARED=$(abspath $(SHARED)) SANITIZE=$(SANITIZE) tests/run

$(BUILD)/obj/tests/%.o: GR_CPPFLAGS += -iquote tests
$(BUILD)/obj/tests/%.o: WARNINGS = -Wall -Wextra $(if $(WERROR),-Werror)
$(TEST_SUPPORT): $(call objects,$(wildcard tests/support/*.c))

$(BUILD)/tests/%: $(BUILD)/obj/tests/unit/%.o $(TEST_SUPPORT) $(LIBRARY)
	@mkdir -p $(@D)
	$(BRIEFLY) $(CC) $(GR_LDFLAGS) $^ $(GR_LIBS) $$(pkg-config --libs check) -o $@

.PHONY: test unit-test long-test format lint
test: $(TOOLS) $(call only,$(UNIT_TESTS)) ## run the tests
	@$(RUN_TESTS) $(call only,$(UNIT_TESTS) $(wildcard tests/cli/*.sh))

unit-test: $(call only,$(UNIT_TESTS)) ## run the library's tests alone
	@$(RUN_TESTS) $^

long-test: $(TOOLS) ## check the reference results that take minutes
	@$(RUN_TESTS) $(call only,$(wildcard tests/long/*.sh))

C_FILES = $(shell find $(wildcard lib cmd tests bench examples) -name '*.[ch]' -o -name '*.cpp')
SHELL_FILES = .ci/run tests/run tests/fuzz/run packaging/install-packages packaging/completion.bash \
  $(shell find $(wildcard tests bench examples experiments) -name '*.sh')

format: ## lay out all C and C++ code
	clang-format -i $(C_FILES)

TIDY_CHECKS = $(addprefix tidy/,$(filter-out %.h,$(C_FILES)))
.PHONY: $(TIDY_CHECKS)
$(TIDY_CHECKS): tidy/%:
	@clang-tidy --quiet $* -- -std=$(if $(filter %.cpp,$*),c++17,gnu11) $(GR_CPPFLAGS) -iquote tests -I lib \
	  $(TIDY_FLAGS) 2>&1 | { ! grep -v 'warnings\? generated\.$$'; }

lint: $(TIDY_CHECKS) ## check layout, and run the static analysers
	clang-format --dry-run --Werror $(C_FILES)
	shellcheck --shell=bash $(SHELL_FILES)
	mypy --strict --cache-dir $(BUILD)/mypy $(wildcard bench/*.py experiments/*.py)
