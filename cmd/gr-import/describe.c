#include "describe.h"

#include "formats/span.h"

enum {
    MOST_CLASSES_LISTED = 6
};

void add_amount(gr_buffer_t *text, uint64_t amount, const char *one, const char *many)
{
    gr_buffer_add_number(text, amount);
    gr_buffer_printf(text, " %s", amount == 1 ? one : many);
}

uint32_t count_unclassified(const gr_database_t *database)
{
    uint32_t count = 0;
    for (size_t record = 0; record < database->classes.count; record++) {
        count += database->classes.items[record] == GR_NONE;
    }
    return count;
}

static void describe_classes(gr_buffer_t *text, const gr_database_t *database)
{
    uint32_t sizes[MOST_CLASSES_LISTED] = {0};
    for (size_t record = 0; record < database->classes.count; record++) {
        if (database->classes.items[record] < MOST_CLASSES_LISTED) {
            sizes[database->classes.items[record]]++;
        }
    }
    uint32_t count = gr_dictionary_count(&database->class_names);
    gr_buffer_add_text(text, "; ");
    add_amount(text, count, "class", "classes");
    for (uint32_t id = 0; id < count && count <= MOST_CLASSES_LISTED; id++) {
        gr_buffer_printf(text, "%s%.*s (%u)", id == 0 ? ": " : ", ",
                         GR_SHOW(gr_span_at(&database->class_names.texts, id)), sizes[id]);
    }
    if (count_unclassified(database) > 0) {
        gr_buffer_printf(text, "; %u without a class", count_unclassified(database));
    }
}

int describe_database(gr_buffer_t *text, const gr_database_t *database)
{
    bool molecules = database->chemistry != 0;
    if (gr_database_has_graphs(database)) {
        add_amount(text, database->record_count, molecules ? "molecule, " : "graph, ",
                   molecules ? "molecules, " : "graphs, ");
        add_amount(text, database->graphs.labels.count, molecules ? "atom, " : "vertex, ",
                   molecules ? "atoms, " : "vertices, ");
        add_amount(text, database->graphs.edges.count, molecules ? "bond" : "edge",
                   molecules ? "bonds" : "edges");
    } else {
        add_amount(text, database->record_count, "record, ", "records, ");
        add_amount(text, gr_basis_count(&database->basis), "feature", "features");
    }
    if (database->classes.count > 0) {
        describe_classes(text, database);
    }
    return gr_buffer_status(text);
}

void describe_molecules(gr_buffer_t *text, const gr_molecules_t *molecules)
{
    const struct {
        uint32_t amount;
        const char *one, *many;
    } counts[] = {
        {molecules->empty, "row without a structure left out", "rows without a structure left out"},
        {molecules->invalid, "invalid row skipped", "invalid rows skipped"},
        {molecules->found.duplicates, "duplicate", "duplicates"},
        {molecules->found.conflicts, "structure with conflicting classes",
         "structures with conflicting classes"},
    };
    for (size_t i = 0; i < GR_LENGTH(counts); i++) {
        if (counts[i].amount > 0) {
            gr_buffer_add_text(text, "; ");
            add_amount(text, counts[i].amount, counts[i].one, counts[i].many);
        }
    }
}
