# Turns a tool's --help into its man page, so that the two cannot differ.
function roff(line) {
    gsub(/\\/, "\\e", line)
    gsub(/-/, "\\-", line)
    gsub(/'/, "\\(aq", line)
    return "\\&" line
}

NR == 1 {
    printf ".TH %s 1 \"\" \"graphrank %s\" \"graphrank manual\"\n", toupper($1), version
    printf ".SH NAME\n%s \\- %s\n", $1, substr($0, length($1) + 4)
    next
}
/^Usage: / { print ".SH SYNOPSIS\n" roff(substr($0, 8)) "\n.SH DESCRIPTION"; section = "text"; fresh = 1; next }
/^Options:$/ { print ".SH OPTIONS"; section = "options"; next }
/^Example:$/ { print ".SH EXAMPLE\n.nf"; section = "example"; next }
/^$/ { gap = !fresh; next }
section == "text" { print (gap ? ".PP\n" : "") roff($0); gap = fresh = 0 }
section == "options" && /^  -/ { print ".TP\n\\fB" roff(substr($0, 3)) "\\fR"; next }
section == "options" { print roff(substr($0, 9)) }
section == "example" { print roff(substr($0, 3)) }

END {
    print ".fi\n.SH EXIT STATUS"
    print "0 on success, 1 for bad data or a failure to read or write, 2 for bad usage."
    print ".SH SEE ALSO\n.BR grs (5)"
}
