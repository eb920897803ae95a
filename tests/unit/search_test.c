/* The walk, on a made-up tree that a plain recursion can list. */
#include "core/hash.h"
#include "search/search.h"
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
    gr_tree_t tree = {&kind, &root, 1};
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

static int refuse(void *context, const gr_pattern_t *pattern, gr_error_t *error)
{
    (void)pattern;
    return ++((listing_t *)context)->names.count > 100 ? GR_FAIL(error, GR_ERR_IO, "full") : GR_OK;
}

START_TEST(a_failed_output_stops_every_thread)
{
    gr_child_t root = {1, 3 * ROOT_SUPPORT};
    gr_tree_t tree = {&kind, &root, 1};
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
    tcase_add_test(tests, a_failed_output_stops_every_thread);
}
