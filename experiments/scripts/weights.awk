# weights.awk LANDMARKS IN_SCREEN [EXACT SIMPLIFIED PLANTED_RANKS]...: a row for each set of weights.
# `active_share` is the share of a subgraph's compounds that are active, averaged over the best 100.
BEGIN {
    FS = OFS = "\t"
    print "weights", "azt_exact", "azt_simplified", "active_share", "planted_mean_rank"
}

function report() {
    printf "%s\t%d\t%d\t%.3f\t%.2f\n", weights, azt[0], azt[1], share / 100, sum / count
}

FNR == 1 && (part = ++file % 3) == 0 {
    if (file > 3) report()
    weights = FILENAME
    gsub(/^.*\/w|\.exact\.tsv$/, "", weights)
    share = sum = count = 0
}

file == 1 && $1 == "AZT*" { azt_pattern = $2 }
file == 2 { in_screen[$1] = $2 }
file <= 2 { next }

part < 2 && $4 == azt_pattern { azt[part] = FNR - 1 }
part == 0 && FNR > 1 && FNR <= 101 { share += $2 / in_screen[$4] }
part == 2 { sum += $1; count++ }

END { report() }
