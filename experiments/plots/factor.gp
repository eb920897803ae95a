heading = "Correction factor: alpha / threshold"
measure = "factor"
count = 4
set logscale y
load "by-limit.gp"
