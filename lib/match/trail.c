#include "match/trail.h"

#include "match/record_set.h"

enum {
    MOST_NEW_EDGES = 2,    /* beyond an earlier pattern's */
    MOST_ROWS = 1024,      /* in a group: beyond this, symmetry is better met by a plain search */
    MOST_BYTES = 48 << 20, /* of rows and groups */
};

/* One embedding. Rows are known by their offset in words, and 0 is none. */
typedef struct __attribute__((may_alias)) {
    uint64_t used;
    uint32_t next;
    uint8_t images[];
} row_t;

/* One level's embeddings in one record. */
typedef struct {
    uint64_t stamp; /* it is empty unless this is its level's */
    uint32_t first, last;
    uint32_t cursor; /* the latest row below that has been extended */
    uint16_t count;
    bool done;
} group_t;

struct gr_trail_level {
    uint32_t from, to, edge_label, to_label;
    uint32_t vertex_count;
    bool closes_ring;
    uint64_t stamp;
    group_t *groups; /* by record */
    gr_u64s_t rows;
    gr_u64s_t holders; /* the set of records; empty unless these edges were a whole pattern */
};

/* A pattern's edges that are not yet on the stack, each under its higher end. */
typedef struct {
    uint64_t lower[GR_TRAIL_VERTICES];
    uint32_t labels[GR_TRAIL_VERTICES][GR_TRAIL_VERTICES];
} pending_t;

void gr_trail_free(gr_trail_t *self)
{
    for (size_t i = 0; i < self->levels.count; i++) {
        free(self->levels.items[i].groups);
        GR_RELEASE(&self->levels.items[i].rows);
        GR_RELEASE(&self->levels.items[i].holders);
    }
    GR_RELEASE(&self->levels);
}

void gr_trail_restart(gr_trail_t *self, uint32_t record_count)
{
    if (record_count > self->record_capacity) {
        gr_trail_free(self);
        *self = (gr_trail_t){.record_capacity = record_count};
    }
    self->record_count = record_count;
    self->depth = 0;
}

static uint64_t bit(uint32_t vertex)
{
    return UINT64_C(1) << vertex;
}

static int push_level(gr_trail_t *self, const gr_graph_t *pattern, uint32_t from, uint32_t to,
                      uint32_t edge_label)
{
    if (self->depth == self->levels.count) {
        GR_TRY(GR_PUSH(&self->levels, (gr_trail_level_t){0}));
    }
    gr_trail_level_t *level = &self->levels.items[self->depth];
    uint32_t known = self->depth > 0 ? level[-1].vertex_count : 0;
    level->from = from;
    level->to = to;
    level->edge_label = edge_label;
    level->to_label = pattern->labels[to];
    level->closes_ring = to < known;
    level->vertex_count = GR_MAX(known, to + 1);
    level->stamp = ++self->clock;
    level->rows.count = 1;
    level->holders.count = 0;
    self->depth++;
    return GR_OK;
}

/* Keeps the levels that the pattern has too, under the same vertex numbers. */
static void keep_shared_levels(gr_trail_t *self, const gr_graph_t *pattern, pending_t *pending)
{
    uint32_t kept = 0;
    for (; kept < self->depth; kept++) {
        const gr_trail_level_t *level = &self->levels.items[kept];
        if (level->to >= pattern->vertex_count || pattern->labels[level->to] != level->to_label ||
            (kept > 0 && (!(pending->lower[level->to] & bit(level->from)) ||
                          pending->labels[level->to][level->from] != level->edge_label))) {
            break;
        }
        pending->lower[level->to] &= ~bit(level->from);
    }
    self->depth = kept;
}

/* Leaves the stack empty unless every vertex but 0 is joined to a lower one, as miners have it. */
static int push_pending(gr_trail_t *self, const gr_graph_t *pattern, const pending_t *pending)
{
    GR_TRY(self->depth == 0 ? push_level(self, pattern, 0, 0, 0) : GR_OK);
    for (uint32_t to = 1; to < pattern->vertex_count; to++) {
        for (uint64_t rest = pending->lower[to]; rest != 0; rest &= rest - 1) {
            uint32_t from = (uint32_t)__builtin_ctzll(rest);
            GR_TRY(push_level(self, pattern, from, to, pending->labels[to][from]));
        }
        if (self->levels.items[self->depth - 1].vertex_count <= to) {
            self->depth = 0;
            break;
        }
    }
    return GR_OK;
}

/* 0 if there is no room for them. */
static int provide_groups(gr_trail_t *self)
{
    for (uint32_t depth = 0; depth < self->depth; depth++) {
        gr_trail_level_t *level = &self->levels.items[depth];
        size_t size = self->record_capacity * sizeof *level->groups;
        if (level->groups == NULL) {
            if (self->bytes + size > MOST_BYTES) {
                return 0;
            }
            GR_TRY(GR_ALLOC(level->groups, self->record_capacity));
            self->bytes += size;
        }
    }
    return self->depth > 0;
}

int gr_trail_follow(gr_trail_t *self, const gr_graph_t *pattern, uint64_t *records)
{
    if (pattern->vertex_count > GR_TRAIL_VERTICES) {
        self->depth = 0;
        return 0;
    }
    pending_t pending;
    memset(pending.lower, 0, sizeof pending.lower);
    for (uint32_t e = 0; e < pattern->edge_count; e++) {
        gr_edge_t edge = pattern->edges[e];
        uint32_t low = GR_MIN(edge.from, edge.to);
        uint32_t high = GR_MAX(edge.from, edge.to);
        pending.lower[high] |= bit(low);
        pending.labels[high][low] = edge.label;
    }
    keep_shared_levels(self, pattern, &pending);
    uint32_t known = self->depth;
    while (known > 0 && self->levels.items[known - 1].holders.count == 0) {
        known--;
    }
    if (known > 0) {
        const gr_u64s_t *holders = &self->levels.items[known - 1].holders;
        gr_record_set_intersect(records, holders->items, holders->count);
    }
    GR_TRY(push_pending(self, pattern, &pending));

    /* Edges shared by chance, with no whole pattern among them, are seldom a good order to search
     * in, and seldom needed again. */
    return known > 0 && self->depth <= known + MOST_NEW_EDGES ? provide_groups(self) : 0;
}

