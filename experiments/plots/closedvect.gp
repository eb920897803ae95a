set terminal svg size 1040,800 @look
set multiplot layout 2,2
set xlabel "minimum support, %"
set logscale y
set key below maxcols 2 height 1
set bmargin 8

do for [i = 1:2] {
    table = "closedvect-".word("compounds msnbc", i).".tsv"
    name = word("Actives MSNBC", i)
    model = word("exact simplified", i)

    set title sprintf("%s: time (Figure %da)", name, 12 + i)
    set ylabel "CPU seconds"
    plot table using "percent":"count_s" with linespoints title "count only", \
         "" using "percent":"simplified_s" with linespoints title "all, simplified", \
         "" using "percent":"exact_s" with linespoints title "all, exact", \
         "" using "percent":"top10_s" with linespoints title "top 10, ".model

    set title sprintf("%s: closed sub-vectors (Figure %db)", name, 12 + i)
    set ylabel "number"
    plot table using "percent":"closed" with linespoints title "all", \
         "" using "percent":"significant" with linespoints title "p <= 0.01, ".model
}

unset multiplot
