# ranks.awk LANDMARKS RANKING...: each landmark's support, size and rank in every ranking.
BEGIN { FS = OFS = "\t" }

FNR == 1 {
    if (file++ > 0) {
        ranking = FILENAME
        gsub(/^.*\/|\.tsv$/, "", ranking)
        header = header OFS ranking
    }
    next
}

file == 1 { names[++count] = $1; name_of[$2] = $1; next }

$4 in name_of {
    facts[name_of[$4]] = $2 OFS $3
    ranks[name_of[$4]] = ranks[name_of[$4]] OFS (FNR - 1)
}

END {
    print "subgraph", "support", "edges" header
    for (i = 1; i <= count; i++) print names[i], facts[names[i]] ranks[names[i]]
}
