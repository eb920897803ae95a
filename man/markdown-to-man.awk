# Turns docs/stream.md into grs(5). It knows headings, paragraphs, code spans, links and tables.
function roff(text) {
    gsub(/\\/, "\\e", text)
    gsub(/é/, "\\('e", text)
    gsub(/\]\([^)]*\)/, "]", text)
    while (sub(/`/, "\\fB", text)) {
        sub(/`/, "\\fR", text)
    }
    return "\\&" text
}

/^# / {
    printf ".TH GRS 5 \"\" \"graphrank %s\" \"graphrank manual\"\n", version
    print ".SH NAME\ngrs \\- the stream that graphrank's tools exchange\n.SH DESCRIPTION"
    next
}
/^## / { print ".SH " toupper(substr($0, 4)); gap = 0; next }
/^### / { print ".SS " substr($0, 5); gap = 0; next }
/^\|-/ { next }
/^\| / {
    count = split(substr($0, 3, length($0) - 4), cells, / \| /)
    print ".TP\n" roff(rows++ ? cells[1] : "`" cells[1] "`")
    for (i = 2; i <= count; i++) {
        print roff(rows > 1 ? cells[i] : "`" cells[i] "`")
    }
    gap = 1
    next
}
/^$/ { rows = 0; gap = gap || text; text = 0; next }
{ print (gap ? ".PP\n" : "") roff($0); gap = 0; text = 1 }
