#include "mine/frequent_rivals.h"

enum {
    MOST_RIVALS = 1 << 11, /* to keep: a clique of n vertices has more than n! */
    MOST_RIVALS_AN_EDGE = 1 << 7,
};

static void unload(gr_rivals_t *self, uint32_t length)
{
    gr_rival_slot_t *slots = self->slots.items;
    for (; self->loaded > length; self->loaded--) {
        uint32_t edge = self->loaded - 2;
        if (self->loaded == 1 || self->code->keys[edge] < GR_BACKWARD) {
            slots[self->list.items[slots[edge + 1].chain].image].held = false;
        }
    }
}

static bool is_loaded(const gr_rivals_t *self, uint32_t rival)
{
    uint32_t length = self->list.items[rival].length;
    return length < self->loaded && self->slots.items[length].chain == rival;
}

/* Marks what a rival holds, keeping the prefix that it shares with the last one. */
static void load(gr_rivals_t *self, uint32_t rival)
{
    const gr_rival_t *list = self->list.items;
    gr_rival_slot_t *slots = self->slots.items;
    uint32_t shared = rival;
    while (shared != GR_NONE && !is_loaded(self, shared)) {
        shared = list[shared].parent;
    }
    unload(self, shared != GR_NONE ? list[shared].length + 1 : 0);
    for (uint32_t r = rival; r != shared; r = list[r].parent) {
        slots[list[r].length].chain = r;
        slots[list[r].image].held = true;
    }
    self->loaded = list[rival].length + 1;
}

static inline bool holds(gr_rivals_t *self, uint32_t rival, uint32_t vertex)
{
    if (self->code->vertex_count <= 64) {
        return self->list.items[rival].used >> vertex & 1;
    }
    load(self, rival);
    return self->slots.items[vertex].held;
}

/* The vertex on the rightmost path that a rival maps to `vertex`, or GR_NONE. */
static uint32_t find_place(const gr_rivals_t *self, uint32_t rival, uint32_t vertex)
{
    const gr_rival_t *list = self->list.items;
    if (list[rival].identity) {
        return vertex;
    }
    while (rival != GR_NONE && list[rival].image != vertex) {
        rival = list[rival].above;
    }
    return rival != GR_NONE ? list[rival].last : GR_NONE;
}

static gr_rival_t root_at(uint32_t vertex)
{
    gr_rival_t root = {UINT64_C(1) << vertex % 64, GR_NONE, GR_NONE, 0, 0, vertex, vertex == 0};
    return root;
}

static int add_root(gr_rivals_t *self, uint32_t vertex)
{
    GR_TRY(GR_PUSH(&self->pending, (uint32_t)self->list.count));
    return GR_PUSH(&self->list, root_at(vertex));
}

/* Drops the rivals from the given one on. */
static void drop_rivals(gr_rivals_t *self, uint32_t first)
{
    uint32_t kept = self->loaded;
    while (kept > 0 && self->slots.items[kept - 1].chain >= first) {
        kept--;
    }
    unload(self, kept);
    self->list.count = first;
}

static uint32_t twin_of(const gr_rivals_t *self, uint32_t vertex)
{
    return self->afresh ? self->twins.items[vertex] : self->code->vertices[vertex].twin;
}

/* Only afresh: whether the pattern has a swap for this vertex that moves none of the rival's. */
static bool is_mirrored(gr_rivals_t *self, uint32_t rival, uint32_t vertex)
{
    gr_swap_t swap = self->symmetry.swaps.items[vertex];
    for (uint32_t i = 0; i < swap.count; i++) {
        if (holds(self, rival, self->symmetry.moved.items[swap.first + i])) {
            return false;
        }
    }
    return swap.count > 0;
}

