# recall.awk PLANTED RANKING [PLANTED RANKING]...: where each trial ranks its planted subgraphs.
# Ranks count from 0, as in the paper's Table 4.
BEGIN { FS = OFS = "\t"; print "probability", "seed", "closed", "recovered", "ranks" }

function report() { if (file > 0) print trial[2], trial[3], closed, recovered, substr(ranks, 3) }

FNR == 1 {
    if (file % 2 == 0) {
        report()
        name = FILENAME
        gsub(/^.*\/|\.tsv$/, "", name)
        split(name, trial, "-")
        split("", planted)
        closed = recovered = 0
        ranks = ""
    }
    file++
    next
}

file % 2 == 1 { planted[$1]; next }

$4 in planted { recovered++; ranks = ranks ", " closed }

{ closed++ }

END { report() }
