/* The walk, on a made-up tree that a plain recursion can list; and shards on the real trees. */
#include "core/hash.h"
#include "mine/subgraphs.h"
#include "search/deal.h"
#include "search/search.h"
#include "subvector/tree.h"
#include "support/oracle.h"
#include "support/suite.h"

enum {
    MAX_DEPTH = 40,
    MAX_CHILDREN = 5,
    ROOT_SUPPORT = 60,
};

/* A node is its key. Its children, their supports and its kind all follow from that. */
static size_t children_of(gr_child_t node, uint32_t min_support, gr_child_t *children)
{
    size_t count = 0;
    for (uint64_t i = 0; i < MAX_CHILDREN; i++) {
        uint64_t key = gr_hash_mix(node.key, i);
        uint32_t loss = 2 + (uint32_t)(key % (node.support / 2 + 20));
        if (node.support >= min_support + loss) {
            children[count++] = (gr_child_t){key, node.support - loss};
        }
    }
    return count;
}

static int kind_of(uint64_t key)
{
    uint64_t lot = (key >> 32) % 10;
    return lot == 0 ? GR_NODE_REJECTED : lot == 1 ? GR_NODE_PASSAGE : GR_NODE_PATTERN;
}

typedef struct {
    size_t depth;
    gr_child_t path[MAX_DEPTH];
    gr_child_t children[MAX_DEPTH][MAX_CHILDREN];
    gr_entry_t name;
} cursor_t;

static int open_cursor(const void *plan, void **cursor)
{
    cursor_t *self;
    GR_TRY(GR_ALLOC(self, 1));
    self->path[0] = *(const gr_child_t *)plan;
    *cursor = self;
    return GR_OK;
}

static int expand(void *cursor, uint32_t min_support, const gr_child_t **children, size_t *count)
{
    cursor_t *self = cursor;
    *children = self->children[self->depth];
    *count = children_of(self->path[self->depth], min_support, self->children[self->depth]);
    return GR_OK;
}

static int enter(void *cursor, size_t index, uint32_t min_support)
{
    cursor_t *self = cursor;
    gr_child_t child = self->children[self->depth][index];
    REQUIRE(child.support >= min_support);
    if (kind_of(child.key) != GR_NODE_REJECTED) {
        self->path[++self->depth] = child;
    }
    return kind_of(child.key);
}

static void leave(void *cursor)
{
    ((cursor_t *)cursor)->depth--;
}

static int describe(void *cursor, gr_pattern_t *pattern)
{
    cursor_t *self = cursor;
    self->name = (gr_entry_t){(uint32_t)self->path[self->depth].key >> 1, 1};
    pattern->vector = (gr_vector_t){1, &self->name};
    return GR_OK;
}

static const gr_tree_kind_t kind = {.parts = GR_HAS_VECTOR,
                                    .open = open_cursor,
                                    .close = free,
                                    .expand = expand,
                                    .enter = enter,
                                    .leave = leave,
                                    .describe = describe};

static void list_plainly(gr_child_t node, uint32_t min_support, gr_u32s_t *names)
{
    gr_child_t children[MAX_CHILDREN];
    for (size_t i = 0, count = children_of(node, min_support, children); i < count; i++) {
        if (kind_of(children[i].key) == GR_NODE_PATTERN) {
            REQUIRE_OK(GR_PUSH(names, (uint32_t)children[i].key >> 1));
        }
        if (kind_of(children[i].key) != GR_NODE_REJECTED) {
            list_plainly(children[i], min_support, names);
        }
    }
}

typedef struct {
    gr_u32s_t names;
    uint32_t final_support; /* the search creeps up to it, and only what reaches it is kept */
    uint32_t visits;
} listing_t;

static int emit(void *context, const gr_visit_t *visit)
{
    listing_t *listing = context;
    uint32_t visits = GR_FETCH_ADD(&listing->visits, 1);
    gr_visit_raise(visit, GR_MIN(visits / 50, listing->final_support));
    gr_pattern_t pattern;
    GR_TRY(gr_visit_describe(visit, &pattern));
    return visit->support >= listing->final_support ? gr_visit_emit(visit, &pattern) : GR_OK;
}

