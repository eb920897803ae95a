# gr-report.
# shellcheck source=tests/support/molecules.sh
. "$ROOT/tests/support/molecules.sh"

# expect_words PAGE TEXT...: the page, without its tags, holds each text.
expect_words() {
    local text
    sed 's/<[^>]*>//g' "$1" >words
    for text in "${@:2}"; do
        grep -qF -- "$text" words || fail "$1 lacks '$text'"
    done
}

count_of() {
    { grep -oF -- "$1" "$2" || true; } | wc -l
}

# browse PAGE WORDS: opens the page in Chromium at a phone's width, where report_probe.js sorts it,
# searches for the words and saves its drawings. `seen KEY` then gives what it saw.
browse() {
    local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-sync
        --disable-background-networking --disable-component-update --user-data-dir="$PWD/profile"
        --window-size="500,900" --dump-dom)
    ((EUID != 0)) || flags+=(--no-sandbox)
    { echo '<script>' && cat "$ROOT/tests/support/report_probe.js" && echo '</script>'; } >probe
    sed '/^<meta charset/r probe' "$1" >probed.html
    timeout 120 chromium "${flags[@]}" "file://$PWD/probed.html#$2" >dom 2>chromium.err
    expect_equal none "$(seen errors)"
    expect_equal false "$(seen overflow)"
    expect_equal "$(seen drawings)" "$(seen saved)"
}

seen() {
    sed -n "s/^$1: //p" dom
}

tested_squares() {
    make_squares
    gr-import --classes db.classes db.gspan | gr-tarone "$@"
}

# Baskets in which tea and milk go together.
score_baskets() {
    awk 'BEGIN { for (i = 0; i < 60; i++) print i % 3 ? "bread" : "tea tea milk", i % 2 ? "jam" : "" }' |
        gr-import --format baskets | gr-priors | gr-closedvect --min-support 5 --model simplified
}

test_a_test_s_page_states_its_finding() {
    tested_squares >hits.grs
    gr-report hits.grs >page.html
    expect_words page.html \
        "$(summary significant hits.grs) subgraphs set the 12 graphs with class 1 apart from the other 12." \
        "family-wise error rate held at 5%" "100% 12 of 12" "0% 0 of 12" "Odds ratio 95% interval625 " \
        "Fisher’s exact test (two-sided)" "Tarone’s method" "threshold" "gr-tarone "
    expect_equal 2 "$(count_of '<article' page.html)"
    expect_equal 6 "$(count_of 'pattern highlighted' page.html)"
    expect_equal 0 "$(count_of '://' page.html)"
    gr-report --threads 3 hits.grs | cmp - page.html
}

test_each_method_is_named() {
    tested_squares --method fdr --alpha 0.1 | gr-report >page.html
    expect_words page.html "false discovery rate held at 10%" "Benjamini"
    tested_squares --method westfall-young --permutations 99 --all | gr-report >page.html
    expect_words page.html "99 permutations" "not significant"
}

test_nothing_significant_is_said_plainly() {
    for option in --quiet --all; do
        tested_squares --alpha 1e-9 "$option" | gr-report >page.html
        expect_words page.html "No subgraph sets the 12 graphs" "does not show that there is no difference"
        expect_equal 0 "$(count_of '<article' page.html)"
    done
}

test_unscored_patterns_claim_nothing() {
    make_squares
    gr-mine --min-support 4 db.gspan >all.grs
    gr-report --top 5 all.grs >page.html
    local count
    count=$(summary patterns all.grs)
    expect_words page.html "$count subgraphs occur in these 24 graphs" "None has been scored" \
        "The other $((count - 5)) of $count are left out"
    expect_equal 5 "$(count_of '<tr><td' page.html)"
    expect_equal 0 "$(count_of "id='plot'" page.html)"
    gr-mine --min-support 25 db.gspan | gr-report >page.html
    expect_words page.html "No subgraph occurs"
    expect_failure 1 gr-mine gr-report db.gspan
}

test_a_ranking_of_sub_vectors_has_bars_and_a_caveat() {
    score_baskets | gr-report >page.html
    expect_words page.html "is in 20 of 60 records, where the model expects 6.67" "tea≥ 2" \
        "milk≥ 1" "even random graphs do not obey" "simplified model"
    score_baskets | gr-tarone --test graphrank | gr-report >page.html
    expect_words page.html "from the independent-feature model in 60 records" "bound over all vectors"
}

test_the_cards_are_the_cover() {
    need_rdkit
    gr-import --class-column antibacterial "$ROOT/examples/molecules.csv" | gr-tarone --closed >hits.grs
    gr-report hits.grs >page.html
    expect_equal "$(gr-select --cover hits.grs | columns smarts)" \
        "$(sed -n 's,^<code>\([^<]*\).*,\1,p' page.html)"
    expect_words page.html "the 50 molecules with antibacterial = yes apart from the other 70" \
        "as in imipenem" "read with RDKit"
}