static inline int lengthen(gr_rivals_t *self, uint32_t rival, uint64_t key, uint32_t target)
{
    GR_TRY(GR_PUSH(&self->pending, (uint32_t)self->list.count));
    GR_TRY(GR_RESERVE(&self->list, self->list.count + 1));
    const gr_rival_t *list = self->list.items;
    const gr_rival_t *prefix = &list[rival];
    bool forward = key < GR_BACKWARD;
    uint32_t above = forward ? rival : prefix->above;
    while (forward && list[above].last != gr_key_high(key)) {
        above = list[above].above;
    }
    uint32_t last = prefix->last + forward;
    uint32_t image = forward ? target : prefix->image;
    self->list.items[self->list.count++] = (gr_rival_t){
        .used = prefix->used | UINT64_C(1) << image % 64,
        .parent = rival,
        .above = above,
        .length = prefix->length + 1,
        .last = last,
        .image = image,
        .identity = prefix->identity && image == last,
    };
    return GR_OK;
}

/* Lets a rival go on by an edge with this key, which if forward leads to `target`. Twins are taken
 * in order, and the code's own twins get ascending images: exchanging two of either kind changes no
 * key. A vertex that could go deeper than a twin may is also tried as the first, and wins there. */
static inline __attribute__((always_inline)) int contest(gr_rivals_t *self, uint32_t rival,
                                                         uint64_t key, uint32_t target)
{
    const gr_rival_t *list = self->list.items;
    uint64_t own = self->code->keys[list[rival].length];
    if (key != own) {
        if (key > own) {
            bool at_end = list[rival].length + 1 == self->code->edge_count;
            self->verdict = GR_MAX(self->verdict, at_end ? GR_BEATEN_AT_END : GR_BEATEN);
        }
        return GR_OK;
    }
    if (key < GR_BACKWARD) {
        uint32_t twin = twin_of(self, target);
        bool descends = self->code->vertices[list[rival].last + 1].twin != GR_NONE &&
                        target < list[rival].image;
        if (descends || (twin != GR_NONE && !holds(self, rival, twin)) ||
            (self->afresh && is_mirrored(self, rival, target))) {
            return GR_OK;
        }
    }
    return lengthen(self, rival, key, target);
}

/* Offers a new rival every edge whose key could reach the code's next. Backward edges with keys
 * from the previous one up are already part of it. */
static int advance(gr_rivals_t *self, uint32_t rival)
{
    const gr_code_t *code = self->code;
    gr_rival_t tip = self->list.items[rival];
    uint64_t previous = tip.length > 0 ? code->keys[tip.length - 1] : 0;
    uint64_t taken = previous >= GR_BACKWARD ? previous : UINT64_MAX;
    uint64_t own = code->keys[tip.length];
    uint32_t top = own >= GR_BACKWARD ? tip.last : gr_code_key_vertex(own);
    uint32_t parent = tip.length > 0 ? self->list.items[tip.above].image : GR_NONE;
    for (gr_rival_t at = tip;; at = self->list.items[at.above]) {
        for (uint32_t a = code->vertices[at.image].last_arc; a != GR_NONE; a = code->arcs[a].next) {
            gr_code_arc_t arc = code->arcs[a];
            if (!holds(self, rival, arc.vertex)) {
                GR_TRY(contest(self, rival, gr_key_pack(at.last, arc.type), arc.vertex));
            } else if (at.last == tip.last && arc.vertex != parent) {
                uint32_t place = find_place(self, rival, arc.vertex);
                uint64_t key = GR_BACKWARD | gr_key_pack(place, arc.type);
                GR_TRY(key < taken ? contest(self, rival, key, GR_NONE) : GR_OK);
            }
        }
        if (at.last == top) {
            return GR_OK;
        }
    }
}

/* Offers a known rival the code's last edge, from an end that is on its rightmost path. */
static inline int offer(gr_rivals_t *self, uint32_t rival, uint32_t near, uint32_t far,
                        uint32_t type)
{
    uint64_t key = gr_key_pack(find_place(self, rival, near), type);
    if (holds(self, rival, far)) {
        key = GR_BACKWARD | GR_MIN(key, gr_key_pack(find_place(self, rival, far), type));
    }
    return contest(self, rival, key, far);
}

