#include "core/texts.h"

#include "core/hash.h"

int gr_texts_add(gr_texts_t *self, const void *text, size_t length)
{
    GR_TRY(GR_RESERVE(&self->bytes, self->bytes.count + length + 1));
    GR_TRY(GR_PUSH(&self->ends, self->bytes.count + length + 1));
    gr_copy(self->bytes.items + self->bytes.count, text, length);
    self->bytes.count += length;
    self->bytes.items[self->bytes.count++] = '\0';
    return GR_OK;
}

void gr_texts_free(gr_texts_t *self)
{
    GR_RELEASE(&self->bytes);
    GR_RELEASE(&self->ends);
}

/* The slot that holds the text, or the free one where it belongs. */
static uint32_t *find_slot(const gr_dictionary_t *self, const void *text, size_t length)
{
    size_t mask = self->slot_count - 1;
    for (size_t at = gr_hash_bytes(text, length, 0) & mask;; at = (at + 1) & mask) {
        uint32_t entry = self->slots[at];
        if (entry == 0 ||
            (gr_texts_length(&self->texts, entry - 1) == length &&
             (length == 0 || memcmp(gr_texts_get(&self->texts, entry - 1), text, length) == 0))) {
            return &self->slots[at];
        }
    }
}

static int grow_slots(gr_dictionary_t *self)
{
    size_t slot_count = self->slot_count > 0 ? self->slot_count * 2 : 64;
    uint32_t *slots;
    GR_TRY(GR_ALLOC(slots, slot_count));
    free(self->slots);
    self->slots = slots;
    self->slot_count = slot_count;
    for (uint32_t id = 0; id < gr_dictionary_count(self); id++) {
        *find_slot(self, gr_texts_get(&self->texts, id), gr_texts_length(&self->texts, id)) =
            id + 1;
    }
    return GR_OK;
}

int gr_dictionary_intern(gr_dictionary_t *self, const void *text, size_t length, uint32_t *id)
{
    uint32_t count = gr_dictionary_count(self);
    if ((size_t)count * 2 >= self->slot_count) {
        GR_TRY(count >= GR_NONE / 2 ? GR_ERR_MEMORY : grow_slots(self));
    }
    uint32_t *slot = find_slot(self, text, length);
    if (*slot == 0) {
        GR_TRY(gr_texts_add(&self->texts, text, length));
        *slot = count + 1;
    }
    *id = *slot - 1;
    return GR_OK;
}

uint32_t gr_dictionary_find(const gr_dictionary_t *self, const void *text, size_t length)
{
    return self->slot_count == 0 ? GR_NONE : *find_slot(self, text, length) - 1;
}

void gr_dictionary_free(gr_dictionary_t *self)
{
    gr_texts_free(&self->texts);
    free(self->slots);
    *self = (gr_dictionary_t){0};
}
