#include "features/priors_file.h"

#include <math.h>

#include "core/limits.h"
#include "features/priors.h"
#include "formats/yaml_file.h"
#include "graph/canonical.h"

#define MOST_WEIGHT ((double)GR_MAX_RECORDS * GR_MAX_COUNT)
#define SAME_BASIS "gr-featurize --save FILE and --basis FILE keep a basis for other data"

/* Users name their own features, so for those a name alone does not show what was counted. This
 * gives each such feature's canonical form, and nothing for other bases. */
static int describe_graphs(const gr_database_t *database, gr_texts_t *forms)
{
    if (database->basis.kind != GR_BASIS_SUPPLIED) {
        return GR_OK;
    }
    int status;
    gr_canon_t *canon = NULL;
    gr_buffer_t text = {0};
    GR_CHECK(gr_canon_new(&canon, &database->labels));
    for (uint32_t i = 0; i < gr_basis_count(&database->basis); i++) {
        gr_graph_t graph = gr_graphs_get(&database->basis.graphs, i);
        gr_canonical_t canonical;
        text.count = 0;
        GR_CHECK(gr_canon_run(canon, &graph, &canonical));
        GR_CHECK(gr_canon_add_text(canon, &canonical.graph, &text));
        GR_CHECK(gr_texts_add(forms, text.items, text.count));
    }
out:
    gr_canon_free(canon);
    gr_buffer_free(&text);
    return status;
}

static void put_chemistry(gr_yaml_writer_t *writer, unsigned chemistry)
{
    gr_yaml_begin_list(writer, "chemistry", true);
    for (unsigned bit = 0; gr_chemistry_name(bit) != NULL; bit++) {
        if ((chemistry >> bit) & 1) {
            gr_yaml_put_text(writer, NULL, gr_chemistry_name(bit));
        }
    }
    gr_yaml_end(writer);
}

static void put_histogram(gr_yaml_writer_t *writer, gr_vector_t histogram)
{
    gr_yaml_begin_list(writer, "histogram", true);
    for (uint32_t i = 0; i < histogram.length; i++) {
        gr_yaml_begin_list(writer, NULL, true);
        gr_yaml_put(writer, NULL, "%u", histogram.entries[i].feature);
        gr_yaml_put(writer, NULL, "%u", histogram.entries[i].count);
        gr_yaml_end(writer);
    }
    gr_yaml_end(writer);
}

/* With enough digits to read back the same number, and no more where 15 suffice. */
static void put_weight(gr_yaml_writer_t *writer, double weight)
{
    char text[32];
    snprintf(text, sizeof text, "%.15g", weight);
    gr_yaml_put(writer, "weight", "%.*g", strtod(text, NULL) == weight ? 15 : 17, weight);
}

static void put_features(gr_yaml_writer_t *writer, const gr_priors_t *priors,
                         const gr_basis_t *basis, const gr_texts_t *forms)
{
    gr_yaml_begin_list(writer, "features", false);
    for (uint32_t i = 0; i < gr_basis_count(basis); i++) {
        const char *name = gr_dictionary_text(&basis->names, i);
        gr_yaml_begin_map(writer, NULL, false);
        gr_yaml_put_text(writer, "name", name);
        if (i < gr_texts_count(forms) && strcmp(gr_texts_get(forms, i), name) != 0) {
            gr_yaml_put_text(writer, "pattern", gr_texts_get(forms, i));
        }
        put_weight(writer, priors->weights.items[i]);
        put_histogram(writer, gr_vectors_get(&priors->histograms, i));
        gr_yaml_end(writer);
    }
    gr_yaml_end(writer);
}

int gr_priors_save(const gr_priors_t *self, const gr_database_t *database, gr_buffer_t *text,
                   gr_error_t *error)
{
    int status;
    gr_texts_t forms = {0};
    gr_yaml_writer_t writer;
    GR_CHECK(describe_graphs(database, &forms));
    gr_buffer_add_text(text, "# weight: the feature's total count in the background (exact model)\n"
                             "# histogram: [count, records with exactly that count] (simplified "
                             "model)\n");
    gr_yaml_writer_open(&writer, text, "priors");
    if (database->chemistry != 0) {
        put_chemistry(&writer, database->chemistry);
    }
    gr_yaml_put(&writer, "records", "%u", self->records);
    put_features(&writer, self, &database->basis, &forms);
    GR_CHECK(gr_yaml_writer_close(&writer, error));
out:
    gr_texts_free(&forms);
    return status;
}

typedef struct {
    gr_yaml_t yaml;
    const gr_database_t *database;
    gr_priors_t *priors;
    gr_texts_t forms;
    const yaml_node_t **nodes; /* by feature */
} loader_t;

