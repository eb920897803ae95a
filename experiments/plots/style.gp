# Loaded before every plot. Tables are TSV, and their columns are chosen by name.
look = 'dynamic font "sans,13" background "white" noenhanced'
set terminal svg size 720,440 @look
set datafile separator tab
set datafile columnheaders
set border 3 linecolor "#555555"
set tics nomirror out scale 0.6
set grid linetype 1 linecolor "#e6e6e6"
set key reverse Left samplen 2
set format "%.7g"

# Okabe and Ito's colours, which readers with any colour vision can tell apart.
set linetype 1 linecolor "#0072b2" linewidth 2 pointtype 7 pointsize 0.6
set linetype 2 linecolor "#d55e00" linewidth 2 pointtype 5 pointsize 0.6
set linetype 3 linecolor "#009e73" linewidth 2 pointtype 9 pointsize 0.7
set linetype 4 linecolor "#cc79a7" linewidth 2 pointtype 13 pointsize 0.7
