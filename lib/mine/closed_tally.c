#include "mine/closed_tally.h"

enum {
    SET_COUNT = 4,
};

static void insert(uint64_t *set, uint32_t member)
{
    set[member / 64] |= UINT64_C(1) << member % 64;
}

/* The least number from `from` up that the set lacks, or `end`. */
static uint32_t first_absent(const uint64_t *set, uint32_t from, uint32_t end)
{
    for (uint32_t word = from / 64; word * 64 < end; word++) {
        if (set[word] != UINT64_MAX) {
            return word * 64 + (uint32_t)__builtin_ctzll(~set[word]);
        }
    }
    return end;
}

static uint32_t set_newest(gr_closed_tally_t *self, size_t type, uint32_t bit)
{
    self->newest_masks[type] = UINT64_C(1) << (bit < 64 ? bit : GR_BIT_UNSEEN);
    return self->newest[type] = bit;
}

int gr_closed_tally_init(gr_closed_tally_t *self, gr_layers_t *layers)
{
    size_t types = layers->hosts->types.count;
    *self = (gr_closed_tally_t){.layers = layers};
    GR_TRY(GR_ALLOC(self->newest, types));
    GR_TRY(GR_ALLOC(self->newest_masks, types));
    for (size_t type = 0; type < types; type++) {
        set_newest(self, type, GR_BIT_UNSEEN);
    }
    return GR_RESERVE(&self->seen_types, types);
}

void gr_closed_tally_free(gr_closed_tally_t *self)
{
    free(self->newest);
    free(self->newest_masks);
    GR_RELEASE(&self->seen_types);
    GR_RELEASE(&self->closers);
    GR_RELEASE(&self->sets);
    GR_RELEASE(&self->slots);
    *self = (gr_closed_tally_t){0};
}

/* A child with an extension contains the parent with it, so one that is infrequent stays so. */
static bool is_inherited(const gr_layer_step_t *step, const gr_extension_t *extensions,
                         uint32_t bit)
{
    return extensions[bit].support >= step->min_support &&
           (bit != step->bit || step->new_vertex != GR_NONE);
}

static int make_room(gr_closed_tally_t *self, uint32_t words)
{
    const gr_layer_t *parent = self->step.parent;
    gr_layers_t *layers = self->layers;
    GR_TRY(GR_RESIZE(&layers->extensions, layers->extensions.count + (size_t)words * 64));
    GR_TRY(GR_RESIZE(&self->closers, parent->bit_count));
    GR_TRY(GR_RESIZE(&self->sets, (size_t)words * SET_COUNT));
    GR_TRY(GR_RESIZE(&self->slots, parent->stride / 32 + 1));
    memset(self->sets.items, 0, self->sets.count * sizeof(uint64_t));
    memset(self->slots.items, 0, self->slots.count * sizeof(uint64_t));
    self->inherited = self->sets.items;
    self->taken = self->inherited + words;
    self->viable = self->taken + words;
    self->shown = self->viable + words;
    self->closers.count = 0;
    return GR_OK;
}

/* Returns the number of slots that the inherited extensions need. */
static uint32_t inherit(gr_closed_tally_t *self)
{
    const gr_layer_step_t *step = &self->step;
    const gr_arc_type_t *types = self->layers->hosts->types.items;
    const gr_extension_t *old = gr_layers_extensions(self->layers, step->parent);
    gr_extension_t *extensions = gr_layers_extensions(self->layers, self->layer);
    uint32_t slots = 0;
    for (uint32_t bit = GR_BIT_FIRST; bit < self->layer->bit_count; bit++) {
        gr_extension_t extension = old[bit];
        extensions[bit] = extension;
        extensions[bit].support = 0;
        extensions[bit].digest = 0;
        if (!is_inherited(step, old, bit)) {
            continue;
        }
        insert(self->inherited, bit);
        if (extension.to != GR_NONE) {
            continue;
        }
        insert(self->slots.items, extension.slot);
        slots = GR_MAX(slots, extension.slot + 1);
        if (bit != step->bit &&
            types[extension.type].far_label == types[old[step->bit].type].far_label) {
            self->closers.items[self->closers.count++] =
                (gr_closer_t){bit, extension.slot, extension.type, GR_BIT_UNSEEN};
        }
    }
    return slots;
}

int gr_closed_tally_begin(gr_closed_tally_t *self, const gr_layer_step_t *step, uint32_t words,
                          gr_layer_t *layer)
{
    gr_layers_t *layers = self->layers;
    uint32_t bit_count = GR_MAX(step->parent->bit_count, GR_BIT_FIRST);
    while (bit_count > GR_BIT_FIRST &&
           !is_inherited(step, gr_layers_extensions(layers, step->parent), bit_count - 1)) {
        bit_count--;
    }
    *layer = (gr_layer_t){.first_row = layers->rows.count,
                          .words = GR_MAX(words, (bit_count + 63) / 64),
                          .first_extension = layers->extensions.count,
                          .first_bitset = layers->bitsets.count,
                          .bit_count = bit_count,
                          .support = step->support};
    self->step = *step;
    self->layer = layer;
    GR_TRY(make_room(self, layer->words));

    uint32_t slots = inherit(self);
    self->new_slot = first_absent(self->slots.items, 0, slots);
    slots = GR_MAX(slots, self->new_slot + 1);
    layer->stride = GR_ROW_HEAD + layer->words + (slots + 3) / 4 * 2;
    for (uint32_t word = 0; word < layer->words; word++) {
        self->taken[word] = self->viable[word] = self->inherited[word];
    }
    insert(self->inherited, GR_BIT_SELF);
    insert(self->taken, GR_BIT_SELF);
    insert(self->taken, GR_BIT_UNSEEN);
    self->next_bit = self->records = 0;
    self->next_review = step->support - step->min_support + 1;
    self->overflowed = false;
    return GR_OK;
}

