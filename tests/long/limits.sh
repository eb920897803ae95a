# shellcheck shell=bash
# Limits that take seconds to reach.

# A file may list each edge in both directions, so the refusal comes at twice the limit.
test_a_graph_with_too_many_edges_is_refused() {
    expect_failure 1 'standard input:40000004: the graph has more than the limit of' \
        gr-import --format gspan < <(printf 't # 0\nv 0 A\nv 1 A\n' && yes 'e 0 1')
}
