# awk -v runs=N -f random.awk -f shuffle.awk CLASSES: N lines, each the classes in a random order.
{ class[NR] = $1 }

END {
    for (run = 1; run <= runs; run++) {
        for (left = NR; left > 0; left--) {
            pick = 1 + below(left)
            picked = class[pick]
            class[pick] = class[left]
            class[left] = picked
            printf "%s%s", picked, (left > 1 ? " " : "\n")
        }
    }
}
