load "methods.gp"
set multiplot layout 1,2 \
    title "Share of shuffles with any discovery, with 95% intervals; alpha is 0.05" font ",15"
set yrange [0:0.1]
set xrange [2:12]
set xtics 4,6
set arrow from graph 0, first 0.05 to graph 1, first 0.05 nohead dashtype 2 linecolor "#555555"
do for [data in "MUTAG PTC_MR"] {
    set title data
    plot for [i = 1:5] "error-rates.tsv" \
        using (is_row(data, word(methods, i)) ? column("setting") + (i - 3) * 0.4 : NaN) \
            :"share":"low":"high" with yerrorbars linetype i title label(word(methods, i))
    unset key
}
unset multiplot
