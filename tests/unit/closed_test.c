/* The pruned search for closed subgraphs, against brute force on small databases. */
#include "core/hash.h"
#include "mine/closed.h"
#include "search/search.h"
#include "support/oracle.h"
#include "support/suite.h"

/* The long tests ask for more. */
static uint64_t database_count(void)
{
    const char *count = getenv("CLOSED_DATABASES");
    return count != NULL ? strtoull(count, NULL, 10) : 500;
}

static void for_random_databases(void (*check)(const gr_database_t *, gr_random_t *))
{
    for (uint64_t seed = 0; seed < database_count(); seed++) {
        gr_random_t random = gr_random_seeded(seed, 2);
        gr_database_t database;
        random_graph_database(&database, seed);
        check(&database, &random);
        gr_database_free(&database);
    }
}

static void check_against_oracle(const gr_database_t *database, gr_random_t *random)
{
    bool left_out[64];
    for (uint32_t record = 0; record < database->record_count; record++) {
        left_out[record] = gr_random_below(random, 4) == 0;
    }
    gr_bounds_t bounds = {.min_support = 1 + gr_random_below(random, 3), .closed = true};
    bounds.left_out = gr_random_below(random, 4) == 0 ? left_out : NULL;
    oracle_t oracle;
    gr_tree_t tree = {0};
    oracle_subgraphs(&oracle, database, &bounds);
    REQUIRE_OK(gr_closed_tree(&tree, database, &bounds));
    oracle_check_tree(&oracle, &tree, gr_random_below(random, 3) == 0 ? 3 : 1);
    gr_tree_free(&tree);
    oracle_free(&oracle);
}

START_TEST(equals_brute_force)
{
    for_random_databases(check_against_oracle);
}
END_TEST

typedef struct {
    oracle_t oracle;
    uint32_t *visits; /* by pattern */
    uint64_t seed;
    uint32_t ceiling; /* of the support in the present run */
} raiser_t;

static int visit_and_raise(void *context, const gr_visit_t *visit)
{
    raiser_t *self = context;
    gr_pattern_t pattern;
    GR_TRY(gr_visit_describe(visit, &pattern));
    uint32_t index = oracle_find(&self->oracle, &pattern);
    REQUIRE(index != GR_NONE && self->oracle.patterns.items[index].support == visit->support);
    REQUIRE(GR_FETCH_ADD(&self->visits[index], 1) == 0);
    uint64_t luck = gr_hash_mix(self->seed, index);
    if (luck % 4 == 0) {
        gr_visit_raise(visit, 1 + luck / 4 % self->ceiling);
    }
    return GR_OK;
}

static void check_raised_shards(const gr_database_t *database, gr_random_t *random)
{
    raiser_t raiser = {.seed = gr_random_next(random)};
    oracle_subgraphs(&raiser.oracle, database, &(gr_bounds_t){.min_support = 1, .closed = true});
    REQUIRE_OK(GR_ALLOC(raiser.visits, raiser.oracle.patterns.count));
    uint32_t shards = 1 + gr_random_below(random, 3), highest = 1;
    for (uint32_t shard = 1; shard <= shards; shard++) {
        raiser.ceiling = 1 + gr_random_below(random, 5);
        highest = GR_MAX(highest, raiser.ceiling);
        gr_bounds_t bounds = {1 + gr_random_below(random, raiser.ceiling), .closed = true};
        gr_search_t search = {.threads = 1 + gr_random_below(random, 3),
                              .shard = {shard, shards},
                              .visit = visit_and_raise,
                              .context = &raiser};
        gr_tree_t tree = {0};
        gr_error_t error;
        REQUIRE_OK(gr_closed_tree(&tree, database, &bounds));
        REQUIRE_OK(gr_search_run(&search, &tree, NULL, &error));
        gr_tree_free(&tree);
    }
    for (size_t i = 0; i < raiser.oracle.patterns.count; i++) {
        REQUIRE(raiser.visits[i] == 1 || raiser.oracle.patterns.items[i].support < highest);
    }
    free(raiser.visits);
    oracle_free(&raiser.oracle);
}

