#include "cli/conclude.h"
#include "correct/tally.h"
#include "correct/vector_bound.h"
#include "formats/classes.h"

enum {
    DEFAULT_MAX_VERTICES = 10
};

typedef struct {
    gr_correction_options_t correction;
    enum {
        TEST_FISHER,
        TEST_GRAPHRANK
    } test;
    const char *class_file;
    gr_shard_t shard;
} settings_t;

static int test_graphrank(gr_cli_t *cli, const gr_correction_options_t *options)
{
    static const char *const fisher_only[] = {"method",       "alternative", "positive",
                                              "classes",      "closed",      "max-vertices",
                                              "permutations", "search",      "shard"};
    for (size_t i = 0; i < GR_LENGTH(fisher_only); i++) {
        if (gr_cli_given(cli, fisher_only[i])) {
            return GR_FAIL(&cli->error, GR_ERR_USAGE,
                           "--%s is for Fisher's test: leave it out with --test graphrank",
                           fisher_only[i]);
        }
    }
    GR_TRY(gr_correction_check(options, &cli->error));
    GR_TRY(gr_cli_read(cli, 0));
    int status;
    gr_ranking_t *ranking;
    const gr_facts_t *summary = &cli->input.dataset.summary;
    GR_CHECK(gr_vector_bound_correct(&cli->input.reader, options->alpha, options->all, &ranking,
                                     &cli->error));
    GR_CHECK(gr_cli_begin(cli));
    GR_CHECK(gr_cli_write_ranking(cli, ranking));
    gr_cli_say(cli, "%s of %s patterns depart from the independent-feature model (alpha %g)",
               gr_facts_get(summary, "significant"), gr_facts_get(summary, "tested"),
               options->alpha);
out:
    gr_ranking_free(ranking);
    return status;
}

/* Settles what depends on the input: its classes, its shard and the size limit. */
static int fit_input(gr_cli_t *cli, settings_t *settings)
{
    gr_dataset_t *dataset = &cli->input.dataset;
    bool given = gr_dataset_has_patterns(dataset);
    bool graphs =
        given ? dataset->family.parts & GR_HAS_GRAPH : !gr_database_has_vectors(&dataset->database);
    if (given && settings->shard.count > 0) {
        return GR_FAIL(&cli->error, GR_ERR_DATA,
                       "--shard splits a search, and the stream already holds patterns: test them "
                       "in one run, or give gr-tarone the database alone");
    }
    if (!graphs && settings->correction.max_vertices > 0) {
        return GR_FAIL(&cli->error, GR_ERR_DATA,
                       "--max-vertices limits subgraphs, but here sub-vectors are tested: leave it "
                       "out, or test the graphs without gr-featurize");
    }
    if (graphs && !given) {
        GR_TRY(gr_dataset_require(dataset, GR_NEED_GRAPHS, &cli->error));
        if (!gr_cli_given(cli, "max-vertices")) {
            settings->correction.max_vertices = DEFAULT_MAX_VERTICES;
        }
    }
    dataset->shard = settings->shard;
    if (settings->class_file == NULL) {
        return GR_OK;
    }
    return gr_classes_read(&dataset->database, settings->class_file,
                           &(gr_class_options_t){.allow_extra = true}, &cli->error);
}

static int write_candidate(void *cli, gr_pattern_t *pattern)
{
    return gr_cli_write(cli, pattern);
}

static int write_shard(gr_cli_t *cli, gr_correction_t *correction)
{
    gr_candidates_t *candidates;
    GR_TRY(gr_correction_save(correction, &candidates));
    GR_TRY(gr_cli_begin(cli));
    GR_TRY(gr_candidates_drain(candidates, write_candidate, cli));
    gr_shard_t shard = cli->input.dataset.shard;
    gr_cli_say(cli, "shard %u/%u is done; gr-merge decides what is significant", shard.index,
               shard.count);
    return GR_OK;
}

static int test_fisher(gr_cli_t *cli, settings_t *settings)
{
    /* Not an error, so that a script can loop over the methods with one set of options. */
    if (settings->correction.method != GR_METHOD_WESTFALL_YOUNG &&
        gr_cli_given(cli, "permutations")) {
        gr_cli_say(cli, "--permutations has no effect without --method westfall-young");
    }
    GR_TRY(gr_correction_check(&settings->correction, &cli->error));
    GR_TRY(gr_cli_read(cli, 0));
    GR_TRY(fit_input(cli, settings));

    int status;
    gr_correction_t *correction;
    bool given = gr_dataset_has_patterns(&cli->input.dataset);
    GR_CHECK(
        gr_correction_new(&correction, &cli->input.dataset, &settings->correction, &cli->error));
    GR_CHECK(given ? gr_correction_read(correction, &cli->input.reader, &cli->error)
                   : gr_correction_mine(correction, &cli->error));
    GR_CHECK(settings->shard.count > 0 ? write_shard(cli, correction)
                                       : gr_cli_conclude(cli, correction));
out:
    gr_correction_free(correction);
    return status;
}

