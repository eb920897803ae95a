set title "Closed subgraphs of a synthetic database, seed 1 (Figure 11)"
set xlabel "rank"
set ylabel "log10 p"
set logscale x
set key bottom right
plot for [probability in "0.6 0.9"] "trial-".probability."-1.tsv" \
    using ($0 + 1):"log10_p" with linespoints title "plant probability ".probability
