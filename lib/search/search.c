/* A busy thread that sees an idle one gives away the later half of the children that it has left
 * at its shallowest node. So work is split at whatever depth it lies, and all that the giver keeps
 * comes before all that it gave, which is what the sequence of segments relies on. */
#include "search/search.h"

#include "core/compiler.h"
#include "search/deal.h"
#include "search/pool.h"

enum {
    REPORT_INTERVAL = 256, /* nodes between updates of the shared progress */
};

/* A node on a thread's path, expanded. */
typedef struct {
    const gr_child_t *children;
    size_t count;
    size_t next, end; /* the children that this thread has yet to walk */
    uint64_t key;
    uint64_t child_share;
    size_t first_crew; /* where its children's are in the deal */
    bool dealt;        /* otherwise all beneath it is this shard's, and they have none */
} frame_t;

typedef struct {
    const gr_search_t *search;
    const gr_tree_t *tree;
    uint32_t min_support;
    gr_pool_t pool;
    gr_sequence_t sequence;
    uint64_t found;
} shared_t;

struct gr_searcher {
    shared_t *shared;
    const gr_tree_kind_t *kind;
    unsigned worker;
    gr_error_t *error;
    void *cursor;
    GR_ARRAY(frame_t) frames;
    gr_deal_t deal;
    gr_segment_t *segment;
    gr_u32s_t records;
    bool records_listed;
    uint64_t found, share_done; /* since the last report */
};

static void report_progress(gr_searcher_t *self)
{
    gr_progress_t *progress = self->shared->search->progress;
    GR_FETCH_ADD(&self->shared->found, self->found);
    if (progress != NULL) {
        GR_FETCH_ADD(&progress->patterns, self->found);
        GR_FETCH_ADD(&progress->share_parts, self->share_done);
        GR_STORE(&progress->support, GR_LOAD(&self->shared->min_support));
    }
    self->found = self->share_done = 0;
}

/* NULL where the child is this shard's alone. It is valid until the next push. */
static const gr_crew_t *crew_of(const gr_searcher_t *self, const frame_t *parent, size_t index)
{
    return parent->dealt ? &self->deal.crews.items[parent->first_crew + index] : NULL;
}

GR_SPECIALISED int push(gr_searcher_t *self, frame_t frame, const gr_crew_t *crew)
{
    frame.first_crew = self->deal.crews.count;
    frame.dealt = crew != NULL && crew->size > 1;
    if (frame.dealt) {
        GR_TRY(gr_deal_children(&self->deal, *crew, frame.children, frame.count));
    }
    return GR_PUSH(&self->frames, frame);
}

static int push_expanded(gr_searcher_t *self, uint64_t key, const gr_crew_t *crew)
{
    frame_t frame = {.key = key};
    GR_TRY(self->kind->expand(self->cursor, GR_LOAD(&self->shared->min_support), &frame.children,
                              &frame.count));
    return push(self, frame, crew);
}

static void pop(gr_searcher_t *self)
{
    self->kind->leave(self->cursor);
    self->deal.crews.count = self->frames.items[--self->frames.count].first_crew;
}

static int visit_pattern(gr_searcher_t *self, uint32_t support, bool foreign)
{
    const gr_search_t *search = self->shared->search;
    self->found += !foreign;
    if (search->visit == NULL || (foreign && !search->visit_foreign)) {
        return GR_OK;
    }
    self->records_listed = false;
    gr_visit_t visit = {self, self->worker, support, foreign};
    return search->visit(search->context, &visit);
}

/* Takes the deepest node's next child. Returns 1 if that is now the deepest, with children. */
static int step_down(gr_searcher_t *self, frame_t *parent)
{
    size_t index = parent->next++;
    const gr_child_t *child = &parent->children[index];
    uint32_t min_support = GR_LOAD(&self->shared->min_support);
    const gr_crew_t *crew = crew_of(self, parent, index);
    uint32_t shard = self->shared->search->shard.index - 1;
    if (child->support < min_support ||
        (crew != NULL && !gr_deal_includes(&self->deal, crew, shard))) {
        return 0;
    }
    int node = self->kind->enter(self->cursor, index, min_support);
    if (node <= GR_NODE_REJECTED) {
        return node;
    }
    bool foreign = crew != NULL && crew->owner != shard;
    int verdict = node == GR_NODE_PATTERN ? visit_pattern(self, child->support, foreign) : GR_OK;
    GR_TRY(verdict);
    min_support = GR_LOAD(&self->shared->min_support);
    const gr_child_t *children = NULL;
    size_t count = 0;
    if (verdict != GR_PRUNE && child->support >= min_support) {
        GR_TRY(self->kind->expand(self->cursor, min_support, &children, &count));
    }
    if (count == 0) {
        self->kind->leave(self->cursor);
        return 0;
    }
    frame_t frame = {children, count, .end = count, .key = child->key,
                     .child_share = parent->child_share / count};
    GR_TRY(push(self, frame, crew));
    return 1;
}

