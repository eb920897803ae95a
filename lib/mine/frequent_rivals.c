#include "mine/frequent_rivals.h"

enum {
    MOST_RIVALS = 1 << 13 /* a clique of n vertices has more than n! */
};

static void unload(gr_rivals_t *self, uint32_t length)
{
    gr_rival_slot_t *slots = self->slots.items;
    for (; self->loaded > length; self->loaded--) {
        uint32_t edge = self->loaded - 2;
        if (self->loaded == 1 || self->code->keys[edge] < GR_BACKWARD) {
            slots[self->list.items[slots[edge + 1].chain].image].place = GR_NONE;
        }
    }
}

static bool is_loaded(const gr_rivals_t *self, uint32_t rival)
{
    uint32_t length = self->list.items[rival].length;
    return length < self->loaded && self->slots.items[length].chain == rival;
}

/* Sets `place` and `image` to a rival's, keeping the prefix that it shares with the last one. */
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
        slots[list[r].last].image = list[r].image;
        slots[list[r].image].place = list[r].last;
    }
    self->loaded = list[rival].length + 1;
}

static int add_rival(gr_rivals_t *self, gr_rival_t rival)
{
    GR_TRY(GR_PUSH(&self->pending, (uint32_t)self->list.count));
    return GR_PUSH(&self->list, rival);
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

/* Lets a rival go on by an edge with this key, which if forward leads to `target`. Twins are
 * taken in order, since exchanging two of them changes no key. */
static inline int contest(gr_rivals_t *self, uint32_t rival, uint64_t key, uint32_t target)
{
    gr_rival_t next = self->list.items[rival];
    uint64_t own = self->code->keys[next.length];
    if (key != own) {
        if (key > own) {
            bool at_end = next.length + 1 == self->code->edge_count;
            self->verdict = GR_MAX(self->verdict, at_end ? GR_BEATEN_AT_END : GR_BEATEN);
        }
        return GR_OK;
    }
    if (key < GR_BACKWARD) {
        uint32_t twin = twin_of(self, target);
        if (twin != GR_NONE) {
            load(self, rival);
            if (self->slots.items[twin].place == GR_NONE) {
                return GR_OK;
            }
        }
        next.last++;
        next.image = target;
    }
    next.parent = rival;
    next.length++;
    return add_rival(self, next);
}

/* Offers a new rival every edge whose key could reach the code's next. Backward edges with keys
 * from the previous one up are already part of it. */
static int advance(gr_rivals_t *self, uint32_t rival)
{
    const gr_code_t *code = self->code;
    const gr_rival_slot_t *slots = self->slots.items;
    gr_rival_t from = self->list.items[rival];
    uint64_t previous = from.length > 0 ? code->keys[from.length - 1] : 0;
    uint64_t used = previous >= GR_BACKWARD ? previous : UINT64_MAX;
    uint64_t own = code->keys[from.length];
    uint32_t top = own >= GR_BACKWARD ? from.last : gr_code_key_vertex(own);
    load(self, rival);
    for (uint32_t v = from.last;; v = code->vertices[v].parent) {
        for (uint32_t a = code->vertices[slots[v].image].last_arc; a != GR_NONE;
             a = code->arcs[a].next) {
            gr_code_arc_t arc = code->arcs[a];
            uint32_t place = slots[arc.vertex].place;
            if (place == GR_NONE) {
                GR_TRY(contest(self, rival, gr_key_pack(v, arc.type), arc.vertex));
            } else if (v == from.last && place != code->vertices[v].parent) {
                uint64_t key = GR_BACKWARD | gr_key_pack(place, arc.type);
                GR_TRY(key < used ? contest(self, rival, key, GR_NONE) : GR_OK);
            }
        }
        if (v == top) {
            return GR_OK;
        }
    }
}

/* Offers a known rival the code's last edge, from the end that the rival is sure to hold. */
static int offer(gr_rivals_t *self, uint32_t rival, uint32_t near, uint32_t far, uint32_t type)
{
    load(self, rival);
    uint32_t one = self->slots.items[near].place;
    uint32_t other = self->slots.items[far].place;
    uint64_t key = gr_key_pack(GR_MIN(one, other), type) | (other != GR_NONE ? GR_BACKWARD : 0);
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
        GR_TRY(add_rival(self, (gr_rival_t){GR_NONE, 0, 0, edge.to}));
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
    gr_rival_t filed = self->list.items[rival];
    if (filed.length == code->edge_count) {
        return GR_PUSH(&self->wholes, rival);
    }
    uint64_t own = code->keys[filed.length];
    uint32_t vertex = filed.image;
    if (own < GR_BACKWARD && gr_key_high(own) != filed.last) {
        load(self, rival);
        for (uint32_t v = filed.last; v != gr_key_high(own); v = code->vertices[v].parent) {
            if (!slots[slots[v].image].sealed) {
                GR_TRY(GR_PUSH(&self->seals, slots[v].image));
                slots[slots[v].image].sealed = true;
            }
        }
        vertex = slots[gr_key_high(own)].image;
    }
    GR_TRY(GR_PUSH(&self->waits, (gr_wait_t){rival, vertex, slots[vertex].last_wait}));
    slots[vertex].last_wait = (uint32_t)self->waits.count - 1;
    return GR_OK;
}

/* Records the rivals of the present code, given those of the one before. */
static int settle(gr_rivals_t *self)
{
    gr_rival_mark_t mark = {(uint32_t)self->list.count, (uint32_t)self->waits.count,
                            (uint32_t)self->seals.count, (uint32_t)self->wholes.count};
    self->verdict = GR_CANONICAL;
    if (self->marks.count == 0) {
        GR_TRY(GR_PUSH(&self->list, (gr_rival_t){GR_NONE, 0, 0, 0}));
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

/* The loaded rival is an automorphism, so from where it leaves the code's own match, all that it
 * could meet is the image of what that match meets. Skips the rest of that branch. */
static void skip_mirrored(gr_rivals_t *self)
{
    const gr_rival_slot_t *slots = self->slots.items;
    for (uint32_t length = 0; length < self->loaded; length++) {
        const gr_rival_t *prefix = &self->list.items[slots[length].chain];
        if (prefix->image != prefix->last) {
            while (self->pending.count > 0 &&
                   self->pending.items[self->pending.count - 1] > slots[length].chain) {
                self->pending.count--;
            }
            return;
        }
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
    for (uint32_t v = 0; v < code->vertex_count; v++) {
        if (code->ranks[v] == code->ranks[0] && self->twins.items[v] == GR_NONE) {
            GR_TRY(add_rival(self, (gr_rival_t){GR_NONE, 0, 0, v}));
        }
    }
    while (self->pending.count > 0 && self->verdict != GR_BEATEN) {
        uint32_t rival = self->pending.items[--self->pending.count];
        drop_rivals(self, rival + 1);
        if (self->list.items[rival].length < code->edge_count) {
            GR_TRY(advance(self, rival));
        } else {
            load(self, rival);
            skip_mirrored(self);
        }
    }
    return GR_OK;
}

static int prepare(gr_rivals_t *self)
{
    gr_code_t *code = self->code;
    GR_TRY(gr_code_reserve(code));
    while (self->slots.count < code->capacity) {
        GR_TRY(GR_PUSH(&self->slots, (gr_rival_slot_t){.last_wait = GR_NONE, .place = GR_NONE}));
    }
    self->afresh = false;
    if (self->marks.count == code->edge_count && self->list.count < MOST_RIVALS) {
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
    gr_hosts_free(&self->pattern);
}
