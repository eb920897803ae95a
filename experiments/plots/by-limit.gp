# Plots the column `measure` of corrections.tsv for the first `count` methods, a panel a database.
load "methods.gp"
set multiplot layout 1,3 title heading font ",15"
set xtics 3,2
set offsets 0.5, 0.5, 0, 0
set autoscale xfix
do for [data in "MUTAG PTC_MR NCI1"] {
    set title data
    plot for [i = 1:count] "corrections.tsv" \
        using (is_row(data, word(methods, i)) ? column("max_vertices") : NaN):(column(measure)) \
        with linespoints linetype i title label(word(methods, i))
    unset key
}
unset multiplot