static bool may_be_frequent(const gr_closed_tally_t *self, uint32_t support)
{
    return support + (self->step.support - self->records) >= self->step.min_support;
}

/* One that comes too late to be frequent needs no bit of its own. */
static uint32_t add_extension(gr_closed_tally_t *self, gr_extension_t extension)
{
    if (!may_be_frequent(self, 0)) {
        return GR_BIT_SELF;
    }
    gr_layer_t *layer = self->layer;
    uint32_t bit = self->next_bit = first_absent(self->taken, self->next_bit, layer->words * 64);
    if (bit == layer->words * 64) {
        self->overflowed = true;
        return GR_BIT_SELF;
    }
    insert(self->taken, bit);
    insert(self->viable, bit);
    layer->bit_count = GR_MAX(layer->bit_count, bit + 1);
    gr_layers_extensions(self->layers, layer)[bit] = extension;
    return bit;
}

uint32_t gr_closed_tally_add_forward(gr_closed_tally_t *self, uint32_t type)
{
    const gr_closed_hosts_t *hosts = self->layers->hosts;
    bool dead = hosts->ranks[hosts->types.items[type].far_label] < self->first_live_rank;
    gr_extension_t extension = {self->step.new_vertex, GR_NONE, type, self->new_slot, 0, dead, 0};
    self->seen_types.items[self->seen_types.count++] = type;
    return set_newest(self, type, add_extension(self, extension));
}

/* The child with the backward edge contains the parent with the forward one, so it is dead if that
 * was; and had that been infrequent, this would be too. */
uint32_t gr_closed_tally_add_backward(gr_closed_tally_t *self, gr_closer_t *closer)
{
    gr_extension_t extension = gr_layers_extensions(self->layers, self->layer)[closer->bit];
    extension.to = self->step.new_vertex;
    extension.support = 0;
    extension.digest = 0;
    return closer->backward_bit = add_extension(self, extension);
}

/* Gives up the extensions that lack too many records. The layer is barren if no live one is left,
 * and closed if none has every record. The first review comes when it is too late for any that has
 * not been seen, so both verdicts are final as soon as they hold. */
static void review(gr_closed_tally_t *self, uint32_t needed)
{
    const gr_extension_t *extensions = gr_layers_extensions(self->layers, self->layer);
    bool live = false, complete = false;
    for (uint32_t word = 0; word < self->layer->words; word++) {
        uint64_t lost = 0;
        for (uint64_t bits = self->viable[word]; bits != 0; bits &= bits - 1) {
            uint32_t bit = (uint32_t)__builtin_ctzll(bits);
            const gr_extension_t *extension = &extensions[word * 64 + bit];
            bool viable = extension->support >= needed;
            lost |= (uint64_t)!viable << bit;
            live |= viable & !extension->dead;
            complete |= extension->support == self->records;
        }
        self->viable[word] ^= lost;
    }
    self->layer->barren = !live;
    self->layer->closed = !complete;
}

/* A barren layer need only follow the extensions that have every record. */
static void settle(gr_closed_tally_t *self)
{
    uint32_t slack = self->step.support - self->step.min_support;
    review(self, self->records > slack ? self->records - slack : 0);
    if (self->layer->barren && !self->layer->closed) {
        review(self, self->records);
    }
}

bool gr_closed_tally_count_record(gr_closed_tally_t *self, uint32_t record)
{
    gr_extension_t *extensions = gr_layers_extensions(self->layers, self->layer);
    for (uint32_t word = 0; word < self->layer->words; word++, extensions += 64) {
        for (uint64_t bits = self->shown[word] & self->viable[word]; bits != 0; bits &= bits - 1) {
            gr_extension_t *extension = &extensions[__builtin_ctzll(bits)];
            extension->support++;
            extension->digest |= UINT64_C(1) << record % 64;
        }
        self->shown[word] = 0;
    }
    if (++self->records == self->next_review) {
        settle(self);
        self->next_review += 1 + (self->step.min_support + self->records - self->step.support) / 3;
    }
    return !(self->layer->barren && self->layer->closed) && !self->overflowed;
}

void gr_closed_tally_end(gr_closed_tally_t *self)
{
    settle(self);
    self->layer->end_row = self->layers->rows.count;
    self->layers->extensions.count = self->layer->first_extension + self->layer->bit_count;
    while (self->seen_types.count > 0) {
        set_newest(self, self->seen_types.items[--self->seen_types.count], GR_BIT_UNSEEN);
    }
}
