set terminal svg size 1040,440 @look
set multiplot layout 1,2

set title "Cost of one p-value (Figure 12a)"
set xlabel "features"
set ylabel "microseconds"
set logscale y
set key below maxcols 2 height 1
set bmargin 8
plot "bounds-cost.tsv" using "dimensions":"exact_us" with linespoints title "exact", \
     "" using "dimensions":"lower_bound_us" with linespoints title "lower bound", \
     "" using "dimensions":"upper_bound_us" with linespoints title "upper bound", \
     "" using "dimensions":"baseline_us" with linespoints title "exact, by Eq. 6 and 7"

set title "Tightness of the bounds (Figure 12b)"
set xlabel "size of the vector"
set ylabel "log10 p"
unset logscale
plot "bounds-tightness.tsv" using "size":"exact" with lines title "exact", \
     "" using "size":"lower_bound" with lines title "lower bound", \
     "" using "size":"upper_bound" with lines title "upper bound"

unset multiplot
