set title "Closed subgraphs of the actives, 3-edge basis, exact model (Figure 7)"
set xlabel "rank within each class"
set ylabel "log10 p"
set logscale x
set key bottom right
plot "3-edge.exact.tsv" using ($0 + 1):"log10_p" with lines title "in the actives (CA)", \
     "moderate.tsv" using ($0 + 1):"log10_p" with lines title "in the moderately active (CM)"
