heading = "Significant subgraphs"
measure = "significant"
count = 5
load "by-limit.gp"