static int fill_task(gr_searcher_t *self, size_t depth, gr_task_t *task)
{
    frame_t *frame = &self->frames.items[depth];
    for (size_t i = 1; i <= depth; i++) {
        GR_TRY(GR_PUSH(&task->path, self->frames.items[i].key));
    }
    size_t middle = frame->next + (frame->end - frame->next) / 2;
    GR_TRY(GR_APPEND(&task->children, frame->children + middle, frame->end - middle));
    frame->end = middle;
    task->child_share = frame->child_share;
    task->segment = gr_sequence_split(&self->shared->sequence, self->segment);
    return task->segment != NULL ? GR_OK : GR_ERR_MEMORY;
}

static int give_work(gr_searcher_t *self)
{
    for (size_t depth = 0; depth < self->frames.count; depth++) {
        const frame_t *frame = &self->frames.items[depth];
        size_t kept = depth + 1 == self->frames.count; /* or this thread would have nothing */
        if (frame->end - frame->next > kept) {
            gr_task_t *task;
            GR_TRY(GR_ALLOC(task, 1));
            int status = fill_task(self, depth, task);
            if (status < 0) {
                gr_task_free(task);
            } else {
                gr_pool_give(&self->shared->pool, task);
            }
            return status;
        }
    }
    return GR_OK;
}

/* Walks what the deepest node has left, and stays at that node. */
static int walk(gr_searcher_t *self)
{
    gr_pool_t *pool = &self->shared->pool;
    size_t floor = self->frames.count;
    for (unsigned steps = 1; !GR_LOAD(&pool->stopped); steps++) {
        if (GR_LOAD(&pool->demand) > 0) {
            GR_TRY(give_work(self));
        }
        if (steps % REPORT_INTERVAL == 0) {
            report_progress(self);
        }
        frame_t *frame = &self->frames.items[self->frames.count - 1];
        if (frame->next < frame->end) {
            uint64_t share = frame->child_share;
            int deeper = step_down(self, frame);
            GR_TRY(deeper);
            self->share_done += deeper ? 0 : share;
        } else if (self->frames.count > floor) {
            pop(self);
        } else {
            break;
        }
    }
    return GR_OK;
}

static size_t find_child(const frame_t *frame, uint64_t key)
{
    size_t index = 0;
    while (index < frame->count && frame->children[index].key != key) {
        index++;
    }
    return index;
}

/* Moves to the node at the end of a path, keeping what the present path shares with it. Returns
 * 0 if a rise in the support has removed that node. */
static int follow_path(gr_searcher_t *self, const gr_u64s_t *path)
{
    size_t depth = 0;
    while (depth < path->count && depth + 1 < self->frames.count &&
           self->frames.items[depth + 1].key == path->items[depth]) {
        depth++;
    }
    while (self->frames.count > depth + 1) {
        pop(self);
    }
    for (; depth < path->count; depth++) {
        const frame_t *parent = &self->frames.items[depth];
        size_t index = find_child(parent, path->items[depth]);
        uint32_t min_support = GR_LOAD(&self->shared->min_support);
        if (index == parent->count || parent->children[index].support < min_support) {
            return 0;
        }
        int node = self->kind->enter(self->cursor, index, min_support);
        if (node <= GR_NODE_REJECTED) {
            return node;
        }
        GR_TRY(push_expanded(self, path->items[depth], crew_of(self, parent, index)));
    }
    return 1;
}

static bool is_open(const frame_t *frame, const gr_child_t *child, uint32_t min_support)
{
    return child->support >= min_support && find_child(frame, child->key) < frame->count;
}

/* This thread may have listed the node's children at another support than the giver did, but both
 * lists hold all that are still nodes, in the same order. */
static void choose_children(gr_searcher_t *self, const gr_task_t *task)
{
    frame_t *frame = &self->frames.items[self->frames.count - 1];
    if (task->whole_tree) {
        frame->end = frame->count;
        frame->child_share = GR_PROGRESS_WHOLE / GR_MAX(frame->count, 1);
        return;
    }
    uint32_t min_support = GR_LOAD(&self->shared->min_support);
    const gr_child_t *first = task->children.items;
    const gr_child_t *end = first + task->children.count;
    while (first < end && !is_open(frame, first, min_support)) {
        first++;
    }
    while (first < end && !is_open(frame, end - 1, min_support)) {
        end--;
    }
    frame->next = first < end ? find_child(frame, first->key) : 0;
    frame->end = first < end ? find_child(frame, end[-1].key) + 1 : 0;
    frame->child_share = task->child_share;
    self->share_done += (task->children.count - (size_t)(end - first)) * task->child_share;
}