static int read_chemistry(loader_t *self)
{
    gr_yaml_t *yaml = &self->yaml;
    if (gr_yaml_find(yaml, yaml->root, "chemistry") == NULL) {
        return GR_OK;
    }
    yaml_node_t *list;
    unsigned chemistry = GR_CHEMISTRY_MOLECULES;
    GR_TRY(gr_yaml_get(yaml, yaml->root, "chemistry", YAML_SEQUENCE_NODE, &list));
    for (size_t i = 0; i < gr_yaml_length(list); i++) {
        const yaml_node_t *node = gr_yaml_item(yaml, list, i);
        const char *word;
        GR_TRY(gr_yaml_text(yaml, node, &word));
        unsigned bit = 0;
        while (gr_chemistry_name(bit) != NULL && strcmp(gr_chemistry_name(bit), word) != 0) {
            bit++;
        }
        if (gr_chemistry_name(bit) == NULL) {
            return GR_YAML_FAIL(yaml, node,
                                "unknown chemistry '%.80s': write molecules, kekule, hydrogens or "
                                "largest-fragment",
                                word);
        }
        chemistry |= 1U << bit;
    }
    return gr_priors_check_chemistry(self->database, chemistry, yaml->name, yaml->error);
}

static int read_records(loader_t *self)
{
    gr_yaml_t *yaml = &self->yaml;
    yaml_node_t *node;
    GR_TRY(gr_yaml_get(yaml, yaml->root, "records", YAML_SCALAR_NODE, &node));
    GR_TRY(gr_yaml_number(yaml, node, GR_MAX_RECORDS, &self->priors->records));
    if (self->priors->records == 0) {
        return GR_YAML_FAIL(yaml, node, "'records' is the size of the background: give at least 1");
    }
    return GR_OK;
}

static int check_graph(loader_t *self, const yaml_node_t *item, uint32_t feature)
{
    const yaml_node_t *node = gr_yaml_find(&self->yaml, item, "pattern");
    if (node == NULL) {
        return GR_OK;
    }
    const char *form;
    const char *name = gr_dictionary_text(&self->database->basis.names, feature);
    const char *ours =
        gr_texts_count(&self->forms) > 0 ? gr_texts_get(&self->forms, feature) : name;
    GR_TRY(gr_yaml_text(&self->yaml, node, &form));
    if (strcmp(form, ours) != 0) {
        return GR_YAML_FAIL(&self->yaml, node,
                            "these priors belong to another basis: '%.200s' is %.200s in the "
                            "stream (" SAME_BASIS ")",
                            name, ours);
    }
    return GR_OK;
}

/* Finds the feature that one item of the list describes. */
static int place_item(loader_t *self, const yaml_node_t *item)
{
    static const char *const keys[] = {"name", "pattern", "weight", "histogram", NULL};
    gr_yaml_t *yaml = &self->yaml;
    yaml_node_t *node;
    const char *name;
    GR_TRY(gr_yaml_check_keys(yaml, item, keys));
    GR_TRY(gr_yaml_get(yaml, item, "name", YAML_SCALAR_NODE, &node));
    GR_TRY(gr_yaml_text(yaml, node, &name));
    uint32_t feature = gr_dictionary_find(&self->database->basis.names, name, strlen(name));
    if (feature == GR_NONE) {
        return GR_YAML_FAIL(yaml, node,
                            "the stream has no feature '%.200s': it is misspelt, or these priors "
                            "belong to another basis (" SAME_BASIS ")",
                            name);
    }
    if (self->nodes[feature] != NULL) {
        return GR_YAML_FAIL(yaml, node, "the feature '%.200s' is also on line %zu: keep one", name,
                            self->nodes[feature]->start_mark.line + 1);
    }
    self->nodes[feature] = item;
    return check_graph(self, item, feature);
}

static int read_pair(gr_yaml_t *yaml, const yaml_node_t *pair, gr_entry_t *entry)
{
    if (pair->type != YAML_SEQUENCE_NODE || gr_yaml_length(pair) != 2) {
        return GR_YAML_FAIL(yaml, pair,
                            "a histogram is a list of [count, records] pairs, such as "
                            "[[1, 40], [2, 7]]");
    }
    GR_TRY(gr_yaml_number(yaml, gr_yaml_item(yaml, pair, 0), GR_MAX_COUNT, &entry->feature));
    GR_TRY(gr_yaml_number(yaml, gr_yaml_item(yaml, pair, 1), GR_MAX_RECORDS, &entry->count));
    return GR_OK;
}

static int compare_counts(const void *a, const void *b)
{
    return GR_COMPARE(((const gr_entry_t *)a)->feature, ((const gr_entry_t *)b)->feature);
}

/* Pairs may come in any order. Those with a zero say nothing new, so they are checked and dropped.
 */
