# shellcheck shell=bash

# The triangle ABC, and the path C-A-B-C.
write_pair() {
    printf '%s\n' 't # 0' 'v 0 A' 'v 1 B' 'v 2 C' 'e 0 1' 'e 1 2' 'e 2 0' \
        't # 1' 'v 0 C' 'v 1 A' 'v 2 B' 'v 3 C' 'e 0 1' 'e 1 2' 'e 2 3' >pair.gspan
}

# Enough work for threads and shards to share: three cliques of 7 vertices in two labels.
write_cliques() {
    awk 'BEGIN {
        for (g = 0; g < 3; g++) {
            print "t #", g
            for (v = 0; v < 7; v++) print "v", v, v <= g
            for (v = 0; v < 7; v++) for (w = 0; w < v; w++) print "e", v, w, 0
        }
    }' >cliques.gspan
}

# Each pattern's vertices, edges and support, on one line.
shapes() {
    gr-mine "$@" | columns vertices,edges,support | tr '\t' / | sort | xargs
}

test_finds_each_pattern_once() {
    write_pair
    expect_equal '2/1/2 2/1/2 2/1/2 3/2/1 3/2/2 3/2/2 3/3/1 4/3/1' \
        "$(shapes --min-support 1 pair.gspan)"
    expect_equal '2/1/2 2/1/2 2/1/2 3/2/2 3/2/2' "$(shapes --min-support 2 pair.gspan)"
}

test_a_share_is_rounded_up() {
    write_pair
    expect_equal 8 "$(gr-mine --count --min-support 50% pair.gspan)"
    expect_equal 5 "$(gr-mine --count --min-support 51% pair.gspan)"
}

test_size_limits() {
    write_pair
    expect_equal 7 "$(gr-mine --count --min-support 1 --max-vertices 3 pair.gspan)"
    expect_equal 6 "$(gr-mine --count --min-support 1 --max-edges 2 pair.gspan)"
    expect_equal 8 "$(gr-mine --count --min-support 1 --max-edges 0 --max-vertices 0 pair.gspan)"
}

test_closed_means_within_the_limits() {
    write_pair
    expect_equal '3/2/2 3/2/2 3/3/1 4/3/1' "$(shapes --closed --min-support 1 pair.gspan)"
    expect_equal '3/2/2 3/2/2 3/3/1' "$(shapes --closed --min-support 1 --max-vertices 3 pair.gspan)"
    expect_equal '2/1/2 2/1/2 2/1/2' "$(shapes --closed --min-support 1 --max-edges 1 pair.gspan)"
}

test_threads_do_not_change_the_bytes() {
    write_cliques
    gr-mine --min-support 2 --threads 1 cliques.gspan >one.grs
    gr-mine --min-support 2 --threads 4 cliques.gspan >four.grs
    cmp one.grs four.grs
    expect_equal "$(gr-mine --count --min-support 2 cliques.gspan)" "$(summary patterns one.grs)"
}

test_shards_part_the_patterns() {
    write_cliques
    local shard total=0
    for shard in 1 2 3; do
        gr-mine --min-support 2 --shard $shard/3 -o $shard.grs cliques.gspan
        total=$((total + $(gr-mine --count --min-support 2 --shard $shard/3 cliques.gspan 2>said)))
        grep -q 'in this shard' said
    done
    gr-mine --min-support 2 cliques.gspan | columns pattern,support | sort >whole
    gr-merge 1.grs 2.grs 3.grs | columns pattern,support | sort | cmp - whole
    expect_equal "$(wc -l <whole)" $total
}

test_explains_an_empty_result() {
    write_pair
    expect_equal 0 "$(gr-mine --min-support 3 pair.gspan 2>said | summary patterns)"
    grep -q 'there are not that many records' said
    printf 't # 0\nv 0 A\nv 1 A\ne 0 1\nt # 1\nv 0 B\nv 1 B\ne 0 1\n' >apart.gspan
    expect_equal 0 "$(gr-mine --count --min-support 2 apart.gspan 2>said)"
    grep -q 'no edge is that frequent' said
    expect_equal 0 "$(printf 't # 0\nv 0 A\n' | gr-mine --count --min-support 1 2>said)"
    grep -q 'no record has an edge' said
}

test_refuses_what_makes_no_sense() {
    write_pair
    expect_failure 2 '--min-support is required' gr-mine pair.gspan
    expect_failure 2 '5%' gr-mine --min-support 0.05 pair.gspan
    expect_failure 2 'leaves no pattern' gr-mine --min-support 1 --max-vertices 1 pair.gspan
    gr-mine --min-support 1 -o mined.grs pair.gspan
    expect_failure 1 'patterns' gr-mine --min-support 1 mined.grs
}

test_vectors_and_priors_pass_through() {
    write_pair
    gr-featurize pair.gspan | gr-priors >before.grs
    gr-mine --min-support 2 -o after.grs before.grs
    expect_equal "$(gr-view --columns vector before.grs)" \
        "$(gr-view --database --columns vector after.grs)"
    expect_equal 5 "$(summary patterns after.grs)"
}

test_counts_agree_with_other_miners() {
    need_shared
    expect_equal 22758 "$(gr-mine --count --min-support 10 "$SHARED/data/graphs/Chemical_340.gspan")"
    expect_equal 15966 "$(gr-mine --count --min-support 42 "$SHARED/data/graphs/Compound_422.gspan")"
    expect_equal 1347 "$(gr-mine --count --min-support 13 --closed --max-vertices 99 \
        "$SHARED/data/graphs/MUTAG.gspan")"
}

# tree VERTICES PARENT: a tree of one label, where the awk expression gives vertex v's parent.
tree() {
    awk -v n="$1" 'BEGIN {
        print "t # 0"
        for (v = 0; v < n; v++) print "v", v, "A"
        for (v = 1; v < n; v++) print "e", '"$2"', v
    }'
}

test_branches_that_mirror_each_other_are_no_obstacle() {
    # Four paths, and 234 choices of long and short legs.
    tree 301 '(v > 150 ? v - 150 : 0)' >spider.gspan
    expect_equal 238 "$(gr-mine --count --min-support 1 --max-vertices 30 --time-limit 60 spider.gspan)"

    # The longest path in this binary tree has 19 vertices.
    tree 1023 'int((v - 1) / 2)' >binary.gspan
    { tree 19 'v - 1' && tree 20 'v - 1'; } >paths.gspan
    gr-match --time-limit 60 --patterns paths.gspan binary.gspan -o matched.grs
    expect_equal '1 0' "$(columns support matched.grs | paste -sd ' ')"
}
