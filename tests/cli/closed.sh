# shellcheck shell=bash

# shapes KIND SIZE...: one graph of each size, all of one label. A spider's legs have three edges.
shapes() {
    awk -v kind="$1" -v sizes="${*:2}" '
        function vertices(count, v) { for (v = 0; v < count; v++) print "v", v, "C" }
        BEGIN {
            for (graph = 1; graph <= split(sizes, size); graph++) {
                print "t #", graph
                n = size[graph]
                vertices(kind == "star" ? n + 1 : kind == "spider" ? 3 * n + 1 : n)
                for (v = 0; v < n; v++) {
                    if (kind == "star" || kind == "spider") print "e", 0, v + 1, 1
                    if (kind == "spider") print "e", v + 1, n + v + 1, 1
                    if (kind == "spider") print "e", n + v + 1, 2 * n + v + 1, 1
                    if (kind == "ring" || (kind == "path" && v + 1 < n)) print "e", v, (v + 1) % n, 1
                    if (kind == "clique") for (u = 0; u < v; u++) print "e", u, v, 1
                }
            }
        }'
}

# The edges and the support of each closed subgraph, as edges:support.
closed_sizes() {
    gr-mine --closed --min-support 1 --time-limit 120 | columns edges,support | sort -n | tr '\t' : | xargs
}

test_stars_and_cliques_are_not_slowed_by_their_symmetry() {
    expect_equal "3:3 199:2 200:1" "$(shapes star 200 199 3 | closed_sizes)"
    expect_equal "999:2 1000:1" "$(shapes star 1000 999 | closed_sizes)"
    expect_equal "36:3 55:2 66:1" "$(shapes clique 12 11 9 | closed_sizes)"
    expect_equal "276:2 300:1" "$(shapes clique 25 24 | closed_sizes)"
    expect_equal "11:2 66:1 200:1" "$( (shapes star 200 && shapes clique 12) | closed_sizes)"
}

test_equal_branches_are_not_permuted() {
    expect_equal "87:2 90:1" "$(shapes spider 30 29 | closed_sizes)"
}

test_patterns_may_have_hundreds_of_vertices() {
    expect_equal "69:3 299:2 300:1" "$(shapes path 301 300 70 | closed_sizes)"
    expect_equal "99:3 100:2 101:1" "$(shapes ring 100 101 100 | closed_sizes)"
}

test_copies_of_one_graph_are_its_only_closed_subgraph() {
    make_endless
    expect_equal "112:3" "$(cat endless.gspan endless.gspan endless.gspan | closed_sizes)"
}

# Every embedding of A-B has an edge from B to C, yet C-A-B is closed without it: in the triangle
# that edge leads to the C that is already taken.
test_an_edge_on_a_ring_is_not_forced() {
    printf 't # 0\nv 0 A\nv 1 B\nv 2 C\ne 0 1 1\ne 1 2 1\ne 2 0 1\n' >db.gspan
    printf 't # 1\nv 0 A\nv 1 B\nv 2 C\nv 3 C\ne 0 1 1\ne 1 2 1\ne 3 0 1\n' >>db.gspan
    expect_equal "2:2 2:2 3:1 3:1" "$(closed_sizes <db.gspan)"
}

test_output_is_the_same_on_any_number_of_threads() {
    need_shared
    for threads in 1 4; do
        gr-mine --closed --min-support 22 --threads $threads "$SHARED/data/graphs/Compound_422.gspan" |
            gr-view --to gspan >$threads.txt
    done
    cmp 1.txt 4.txt
    expect_equal 1936 "$(grep -c '^t # [0-9]' 1.txt)"
}
