heading = "CPU seconds on one thread"
measure = "seconds"
count = 6
set logscale y
load "by-limit.gp"
