# Installing, and using what was installed.

test_an_installation_works_and_uninstalls_cleanly() {
    [[ -z $SANITIZE ]] || skip "a sanitized library needs its runtime"
    local make=(make -s -C "$ROOT" BUILD="$BUILD" PREFIX=/opt/gr DESTDIR="$PWD/root")
    "${make[@]}" install
    local prefix=$PWD/root/opt/gr
    for path in "$BUILD"/bin/gr-*; do
        tool=${path##*/}
        cmp "$path" "$prefix/bin/$tool"
        grep -q '^\.SH OPTIONS' "$prefix/share/man/man1/$tool.1"
        grep -q "${tool#gr-}" "$prefix/share/bash-completion/completions/$tool"
    done
    grep -q '^\.SH FRAMING' "$prefix/share/man/man5/grs.5"

    read -ra flags < <(PKG_CONFIG_SYSROOT_DIR=$PWD/root PKG_CONFIG_PATH=$prefix/lib/pkgconfig \
        pkg-config --cflags --libs graphrank)
    cc -Wall -Wextra -Werror "$ROOT/examples/count_subgraphs.c" "${flags[@]}" -o count
    make_squares
    expect_equal "$(gr-mine --count --min-support 10 db.gspan)" "$(./count db.gspan)"

    "${make[@]}" uninstall
    expect_equal "" "$(find root -type f)"
}

test_completion_offers_options_and_their_choices() {
    # shellcheck source=/dev/null
    . "$ROOT/packaging/completion.bash"
    _graphrank gr-mine --max gr-mine
    expect_equal "--max-vertices --max-edges" "${COMPREPLY[*]}"
    _graphrank gr-view "" --to
    expect_equal "tsv gspan dot matrix" "${COMPREPLY[*]}"
}
