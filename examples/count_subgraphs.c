/* Counts the subgraphs that at least ten records of a stream or a gSpan file hold.
 *
 *     cc count_subgraphs.c $(pkg-config --cflags --libs graphrank) -o count_subgraphs
 */
#include <graphrank.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    int status;
    gr_error_t error = {""};
    gr_input_t input;
    gr_tree_t tree = {0};
    uint64_t count;
    GR_CHECK(gr_input_open(&input, argc > 1 ? argv[1] : "-", &error));
    GR_CHECK(gr_reader_finish(&input.reader, &error));
    GR_CHECK(gr_dataset_require(&input.dataset, GR_NEED_GRAPHS, &error));
    GR_CHECK(gr_subgraph_tree(&tree, &input.dataset.database, &(gr_bounds_t){.min_support = 10}));
    GR_CHECK(gr_search_run(&(gr_search_t){.threads = gr_allowed_cores()}, &tree, &count, &error));
    printf("%llu\n", (unsigned long long)count);
out:
    if (status < 0) {
        fprintf(stderr, "%s\n", gr_error_text(&error, status));
    }
    gr_tree_free(&tree);
    gr_input_free(&input);
    return status < 0;
}