static int offer_to_waiting(gr_rivals_t *self, uint32_t near, uint32_t far, uint32_t type)
{
    const gr_code_t *code = self->code;
    bool forward = code->keys[code->edge_count - 1] < GR_BACKWARD;

    /* A twin follows only rivals that hold the vertex before it, and those are the latest. */
    bool follows = forward && code->vertices[far].twin != GR_NONE;
    uint32_t oldest = follows ? self->marks.items[self->marks.count - 1].rivals : 0;
    for (uint32_t w = self->slots.items[near].last_wait; w != GR_NONE && self->verdict != GR_BEATEN;
         w = self->waits.items[w].next) {
        uint32_t rival = self->waits.items[w].rival;
        uint64_t own = code->keys[self->list.items[rival].length];
        if (!forward) {
            GR_TRY(offer(self, rival, near, far, type));
        } else if (own < GR_BACKWARD && rival >= oldest) {
            GR_TRY(contest(self, rival, gr_key_pack(gr_key_high(own), type), far));
        }
    }
    return GR_OK;
}

/* Finds the rivals that use the code's last edge. Only those that wait at one of its ends, and the
 * automorphisms, can take it next: any other that holds an end has passed through that end, so a
 * prefix of it waits there or has sealed it. */
static int find_new_rivals(gr_rivals_t *self)
{
    const gr_code_t *code = self->code;
    gr_edge_t edge = code->typed_edges[code->edge_count - 1];
    GR_TRY(offer_to_waiting(self, edge.from, edge.to, edge.label));
    if (code->keys[code->edge_count - 1] >= GR_BACKWARD) {
        GR_TRY(offer_to_waiting(self, edge.to, edge.from, edge.label));
    } else if (code->ranks[edge.to] == code->ranks[0] && code->vertices[edge.to].twin == GR_NONE) {
        GR_TRY(add_root(self, edge.to));
    }
    for (size_t w = self->marks.items[self->marks.count - 1].wholes;
         w < self->wholes.count && self->verdict != GR_BEATEN; w++) {
        GR_TRY(offer(self, self->wholes.items[w], edge.from, edge.to, edge.label));
    }
    while (self->pending.count > 0 && self->verdict != GR_BEATEN) {
        uint32_t rival = self->pending.items[--self->pending.count];
        if (self->list.items[rival].length < code->edge_count) {
            GR_TRY(advance(self, rival));
        }
    }
    return GR_OK;
}

/* Files a rival under what the code's next edge asks of it. */
static int file_rival(gr_rivals_t *self, uint32_t rival)
{
    const gr_code_t *code = self->code;
    gr_rival_slot_t *slots = self->slots.items;
    const gr_rival_t *at = &self->list.items[rival];
    if (at->length == code->edge_count) {
        return GR_PUSH(&self->wholes, rival);
    }
    uint64_t own = code->keys[at->length];
    for (; own < GR_BACKWARD && at->last != gr_key_high(own); at = &self->list.items[at->above]) {
        if (!slots[at->image].sealed) {
            GR_TRY(GR_PUSH(&self->seals, at->image));
            slots[at->image].sealed = true;
        }
    }
    GR_TRY(GR_PUSH(&self->waits, (gr_wait_t){rival, at->image, slots[at->image].last_wait}));
    slots[at->image].last_wait = (uint32_t)self->waits.count - 1;
    return GR_OK;
}

/* Records the rivals of the present code, given those of the one before. */
static int settle(gr_rivals_t *self)
{
    gr_rival_mark_t mark = {(uint32_t)self->list.count, (uint32_t)self->waits.count,
                            (uint32_t)self->seals.count, (uint32_t)self->wholes.count};
    self->verdict = GR_CANONICAL;
    if (self->marks.count == 0) {
        GR_TRY(GR_PUSH(&self->list, root_at(0)));
    } else {
        GR_TRY(find_new_rivals(self));
        for (uint32_t w = self->marks.items[self->marks.count - 1].wholes; w < mark.wholes; w++) {
            GR_TRY(file_rival(self, self->wholes.items[w]));
        }
    }
    for (uint32_t rival = mark.rivals; rival < self->list.count; rival++) {
        GR_TRY(file_rival(self, rival));
    }
    return GR_PUSH(&self->marks, mark);
}

/* The rival is an automorphism, so from where it leaves the identity, all that it could meet is
 * the image of what the identity meets. Skips the rest of that branch. */