int gr_trail_conclude(gr_trail_t *self, const uint64_t *records)
{
    if (self->depth == 0) {
        return GR_OK;
    }
    gr_u64s_t *holders = &self->levels.items[self->depth - 1].holders;
    holders->count = 0;
    return GR_APPEND(holders, records, gr_record_set_words(self->record_count));
}

static inline row_t *row_at(const gr_trail_level_t *level, uint32_t offset)
{
    return (row_t *)(level->rows.items + offset);
}

static inline size_t row_words(const gr_trail_level_t *level)
{
    return (offsetof(row_t, images) + level->vertex_count + 7) / 8;
}

static inline group_t *group_of(gr_trail_level_t *level, uint32_t record)
{
    group_t *group = &level->groups[record];
    if (group->stamp != level->stamp) {
        *group = (group_t){.stamp = level->stamp};
    }
    return group;
}

/* The host vertices that the level's edge can end on, given an embedding of the edges below. */
static inline uint64_t find_targets(const gr_trail_level_t *level, const row_t *row,
                                    const gr_host_t *host)
{
    const gr_host_vertex_t *from = &host->vertices[row->images[level->from]];
    uint64_t targets = 0;
    for (uint32_t a = from[0].first; a < from[1].first; a++) {
        uint32_t to = (uint32_t)host->arcs[a];
        targets |= (uint64_t)((gr_key_high(host->arcs[a]) == level->edge_label) &
                              (host->vertices[to].label == level->to_label))
                   << to;
    }
    return targets & (level->closes_ring ? bit(row->images[level->to]) : ~row->used);
}

/* Whether there is room for what one row can grow into. */
static inline int make_room(gr_trail_t *self, gr_trail_level_t *level, const group_t *group)
{
    size_t needed = level->rows.count + GR_TRAIL_VERTICES * row_words(level);
    if (needed >= level->rows.capacity) {
        if (self->bytes > MOST_BYTES) {
            return false;
        }
        size_t before = level->rows.capacity;
        GR_TRY(GR_RESERVE(&level->rows, needed));
        self->bytes += (level->rows.capacity - before) * sizeof *level->rows.items;
    }
    return group->count < MOST_ROWS;
}

/* The source may be a word shorter than the new rows; make_room leaves a spare one after it. */
static inline void add_rows(gr_trail_level_t *level, group_t *group, const uint64_t *source,
                            uint64_t targets)
{
    size_t words = row_words(level);
    for (; targets != 0; targets &= targets - 1) {
        uint32_t offset = (uint32_t)level->rows.count;
        level->rows.count += words;
        for (size_t w = 0; w < words; w++) {
            level->rows.items[offset + w] = source[w];
        }
        row_t *row = row_at(level, offset);
        row->next = 0;
        row->images[level->to] = (uint8_t)__builtin_ctzll(targets);
        row->used |= targets & -targets;
        *(group->last != 0 ? &row_at(level, group->last)->next : &group->first) = offset;
        group->last = offset;
        group->count++;
    }
}

static int add_roots(gr_trail_level_t *level, group_t *group, const gr_host_t *host)
{
    const uint64_t blank[(sizeof(row_t) + GR_TRAIL_VERTICES) / 8] = {0};
    uint64_t targets = 0;
    for (uint32_t v = 0; v < host->vertex_count; v++) {
        targets |= (uint64_t)(host->vertices[v].label == level->to_label) << v;
    }
    add_rows(level, group, blank, targets);
    group->done = true;
    return targets != 0 ? GR_TRAIL_PRESENT : GR_TRAIL_ABSENT;
}

/* Finds more rows for a group. It recurses once for each edge of a pattern of 64 vertices. */
static int grow(gr_trail_t *self, gr_trail_level_t *level, uint32_t record, const gr_host_t *host)
{
    group_t *group = &level->groups[record];
    if (group->done) {
        return GR_TRAIL_ABSENT;
    }
    int room = make_room(self, level, group);
    if (room <= 0) {
        return room < 0 ? room : GR_TRAIL_UNKNOWN;
    }
    if (level == self->levels.items) {
        return add_roots(level, group, host);
    }
    gr_trail_level_t *below = level - 1;
    const group_t *source = group_of(below, record);
    for (;;) {
        uint32_t next = group->cursor != 0 ? row_at(below, group->cursor)->next : source->first;
        for (; next != 0; next = row_at(below, next)->next) {
            uint64_t targets = find_targets(level, row_at(below, next), host);
            group->cursor = next;
            if (targets != 0) {
                add_rows(level, group, below->rows.items + next, targets);
                return GR_TRAIL_PRESENT;
            }
        }
        int found = grow(self, below, record, host);
        if (found != GR_TRAIL_PRESENT) {
            group->done = found == GR_TRAIL_ABSENT;
            return found;
        }
    }
}

int gr_trail_test(gr_trail_t *self, uint32_t record, const gr_host_t *host)
{
    if (host->vertex_count > GR_TRAIL_VERTICES) {
        return GR_TRAIL_UNKNOWN;
    }
    gr_trail_level_t *top = &self->levels.items[self->depth - 1];
    return group_of(top, record)->count > 0 ? GR_TRAIL_PRESENT : grow(self, top, record, host);
}
