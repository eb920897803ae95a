# awk -v name=DATA.METHOD.SETTING -f share.awk: from gr-tarone's summaries, one a run, the share of
# runs with any discovery, and Wilson's 95% interval for it.
BEGIN { OFS = "\t" }

/^gr-tarone: [0-9]+ (significant|of [0-9]+ patterns depart) / {
    runs++
    with_discovery += $2 > 0
    next
}

{ print >"/dev/stderr"; failed = 1 }

END {
    if (failed || runs == 0) exit 1
    z = 1.96
    centre = (with_discovery + z * z / 2) / (runs + z * z)
    margin = z * sqrt(with_discovery * (1 - with_discovery / runs) + z * z / 4) / (runs + z * z)
    gsub(/\./, OFS, name)
    print "data", "method", "setting", "runs", "with_discovery", "share", "low", "high"
    print name, runs, with_discovery, with_discovery / runs,
        sprintf("%.4f\t%.4f", centre > margin ? centre - margin : 0, centre + margin)
}