START_TEST(shards_that_raise_their_own_supports_lose_nothing)
{
    for_random_databases(check_raised_shards);
}
END_TEST

/* Two cursors on the same path: one stays at support 1, and the other's keeps rising. */
typedef struct {
    const gr_tree_kind_t *kind;
    void *steady, *raised;
    gr_random_t *random;
} twins_t;

static void require_same_pattern(const twins_t *self)
{
    gr_pattern_t one, other;
    REQUIRE_OK(self->kind->describe(self->steady, &one));
    REQUIRE_OK(self->kind->describe(self->raised, &other));
    REQUIRE(one.graph.edge_count == other.graph.edge_count);
    REQUIRE(memcmp(one.graph.edges, other.graph.edges, one.graph.edge_count * sizeof(gr_edge_t)) ==
            0);

    /* Growth order: each edge starts at a known vertex, and may bring the next. */
    uint32_t known = 1;
    for (uint32_t i = 0; i < one.graph.edge_count; i++) {
        REQUIRE(one.graph.edges[i].from < known && one.graph.edges[i].to <= known);
        known += one.graph.edges[i].to == known;
    }
    REQUIRE(known == one.graph.vertex_count);
}

/* Children are entered last first, and some twice, as a thread that takes over work may. */
static void compare_subtrees(const twins_t *self, uint32_t support)
{
    const gr_child_t *all, *left;
    size_t all_count, left_count;
    REQUIRE_OK(self->kind->expand(self->steady, 1, &all, &all_count));
    REQUIRE_OK(self->kind->expand(self->raised, support, &left, &left_count));
    for (size_t at = all_count, index = left_count; index-- > 0;) {
        do {
            REQUIRE(at-- > 0);
        } while (all[at].key != left[index].key);
        REQUIRE(all[at].support == left[index].support);
        uint32_t higher = support + (gr_random_below(self->random, 6) == 0);
        if (left[index].support < higher) {
            continue;
        }
        if (gr_random_below(self->random, 4) == 0) {
            REQUIRE(self->kind->enter(self->raised, index, higher) > GR_NODE_REJECTED);
            self->kind->leave(self->raised);
        }
        int node = self->kind->enter(self->raised, index, higher);
        REQUIRE(node > GR_NODE_REJECTED && self->kind->enter(self->steady, at, 1) == node);
        if (node == GR_NODE_PATTERN) {
            require_same_pattern(self);
        }
        compare_subtrees(self, higher + (gr_random_below(self->random, 6) == 0));
        self->kind->leave(self->steady);
        self->kind->leave(self->raised);
    }
}

static void check_shape(const gr_database_t *database, gr_random_t *random)
{
    gr_tree_t steady = {0}, raised = {0};
    uint32_t support = 1 + gr_random_below(random, 3);
    REQUIRE_OK(gr_closed_tree(&steady, database, &(gr_bounds_t){1, .closed = true}));
    REQUIRE_OK(gr_closed_tree(&raised, database, &(gr_bounds_t){support, .closed = true}));
    twins_t twins = {.kind = steady.kind, .random = random};
    REQUIRE_OK(twins.kind->open(steady.plan, &twins.steady));
    REQUIRE_OK(twins.kind->open(raised.plan, &twins.raised));
    compare_subtrees(&twins, support);
    twins.kind->close(twins.steady);
    twins.kind->close(twins.raised);
    gr_tree_free(&steady);
    gr_tree_free(&raised);
}

START_TEST(a_higher_support_only_removes_nodes)
{
    for_random_databases(check_shape);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, equals_brute_force);
    tcase_add_test(tests, shards_that_raise_their_own_supports_lose_nothing);
    tcase_add_test(tests, a_higher_support_only_removes_nodes);
}