static void skip_mirrored(gr_rivals_t *self, uint32_t rival)
{
    uint32_t branch = rival;
    for (uint32_t r = rival; r != GR_NONE && !self->list.items[r].identity;
         r = self->list.items[r].parent) {
        branch = r;
    }
    while (self->pending.count > 0 && self->pending.items[self->pending.count - 1] > branch) {
        self->pending.count--;
    }
}

/* Searches all rivals depth first, keeping only those on the present branch. */
static int search_afresh(gr_rivals_t *self)
{
    const gr_code_t *code = self->code;
    gr_graph_t graph = gr_code_typed_graph(code);
    gr_host_t pattern;
    GR_TRY(gr_hosts_load(&self->pattern, &graph, &pattern));
    GR_TRY(gr_host_find_twins(&pattern, &self->twins));
    GR_TRY(gr_symmetry_find(&self->symmetry, &graph));
    for (uint32_t v = 0; v < code->vertex_count; v++) {
        if (code->ranks[v] == code->ranks[0] && self->twins.items[v] == GR_NONE &&
            self->symmetry.swaps.items[v].count == 0) {
            GR_TRY(add_root(self, v));
        }
    }
    while (self->pending.count > 0 && self->verdict != GR_BEATEN) {
        uint32_t rival = self->pending.items[--self->pending.count];
        drop_rivals(self, rival + 1);
        if (self->list.items[rival].length < code->edge_count) {
            GR_TRY(advance(self, rival));
        } else {
            skip_mirrored(self, rival);
        }
    }
    return GR_OK;
}

static int prepare(gr_rivals_t *self)
{
    gr_code_t *code = self->code;
    GR_TRY(gr_code_reserve(code));
    while (self->slots.count < code->capacity) {
        GR_TRY(GR_PUSH(&self->slots, (gr_rival_slot_t){.last_wait = GR_NONE}));
    }
    self->afresh = false;
    if (self->marks.count == code->edge_count &&
        self->list.count < MOST_RIVALS + (size_t)MOST_RIVALS_AN_EDGE * code->edge_count) {
        GR_TRY(settle(self));
    }
    self->afresh = self->marks.count <= code->edge_count;
    return GR_OK;
}

int gr_rivals_start(gr_rivals_t *self)
{
    return prepare(self);
}

int gr_rivals_judge(gr_rivals_t *self, uint64_t key)
{
    gr_code_t *code = self->code;
    if (self->marks.count <= code->edge_count) {
        GR_TRY(prepare(self));
    } else {
        self->afresh = false;
    }
    const gr_rival_slot_t *slots = self->slots.items;
    if (slots[gr_code_key_vertex(key)].sealed ||
        (key >= GR_BACKWARD && slots[code->vertex_count - 1].sealed)) {
        return GR_BEATEN;
    }
    uint32_t known = (uint32_t)self->list.count;
    self->verdict = GR_CANONICAL;
    gr_code_push(code, key);
    int status = self->afresh ? search_afresh(self) : find_new_rivals(self);
    self->pending.count = 0;
    drop_rivals(self, known);
    gr_code_pop(code);
    return status < 0 ? status : self->verdict;
}

void gr_rivals_forget(gr_rivals_t *self, uint32_t length)
{
    if (self->marks.count <= length) {
        return;
    }
    gr_rival_mark_t mark = self->marks.items[length];
    self->marks.count = length;
    drop_rivals(self, mark.rivals);
    while (self->waits.count > mark.waits) {
        gr_wait_t wait = self->waits.items[--self->waits.count];
        self->slots.items[wait.vertex].last_wait = wait.next;
    }
    while (self->seals.count > mark.seals) {
        self->slots.items[self->seals.items[--self->seals.count]].sealed = false;
    }
    self->wholes.count = mark.wholes;
}

void gr_rivals_free(gr_rivals_t *self)
{
    GR_RELEASE(&self->list);
    GR_RELEASE(&self->waits);
    GR_RELEASE(&self->seals);
    GR_RELEASE(&self->wholes);
    GR_RELEASE(&self->pending);
    GR_RELEASE(&self->marks);
    GR_RELEASE(&self->slots);
    GR_RELEASE(&self->twins);
    gr_symmetry_free(&self->symmetry);
    gr_hosts_free(&self->pattern);
}