static int run_task(gr_searcher_t *self, const gr_task_t *task)
{
    shared_t *shared = self->shared;
    self->segment = task->segment;
    if (self->frames.count == 0) {
        GR_TRY(self->kind->open(shared->tree->plan, &self->cursor));
        gr_crew_t everyone = gr_deal_root(&self->deal);
        GR_TRY(push_expanded(self, 0, &everyone));
    }
    int reached = follow_path(self, &task->path);
    GR_TRY(reached);
    if (reached) {
        choose_children(self, task);
        GR_TRY(walk(self));
    } else {
        self->share_done += task->children.count * task->child_share;
    }
    report_progress(self);
    return gr_sequence_finish(&shared->sequence, task->segment, self->error);
}

static int run_thread(void *context, unsigned worker, size_t index, gr_error_t *error)
{
    (void)index;
    shared_t *shared = context;
    gr_searcher_t self = {
        .shared = shared, .kind = shared->tree->kind, .worker = worker, .error = error};
    self.deal = (gr_deal_t){.shards = shared->search->shard.count, .shape = shared->tree->shape};
    int status = GR_OK;
    for (gr_task_t *task = NULL; (task = gr_pool_exchange(&shared->pool, task)) != NULL;) {
        status = run_task(&self, task);
        if (status < 0) {
            gr_pool_stop(&shared->pool);
        }
    }
    if (self.cursor != NULL) {
        self.kind->close(self.cursor);
    }
    GR_RELEASE(&self.frames);
    gr_deal_free(&self.deal);
    GR_RELEASE(&self.records);
    return status;
}

int gr_search_run(const gr_search_t *self, const gr_tree_t *tree, uint64_t *found,
                  gr_error_t *error)
{
    int status;
    unsigned threads = GR_MAX(self->threads, 1);
    shared_t shared = {
        .search = self, .tree = tree, .min_support = tree->min_support, .pool = GR_POOL_EMPTY};
    gr_task_t *task;
    GR_CHECK(gr_sequence_init(&shared.sequence, self));
    GR_CHECK(GR_ALLOC(task, 1));
    *task = (gr_task_t){.whole_tree = true, .segment = shared.sequence.first};
    gr_pool_give(&shared.pool, task);
    if (self->progress != NULL) {
        GR_STORE(&self->progress->share_parts, 0);
        GR_STORE(&self->progress->support, tree->min_support);
    }
    status = gr_parallel_for(threads, threads, run_thread, &shared, error);
    if (self->progress != NULL) {
        GR_STORE(&self->progress->support, 0);
    }
out:
    if (found != NULL) {
        *found = shared.found;
    }
    gr_pool_free(&shared.pool);
    gr_sequence_free(&shared.sequence);
    return status;
}

int gr_visit_describe(const gr_visit_t *self, gr_pattern_t *pattern)
{
    *pattern = (gr_pattern_t){.support = self->support};
    return self->searcher->kind->describe(self->searcher->cursor, pattern);
}

int gr_visit_records(const gr_visit_t *self, const uint32_t **records)
{
    gr_searcher_t *searcher = self->searcher;
    if (!searcher->records_listed) {
        GR_TRY(GR_RESERVE(&searcher->records, self->support));
        searcher->kind->list_records(searcher->cursor, searcher->records.items);
        searcher->records_listed = true;
    }
    *records = searcher->records.items;
    return GR_OK;
}

int gr_visit_is_closed(const gr_visit_t *self)
{
    const gr_searcher_t *searcher = self->searcher;
    return searcher->kind->is_closed != NULL ? searcher->kind->is_closed(searcher->cursor) : 1;
}

void *gr_visit_cursor(const gr_visit_t *self)
{
    return self->searcher->cursor;
}

void gr_visit_raise(const gr_visit_t *self, uint32_t min_support)
{
    uint32_t *shared = &self->searcher->shared->min_support;
    uint32_t present = GR_LOAD(shared);
    while (present < min_support &&
           !__atomic_compare_exchange_n(shared, &present, min_support, true, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED)) {
    }
}

int gr_visit_emit(const gr_visit_t *self, const gr_pattern_t *pattern)
{
    gr_searcher_t *searcher = self->searcher;
    if (searcher->shared->search->output == NULL) {
        return GR_OK;
    }
    return gr_sequence_add(&searcher->shared->sequence, searcher->segment, pattern,
                           searcher->error);
}
