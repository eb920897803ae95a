# Runs the manual's console blocks, and compares what they print with what the page shows.

# Splits a page into a script of its commands, and the transcript that the script should print.
extract() {
    awk '/^```/ { inside = $0 == "```console"; next }
        !inside { next }
        { print >"expected" }
        continued || /^\$ / {
            command = continued ? command "\n" $0 : substr($0, 3)
            continued = /[\\|]$/
            if (!continued) print "cat <<'\''END'\''\n$ " command "\nEND\n" command >"commands"
        }' "$1"
}

test_the_manual_shows_what_the_tools_print() {
    local pages=0
    for page in "$ROOT"/README.md "$ROOT"/docs/*.md; do
        grep -q '^```console' "$page" || continue
        if grep -Eq '^\$ .*(molecules\.csv|gr-report)' "$page" && ! has_molecules; then
            echo "skipping $page: built without RDKit or Graphviz"
            continue
        fi
        mkdir "$((++pages))" && cd "$pages" && cp -r "$ROOT/examples" .
        extract "$page"
        bash -e commands >actual 2>&1 || fail "$page: a command failed: $(tail -n 3 actual)"
        diff -b expected actual || fail "$page does not show what the tools print"
        cd ..
    done
    ((pages > 0))
}

test_links_lead_somewhere() {
    for page in "$ROOT"/README.md "$ROOT"/docs/*.md; do
        while read -r link; do
            [[ -e ${page%/*}/$link ]] || fail "$page links to the missing $link"
        done < <(grep -oE '\]\([a-zA-Z./][a-zA-Z0-9_./-]*[.](md|png|svg|c|sh)[#)]' "$page" | sed 's/^..//; s/.$//')
    done
}
