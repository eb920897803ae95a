# The stream's format: stored streams open whole, and new ones follow docs/stream.md.

show_everything() {
    gr-view --summary "$1"
    gr-view --database "$1"
    gr-view "$1"
}

test_stored_streams_open_whole() {
    for stream in "$ROOT"/tests/golden/v*-{counts,matched,scored,tested}.grs; do
        show_everything "$stream" | diff - "${stream%.grs}.txt"
    done
}

test_stored_priors_and_shards_are_still_usable() {
    golden=$ROOT/tests/golden/v1
    expect_equal "$(columns pattern,pvalue "$golden-scored.grs")" \
        "$(gr-pvalue "$golden-scored.grs" | columns pattern,pvalue)"
    gr-merge "$golden"-shard-{1,2}.grs -o merged.grs
    show_everything merged.grs | diff - "$golden-tested.txt"
}

# Prints each block's tag and its payload in hex, using nothing of graphrank's.
list_blocks() {
    local at=8 size
    while ((at < $(wc -c <"$1"))); do
        size=$(od -An -tu4 --endian=little -j $((at + 1)) -N 4 "$1")
        dd if="$1" bs=1 skip=$at count=1 status=none
        dd if="$1" bs=1 skip=$((at + 5)) count=$((size)) status=none | zstd -d | od -An -tx1 -v -w999
        at=$((at + 5 + size + 8))
    done
}

test_a_new_stream_has_the_specified_bytes() {
    need_program zstd
    printf 't # 0\nv 0 A\nv 1 A\nv 2 B\ne 1 0 x\n' | gr-mine --min-support 1 -o mined.grs
    expect_equal " 89 47 52 53 0d 0a 1a 01" "$(od -An -tx1 -N 8 mined.grs)"
    list_blocks mined.grs | sed 1d >blocks
    diff - blocks <<'END'
D 01 04 00 02 01 41 01 42 01 01 78 00
R 03 00 00 01 01 02 01 00
F 01 00 00 01 00 00 00 00
P 01 00 02 00 00 00 01 00 02 00
S 00
E 01
END
}
