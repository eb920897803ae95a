#include "view/cell.h"

/* A lone sign, or a number such as the class -1, is harmless. */
static bool is_formula(const char *cell)
{
    cell += strspn(cell, " ");
    if (cell[0] == '+' || cell[0] == '-') {
        char *end;
        strtod(cell, &end);
        return cell[1] != '\0' && *end != '\0';
    }
    return cell[0] == '=' || cell[0] == '@';
}

static bool is_control(char byte)
{
    return (unsigned char)byte < ' ' || byte == '\x7f';
}

static void add_escaped(gr_buffer_t *text, char byte)
{
    if (byte == '\t' || byte == '\n' || byte == '\r') {
        gr_buffer_add_text(text, byte == '\t' ? "\\t" : byte == '\n' ? "\\n" : "\\r");
    } else if (is_control(byte)) {
        gr_buffer_printf(text, "\\x%02x", (unsigned)byte);
    } else {
        gr_buffer_add(text, "\"", byte == '"');
        gr_buffer_add_char(text, byte);
    }
}

void gr_cell_protect(gr_buffer_t *text, size_t start)
{
    const char *all = gr_buffer_text(text);
    if (text->failed) {
        return;
    }
    size_t end = text->count;
    unsigned char quoted = 0;
    unsigned char controls = 0;
    for (size_t i = start; i < end; i++) {
        quoted |= all[i] == '"';
        controls |= is_control(all[i]);
    }
    bool formula = is_formula(all + start);
    if (!quoted && !controls && !formula) {
        return;
    }
    /* The new form is built after the old, and then moved over it. */
    gr_buffer_add(text, "\"", quoted);
    gr_buffer_add(text, "'", formula);
    for (size_t i = start; i < end; i++) {
        add_escaped(text, text->items[i]);
    }
    gr_buffer_add(text, "\"", quoted);
    memmove(text->items + start, text->items + end, text->count - end);
    text->count -= end - start;
}