static int collect(void *context, const gr_pattern_t *pattern, gr_error_t *error)
{
    (void)error;
    return GR_PUSH(&((listing_t *)context)->names, pattern->vector.entries[0].feature);
}

static void search_into(listing_t *listing, gr_child_t root, gr_search_t search)
{
    gr_tree_t tree = {&kind, &root, 1, GR_SHAPE_UNCERTAIN};
    search.visit = emit;
    search.output = collect;
    search.output_parts = GR_HAS_VECTOR;
    search.context = listing;
    listing->visits = 0;
    gr_error_t error;
    REQUIRE_OK(gr_search_run(&search, &tree, NULL, &error));
}

static void expect_same(gr_u32s_t *expected, gr_u32s_t *actual)
{
    ck_assert_uint_eq(actual->count, expected->count);
    ck_assert(expected->count == 0 ||
              memcmp(actual->items, expected->items, expected->count * sizeof(uint32_t)) == 0);
    GR_RELEASE(expected);
    GR_RELEASE(actual);
}

START_TEST(threads_keep_the_order_of_one)
{
    gr_child_t root = {(uint64_t)_i, ROOT_SUPPORT + 5 * (uint32_t)_i};
    listing_t listing = {.final_support = _i % 3 == 0 ? 1 : 9};
    gr_u32s_t expected = {0};
    list_plainly(root, listing.final_support, &expected);
    /* With a budget of one byte, all that is held back goes through the temporary file. */
    search_into(&listing, root,
                (gr_search_t){.threads = 1 + (unsigned)_i % 5, .output_budget = (size_t)_i % 2});
    expect_same(&expected, &listing.names);
}
END_TEST

START_TEST(shards_share_out_the_patterns)
{
    const uint32_t counts[] = {1, 2, 7, 64};
    gr_child_t root = {(uint64_t)_i, 2 * ROOT_SUPPORT};
    listing_t listing = {.final_support = 6};
    gr_u32s_t expected = {0};
    list_plainly(root, listing.final_support, &expected);
    for (uint32_t index = 1; index <= counts[_i % 4]; index++) {
        search_into(&listing, root,
                    (gr_search_t){.threads = 1 + index % 3, .shard = {index, counts[_i % 4]}});
    }
    gr_sort_u32(expected.items, expected.count);
    gr_sort_u32(listing.names.items, listing.names.count);
    expect_same(&expected, &listing.names);
}
END_TEST

typedef struct {
    const oracle_t *oracle;
    uint32_t *reports; /* by pattern */
    uint32_t final_support, pace, visits;
} tally_t;

static int tally_pattern(void *context, const gr_visit_t *visit)
{
    tally_t *self = context;
    uint32_t visits = GR_FETCH_ADD(&self->visits, 1);
    gr_visit_raise(visit, GR_MIN(visits / self->pace, self->final_support));
    if (visit->support >= self->final_support && !visit->foreign) {
        gr_pattern_t pattern;
        GR_TRY(gr_visit_describe(visit, &pattern));
        uint32_t index = oracle_find(self->oracle, &pattern);
        REQUIRE(index != GR_NONE);
        GR_FETCH_ADD(&self->reports[index], 1);
    }
    return GR_OK;
}

/* Each shard starts at a support of its own, and raises it at a pace of its own. */
static void check_shards(const oracle_t *oracle, gr_tree_t *tree, uint32_t final_support,
                         gr_random_t *random)
{
    tally_t tally = {.oracle = oracle, .final_support = final_support};
    REQUIRE_OK(GR_ALLOC(tally.reports, oracle->patterns.count));
    uint32_t shards = 2 + gr_random_below(random, 12);
    for (uint32_t index = 1; index <= shards; index++) {
        tree->min_support = 1 + gr_random_below(random, final_support);
        tally.pace = 1 + gr_random_below(random, 30);
        tally.visits = 0;
        gr_search_t search = {.threads = index == 1 ? 2 : 1,
                              .shard = {index, shards},
                              .visit = tally_pattern,
                              .visit_foreign = true,
                              .context = &tally};
        gr_error_t error;
        REQUIRE_OK(gr_search_run(&search, tree, NULL, &error));
    }
    for (size_t i = 0; i < oracle->patterns.count; i++) {
        REQUIRE(tally.reports[i] == 1);
    }
    free(tally.reports);
}