static int read_histogram(loader_t *self, const yaml_node_t *list)
{
    gr_entries_t *entries = &self->priors->histograms.entries;
    size_t length = gr_yaml_length(list);
    GR_TRY(GR_RESERVE(entries, entries->count + length));
    gr_entry_t *pairs = entries->items + entries->count;
    uint64_t records = 0;
    for (size_t i = 0; i < length; i++) {
        GR_TRY(read_pair(&self->yaml, gr_yaml_item(&self->yaml, list, i), &pairs[i]));
        records += pairs[i].count;
    }
    if (records > self->priors->records) {
        return GR_YAML_FAIL(&self->yaml, list,
                            "this histogram holds %llu records, but 'records' is %u: mend one",
                            (unsigned long long)records, self->priors->records);
    }
    qsort(pairs, length, sizeof *pairs, compare_counts);
    for (size_t i = 0; i < length; i++) {
        if (i + 1 < length && pairs[i].feature == pairs[i + 1].feature) {
            return GR_YAML_FAIL(&self->yaml, list,
                                "this histogram gives the count %u twice: keep one",
                                pairs[i].feature);
        }
        if (pairs[i].feature > 0 && pairs[i].count > 0) {
            entries->items[entries->count++] = pairs[i];
        }
    }
    return gr_vectors_close(&self->priors->histograms);
}

static int read_feature(loader_t *self, const yaml_node_t *item)
{
    yaml_node_t *node;
    double weight;
    GR_TRY(gr_yaml_get(&self->yaml, item, "weight", YAML_SCALAR_NODE, &node));
    GR_TRY(gr_yaml_real(&self->yaml, node, &weight));
    if (weight > MOST_WEIGHT) {
        return GR_YAML_FAIL(&self->yaml, node, "a weight may be at most %g: scale them all down",
                            MOST_WEIGHT);
    }
    GR_TRY(GR_PUSH(&self->priors->weights, fabs(weight))); /* "-0" is read as 0 */
    GR_TRY(gr_yaml_get(&self->yaml, item, "histogram", YAML_SEQUENCE_NODE, &node));
    return read_histogram(self, node);
}

/* Someone who types probabilities means a 0 to be the rarest feature, not one worth a half. */
static int check_zeros(loader_t *self)
{
    const gr_doubles_t *weights = &self->priors->weights;
    const yaml_node_t *zero = NULL;
    double lightest = INFINITY;
    for (size_t i = 0; i < weights->count; i++) {
        if (weights->items[i] > 0) {
            lightest = fmin(lightest, weights->items[i]);
        } else if (zero == NULL) {
            zero = gr_yaml_find(&self->yaml, self->nodes[i], "weight");
        }
    }
    if (zero != NULL && lightest < 1) {
        return GR_YAML_FAIL(&self->yaml, zero,
                            "a weight of 0 is taken as a count of one half, but another weight is "
                            "only %g: give this one a positive weight on the same scale",
                            lightest);
    }
    return GR_OK;
}

static int read_features(loader_t *self)
{
    gr_yaml_t *yaml = &self->yaml;
    const gr_basis_t *basis = &self->database->basis;
    yaml_node_t *list;
    GR_TRY(gr_yaml_get(yaml, yaml->root, "features", YAML_SEQUENCE_NODE, &list));
    for (size_t i = 0; i < gr_yaml_length(list); i++) {
        GR_TRY(place_item(self, gr_yaml_item(yaml, list, i)));
    }
    for (uint32_t feature = 0; feature < gr_basis_count(basis); feature++) {
        if (self->nodes[feature] == NULL) {
            return GR_YAML_FAIL(yaml, list,
                                "the stream's feature '%.200s' is not listed: add it, unless these "
                                "priors belong to another basis (" SAME_BASIS ")",
                                gr_dictionary_text(&basis->names, feature));
        }
        GR_TRY(read_feature(self, self->nodes[feature]));
    }
    return check_zeros(self);
}

int gr_priors_load(gr_priors_t *self, const gr_database_t *database, const char *path,
                   gr_error_t *error)
{
    static const char *const keys[] = {"graphrank", "version",  "chemistry",
                                       "records",   "features", NULL};
    int status;
    loader_t loader = {.database = database, .priors = self};
    GR_CHECK(gr_yaml_load(&loader.yaml, path, error));
    GR_CHECK(gr_yaml_check_kind(&loader.yaml, "priors"));
    GR_CHECK(gr_yaml_check_keys(&loader.yaml, loader.yaml.root, keys));
    GR_CHECK(read_chemistry(&loader));
    GR_CHECK(read_records(&loader));
    GR_CHECK(describe_graphs(database, &loader.forms));
    GR_CHECK(GR_ALLOC(loader.nodes, gr_basis_count(&database->basis)));
    GR_CHECK(read_features(&loader));
    GR_CHECK(gr_priors_adopt(self, database, loader.yaml.name, error));
out:
    free((void *)loader.nodes);
    gr_texts_free(&loader.forms);
    gr_yaml_free(&loader.yaml);
    return status;
}