static int run(gr_cli_t *cli, void *context)
{
    settings_t *settings = context;
    settings->correction.threads = cli->threads;
    settings->correction.progress = &cli->progress;
    return settings->test == TEST_GRAPHRANK ? test_graphrank(cli, &settings->correction)
                                            : test_fisher(cli, settings);
}

#define FIELD(name) offsetof(settings_t, correction.name)

static const gr_option_t options[] = {
    {"positive", "CLASSES", GR_OPTION_TEXT, FIELD(positive),
     "The positive classes, as a list (CA,CM) or a cut-off ('>=7'). The default is the 1, true, "
     "yes or active of such a pair."},
    {"classes", "FILE", GR_OPTION_TEXT, offsetof(settings_t, class_file),
     "Take the records' classes from this file: one a line in order, or rows of name and class."},
    {"alpha", "A", GR_OPTION_FRACTION, FIELD(alpha),
     "The error rate to hold: of any false discovery, or with --method fdr of their share "
     "(default 0.05)."},
    {"method", "tarone|bonferroni|westfall-young|fdr", GR_OPTION_CHOICE, FIELD(method),
     "The correction (default tarone). Tarone's divides alpha by the patterns that are frequent "
     "enough to pass, and Bonferroni's by all that occur. Westfall-Young permutes the classes, and "
     "finds the most for the same guarantee. fdr is Benjamini-Yekutieli over Tarone's tests."},
    {"alternative", "two-sided|greater|less", GR_OPTION_CHOICE, FIELD(alternative),
     "Look for patterns that differ either way (the default), or only for those that are commoner "
     "or rarer among the positives."},
    {"closed", NULL, GR_OPTION_FLAG, FIELD(closed),
     "Report closed patterns only, and count patterns that occur in the same records as one "
     "test. This is valid, and more powerful."},
    {"max-vertices", "N", GR_OPTION_NUMBER, FIELD(max_vertices),
     "Test subgraphs of at most N vertices; 0 for no limit. The default is 10 when mining, and no "
     "limit for patterns in the input."},
    {"all", NULL, GR_OPTION_FLAG, FIELD(all), "Pass on every pattern tested, significant or not."},
    {"permutations", "J", GR_OPTION_POSITIVE, FIELD(permutations),
     "The number of permutations for Westfall-Young (default 1000, at most 1000000)."},
    {"seed", "N", GR_OPTION_SEED, FIELD(seed), "The seed of the permutations (default 1)."},
    {"search", "incremental|decremental", GR_OPTION_CHOICE, FIELD(search),
     "Find Tarone's root in one search whose support rises (the default), or by a search at each "
     "support from above, which is slower and gives the same answer."},
    {"test", "fisher|graphrank", GR_OPTION_CHOICE, offsetof(settings_t, test),
     "Compare the classes by Fisher's exact test (the default), or correct the input's GraphRank "
     "p-values over all possible vectors. That shows only that a pattern departs from the "
     "independent-feature model."},
    {"shard", "I/N", GR_OPTION_SHARD, offsetof(settings_t, shard),
     "Do part I of N of the search, for gr-merge to join."},
};

static const gr_tool_t tool = {
    .name = "gr-tarone",
    .purpose = "find the patterns that separate two classes, corrected for multiple testing",
    .description =
        "Tests patterns by Fisher's exact test, corrects for their number, and passes on the "
        "significant ones, best first, with their counts by class and their raw and adjusted "
        "p-values. Records without a class are left out.\n"
        "It tests the patterns in its input. Where there are none it mines them: closed "
        "sub-vectors if the records have vectors, else subgraphs. No minimum support is needed, "
        "because the correction implies one.\n"
        "Patterns that were chosen with the help of the same records' classes, such as those "
        "mined from the actives alone, are refused: their p-values would be invalid.",
    .example = "gr-import --class-column HIV_active HIV.csv | gr-tarone --closed | gr-view\n"
               "gr-tarone --classes db.classes --method westfall-young db.gspan -o hits.grs",
    .bound_hint = "lower --max-vertices, or add --closed",
    .options = options,
    .option_count = GR_LENGTH(options),
    .run = run,
};

int main(int argc, char **argv)
{
    settings_t settings = {.correction = {.alpha = 0.05, .permutations = 1000, .seed = 1}};
    return gr_cli_main(&tool, &settings, argc, argv);
}