test_a_bare_motif_is_shown_in_its_usual_group() {
    need_rdkit
    {
        echo smiles,class
        for tail in F Cl Br I S P O N B "[Si]"; do
            printf '%s\n' "${tail}CN(=O)=O,1" "${tail}C,0" "${tail}CN,0"
        done
        printf '%s\n' NN=O,1 SN=O,1
    } >nitro.csv
    gr-import nitro.csv | gr-tarone --closed | gr-report >page.html
    expect_words page.html "In 10 of the 12 molecules that it explains, it is part of this larger"
}

test_the_page_s_size_does_not_follow_the_stream_s() {
    make_endless
    gr-mine --min-support 1 --max-edges 7 endless.gspan >many.grs
    (($(summary patterns many.grs) > 50000))
    gr-report many.grs >page.html
    (($(wc -c <page.html) < 300000))
    expect_words page.html "Only the best 50,000 were considered"
}

test_a_browser_sorts_searches_and_saves() {
    need_program chromium
    need_rdkit
    gr-import --class-column antibacterial "$ROOT/examples/molecules.csv" |
        gr-tarone --closed | gr-select --top 60 >hits.grs
    gr-report hits.grs >page.html
    browse page.html '%5B%2316%5D'
    columns support hits.grs >supports
    expect_equal "$(xargs <supports)" "$(seen supports)"
    expect_equal "$(sort -n supports | xargs)" "$(seen ascending)"
    expect_equal "$(sort -rn supports | xargs)" "$(seen descending)"
    expect_equal "$(columns smarts hits.grs | grep -cF '[#16]')" "$(seen found)"
    expect_equal "$(wc -l <supports)" "$(seen cleared)"
}

MARKUP="=1+1'><img src=x><u>&amp;</svg></script>"

# Tests graphs whose names, labels and classes are all markup.
tested_markup() {
    make_squares
    local word="\"${MARKUP//&/\\&}\\\\t\\\\\""
    sed -i "s| N$| $word\"|; s| s$| $word\"|; s|^t # |t # $word|; /^t/s|$|\"|" db.gspan
    sed -i "s|1|${MARKUP//&/\\&}|; s|.*|\"&\"|" db.classes
    gr-import --classes db.classes db.gspan | gr-tarone --positive 0
}

test_markup_stays_text_in_the_page() {
    tested_markup | gr-report --title "$MARKUP" >graphs.html
    printf '"%s",b\n' "$MARKUP" >counts.csv
    for _ in {1..20}; do printf '%s\n' 2,5 0,0 0,0; done >>counts.csv
    gr-import counts.csv | gr-priors | gr-closedvect --min-support 1 --model simplified | gr-report >vectors.html
    (($(count_of "<article" vectors.html) > 0))
    for page in graphs.html vectors.html; do
        expect_words $page "=1+1&#39;&#62;&#60;img src=x&#62;&#60;u&#62;"
        expect_equal "0 0 1" "$(count_of '<img' $page) $(count_of '<u>' $page) $(count_of '</script' $page)"
    done
}

test_a_browser_shows_markup_as_text() {
    need_program chromium
    tested_markup | gr-report --title "$MARKUP" >page.html
    browse page.html "img"
    expect_equal 0 "$(seen intruders)"
    (($(seen found) > 0))
}

test_graphviz_shows_markup_as_text() {
    need_program dot
    tested_markup | gr-select --top 9 | gr-view --to dot | dot -Tsvg >drawn.svg 2>dot.err
    expect_equal "" "$(cat dot.err)"
    grep -qF '=1+1&#39;&gt;&lt;img src=x&gt;&lt;u&gt;&amp;amp;&lt;/svg&gt;' drawn.svg
}

test_the_finding_and_the_methods_own_up_to_earlier_choices() {
    make_squares
    gr-import --classes db.classes db.gspan -o db.grs
    printf '%s\n' 't # 0' 'v 0 C' 'v 1 C' 'e 0 1 s' 't # 1' 'v 0 X' 'v 1 X' 'e 0 1 s' >two.gspan
    gr-match --patterns two.gspan db.grs | gr-report >page.html
    grep -q '<em>1 subgraph</em> occurs in these 24 graphs, of those that were supplied' page.html
    gr-mine --min-support 20 db.grs | gr-tarone | gr-report >page.html
    grep -q 'among those that were given' page.html
    grep -q 'Rarer ones went untested' page.html
    gr-mine --min-support 2 db.grs | gr-select --top 3 | gr-report >page.html
    grep -q 'The commands below kept 3 of them' page.html
}
