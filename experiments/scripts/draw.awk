# awk -v runs=N -v source=S -v setting=T -v folder=F -f random.awk -f draw.awk
# Writes N random databases, F/1 to F/N, with backgrounds or classes beside them if T asks.
BEGIN {
    FEATURES = 4
    split("0.4 0.3 0.2 0.1", weight)
    RECORDS = 50
    TREES = 500
    VERTICES = 10
    LABELS = 4
    for (run = 1; run <= runs; run++) {
        file = folder "/" run
        if (source == "trees") write_trees(file)
        else write_counts(file, RECORDS)
        if (setting == "background") write_counts(file ".background", 10 * RECORDS)
        if (setting == "coin") write_coin(file ".classes")
    }
}

# The exact model: a size, here from 2 to 10, and then that many independent features.
function draw_exact(count,    size, feature, point) {
    for (size = 2 + below(9); size > 0; size--) {
        point = uniform()
        for (feature = 1; feature < FEATURES && (point -= weight[feature]) > 0; feature++) continue
        count[feature]++
    }
}

# The simplified model: each feature's count on its own, here geometric.
function draw_simplified(count,    feature) {
    for (feature = 1; feature <= FEATURES; feature++)
        while (uniform() < 0.3 + weight[feature]) count[feature]++
}

function write_counts(file, records,    count) {
    print "a,b,c,d" >file
    while (records-- > 0) {
        split("0 0 0 0", count)
        if (source == "exact") draw_exact(count)
        else draw_simplified(count)
        print count[1] "," count[2] "," count[3] "," count[4] >file
    }
    close(file)
}

# Each vertex has a random label, and hangs from a random earlier one.
function write_trees(file,    tree, vertex) {
    for (tree = 0; tree < TREES; tree++) {
        print "t #", tree >file
        for (vertex = 0; vertex < VERTICES; vertex++) print "v", vertex, below(LABELS) >file
        for (vertex = 1; vertex < VERTICES; vertex++) print "e", below(vertex), vertex >file
    }
    close(file)
}

function write_coin(file,    tree) {
    for (tree = 0; tree < TREES; tree++) print below(2) >file
    close(file)
}