START_TEST(shards_at_different_supports_agree_on_the_real_trees)
{
    bool vectors = _i == 0;
    for (uint64_t seed = 0; seed < 150; seed++) {
        gr_random_t random = gr_random_seeded(seed, (uint64_t)_i);
        gr_database_t database = {0};
        oracle_t oracle = {0};
        gr_tree_t tree = {0};
        gr_bounds_t bounds = {.min_support = 1, .closed = _i == 1};
        (vectors ? random_vector_database : random_graph_database)(&database, seed);
        REQUIRE_OK((vectors ? gr_subvector_tree : gr_subgraph_tree)(&tree, &database, &bounds));
        bounds.min_support = 2 + gr_random_below(&random, 3);
        (vectors ? oracle_subvectors : oracle_subgraphs)(&oracle, &database, &bounds);
        check_shards(&oracle, &tree, bounds.min_support, &random);
        gr_tree_free(&tree);
        oracle_free(&oracle);
        gr_database_free(&database);
    }
}
END_TEST

/* Adds each shard's nodes to `loads`, in a tree whose nodes all have the same support. */
static void load_shards(gr_deal_t *deal, gr_crew_t crew, uint32_t fan_out, uint64_t leaves,
                        uint64_t *loads)
{
    bool shared = crew.size > 1 && leaves > 1;
    for (uint32_t shard = 0; shard < deal->shards; shard++) {
        uint64_t nodes = shared ? 1 : (leaves * fan_out - 1) / (fan_out - 1);
        loads[shard] += gr_deal_includes(deal, &crew, shard) ? nodes : 0;
    }
    REQUIRE(gr_deal_includes(deal, &crew, crew.owner));
    if (!shared) {
        return;
    }
    gr_child_t children[16] = {0};
    for (uint32_t i = 0; i < fan_out; i++) {
        children[i] = (gr_child_t){i, 10};
    }
    size_t first = deal->crews.count;
    REQUIRE_OK(gr_deal_children(deal, crew, children, fan_out));
    for (uint32_t i = 0; i < fan_out; i++) {
        load_shards(deal, deal->crews.items[first + i], fan_out, leaves / fan_out, loads);
    }
    deal->crews.count = first;
}

START_TEST(a_tree_whose_support_never_falls_is_split_evenly)
{
    const uint32_t fan_outs[] = {2, 4, 16};
    const uint64_t leaves = 1 << 20, nodes = (leaves * fan_outs[_i] - 1) / (fan_outs[_i] - 1);
    uint64_t loads[16] = {0};
    gr_deal_t deal = {.shards = GR_LENGTH(loads), .shape = GR_SHAPE_BUSHY};
    load_shards(&deal, gr_deal_root(&deal), fan_outs[_i], leaves, loads);
    for (uint32_t shard = 0; shard < deal.shards; shard++) {
        ck_assert_uint_le(loads[shard], 2 * nodes / deal.shards);
    }
    gr_deal_free(&deal);
}
END_TEST

static int refuse(void *context, const gr_pattern_t *pattern, gr_error_t *error)
{
    (void)pattern;
    return ++((listing_t *)context)->names.count > 100 ? GR_FAIL(error, GR_ERR_IO, "full") : GR_OK;
}

START_TEST(a_failed_output_stops_every_thread)
{
    gr_child_t root = {1, 3 * ROOT_SUPPORT};
    gr_tree_t tree = {&kind, &root, 1, GR_SHAPE_UNCERTAIN};
    listing_t listing = {.final_support = 1};
    gr_search_t search = {.threads = 4,
                          .visit = emit,
                          .output = refuse,
                          .output_parts = GR_HAS_VECTOR,
                          .context = &listing};
    gr_error_t error;
    ck_assert_int_eq(gr_search_run(&search, &tree, NULL, &error), GR_ERR_IO);
    ck_assert_str_eq(error.message, "full");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, threads_keep_the_order_of_one, 0, 30);
    tcase_add_loop_test(tests, shards_share_out_the_patterns, 0, 8);
    tcase_add_loop_test(tests, shards_at_different_supports_agree_on_the_real_trees, 0, 3);
    tcase_add_loop_test(tests, a_tree_whose_support_never_falls_is_split_evenly, 0, 3);
    tcase_add_test(tests, a_failed_output_stops_every_thread);
}
