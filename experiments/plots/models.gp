set title "Closed subgraphs of the actives, by basis and model (Figure 9)"
set xlabel "rank"
set ylabel "log10 p"
set logscale x
set key bottom right
plot for [basis in "3-edge 1-edge"] for [model in "exact simplified"] \
    basis.".".model.".tsv" using ($0 + 1):"log10_p" with lines title basis.", ".model
