#include "view/summary.h"

#include <inttypes.h>

#include "core/logp.h"
#include "formats/yaml_file.h"

enum {
    MAX_LISTED_CLASSES = 50 /* beyond that they are measurements, not classes */
};

static void put_truth(gr_yaml_writer_t *yaml, const char *key, bool value)
{
    gr_yaml_put(yaml, key, "%s", value ? "true" : "false");
}

static void put_classes(gr_yaml_writer_t *yaml, const gr_database_t *database)
{
    uint32_t class_count = gr_dictionary_count(&database->class_names);
    if (class_count == 0 || class_count > MAX_LISTED_CLASSES) {
        return;
    }
    uint32_t sizes[MAX_LISTED_CLASSES] = {0};
    for (size_t record = 0; record < database->classes.count; record++) {
        if (database->classes.items[record] != GR_NONE) {
            sizes[database->classes.items[record]]++;
        }
    }
    gr_yaml_begin_map(yaml, "classes", true);
    for (uint32_t id = 0; id < class_count; id++) {
        if (sizes[id] > 0) {
            gr_yaml_put(yaml, gr_dictionary_text(&database->class_names, id), "%u", sizes[id]);
        }
    }
    gr_yaml_end(yaml);
}

static void put_facts(gr_yaml_writer_t *yaml, const gr_facts_t *facts)
{
    for (uint32_t i = 0; i < facts->values.count; i++) {
        const char *key = gr_dictionary_text(&facts->keys, i);
        const char *value = facts->values.items[i];
        double unused;
        if (gr_parse_log(value, &unused) || !strcmp(value, "true") || !strcmp(value, "false")) {
            gr_yaml_put(yaml, key, "%s", value);
        } else {
            gr_yaml_put_text(yaml, key, value);
        }
    }
}

static void put_family(gr_yaml_writer_t *yaml, const gr_family_t *family)
{
    static const char *const selections[] = {"blind", "by-class", "unverified"};
    gr_yaml_begin_map(yaml, "family", false);
    gr_yaml_put_text(yaml, "kind", family->parts & GR_HAS_GRAPH ? "subgraphs" : "sub-vectors");
    gr_yaml_put_text(yaml, "origin", family->supplied ? "supplied" : "mined");
    gr_yaml_put_text(yaml, "selection", selections[family->selection]);
    gr_yaml_put_text(yaml, "score", gr_score_name(family->score));
    gr_yaml_put(yaml, "min_support", "%u", family->min_support);
    if (family->parts & GR_HAS_GRAPH) {
        gr_yaml_put(yaml, "max_vertices", "%u", family->max_vertices);
        gr_yaml_put(yaml, "max_edges", "%u", family->max_edges);
    }
    put_truth(yaml, "closed", family->closed);
    put_truth(yaml, "partial", family->partial);
    put_truth(yaml, "ranked", family->ranked);
    gr_yaml_end(yaml);
}

int gr_summary_add(const gr_dataset_t *dataset, uint64_t pattern_count, gr_buffer_t *text,
                   gr_error_t *error)
{
    gr_yaml_writer_t yaml;
    gr_yaml_writer_open(&yaml, text, NULL);
    gr_yaml_put(&yaml, "records", "%u", dataset->database.record_count);
    put_classes(&yaml, &dataset->database);
    gr_yaml_put(&yaml, "features", "%u", gr_basis_count(&dataset->database.basis));
    if (gr_dataset_has_priors(dataset)) {
        gr_yaml_put(&yaml, "background_records", "%u", dataset->priors.records);
    }
    gr_yaml_put(&yaml, "patterns", "%" PRIu64, pattern_count);
    put_facts(&yaml, &dataset->summary);
    if (gr_dataset_has_patterns(dataset)) {
        put_family(&yaml, &dataset->family);
    }
    if (dataset->import_summary.values.count > 0) {
        gr_yaml_begin_map(&yaml, "import", false);
        put_facts(&yaml, &dataset->import_summary);
        gr_yaml_end(&yaml);
    }
    gr_yaml_begin_list(&yaml, "provenance", false);
    for (uint32_t i = 0; i < gr_texts_count(&dataset->provenance); i++) {
        gr_yaml_put_text(&yaml, NULL, gr_texts_get(&dataset->provenance, i));
    }
    gr_yaml_end(&yaml);
    return gr_yaml_writer_close(&yaml, error);
}
