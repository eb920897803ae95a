# What the plots of the corrections share: a style for each method, and one key under all panels.
methods = "bonferroni tarone closed westfall-young fdr decremental"
set linetype 5 linecolor "#e69f00" linewidth 2 pointtype 11 pointsize 0.7
set linetype 6 linecolor "#555555" linewidth 2 pointtype 6 pointsize 0.6
label(method) = method eq "closed" ? "tarone --closed" : method
is_row(data, method) = strcol("data") eq data && strcol("method") eq method

set terminal svg size 1040,440 @look
set xlabel "size limit, vertices"
set bmargin 6
set key vertical maxrows 1 at screen 0.5, 0.02 center bottom width -4
