/* Comparing a miner's tree with the oracle. */
#include "search/search.h"
#include "support/oracle.h"
#include "support/suite.h"

typedef struct {
    const oracle_t *oracle;
    uint32_t *visits; /* by pattern */
} checker_t;

static int check_pattern(void *context, const gr_visit_t *visit)
{
    checker_t *self = context;
    gr_pattern_t pattern = {0};
    GR_TRY(gr_visit_describe(visit, &pattern));
    uint32_t index = oracle_find(self->oracle, &pattern);
    REQUIRE(index != GR_NONE);
    REQUIRE(GR_FETCH_ADD(&self->visits[index], 1) == 0);
    oracle_pattern_t expected = self->oracle->patterns.items[index];
    REQUIRE(visit->support == expected.support && pattern.support == expected.support);

    const uint32_t *records;
    GR_TRY(gr_visit_records(visit, &records));
    uint64_t record_set = 0;
    for (uint32_t i = 0; i < visit->support; i++) {
        REQUIRE(records[i] < 64);
        record_set |= UINT64_C(1) << records[i];
    }
    REQUIRE(record_set == expected.records);
    REQUIRE(gr_visit_is_closed(visit) == expected.closed);
    return GR_OK;
}

void oracle_check_tree(const oracle_t *self, const gr_tree_t *tree, unsigned threads)
{
    checker_t checker = {.oracle = self};
    REQUIRE_OK(GR_ALLOC(checker.visits, self->patterns.count));
    gr_search_t search = {.threads = threads, .visit = check_pattern, .context = &checker};
    uint64_t found = 0;
    gr_error_t error;
    REQUIRE_OK(gr_search_run(&search, tree, &found, &error));
    REQUIRE(found == self->patterns.count);
    for (size_t i = 0; i < self->patterns.count; i++) {
        REQUIRE(checker.visits[i] == 1);
    }
    free(checker.visits);
}
