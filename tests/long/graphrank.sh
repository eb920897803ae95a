# shellcheck shell=bash

test_the_azt_core_ranks_first_among_the_actives() {
    need_shared
    gr-import --classes "$SHARED/data/graphs/hiv.classes" "$SHARED/data/graphs/hiv_kekule.gspan.gz" >hiv.grs
    gr-select --class CA hiv.grs | gr-mine --closed --min-support 5% |
        gr-featurize --basis subgraphs:3 --features 30 --weights 1,0,0,0 |
        gr-priors --background hiv.grs | gr-pvalue | gr-select --top 1 >best.grs
    expect_equal $'19\t60' "$(columns edges,support best.grs)"
    expect_near -226.036369 "$(columns log10_p best.grs)" 1e-6
}

test_every_model_scores_msnbc() {
    need_shared
    gr-import --format baskets "$SHARED/data/vectors/msnbc990928.seq.gz" |
        gr-closedvect --min-support 0.1% | gr-priors >msnbc.grs
    for model in simplified lower-bound exact upper-bound; do
        gr-pvalue --model $model msnbc.grs | columns log10_p >$model.txt
    done
    columns vector msnbc.grs | paste - simplified.txt >simplified.tsv
    expect_near -10219.9624 "$(sed -n 's/^on-air=2;misc=3\t//p' simplified.tsv)" 1e-4
    expect_near -1230.7628 "$(sed -n 's/^frontpage=7;news=1\t//p' simplified.tsv)" 1e-4
    expect_near -0.3002 "$(sed -n 's/^frontpage=8\t//p' simplified.tsv)" 1e-4
    expect_equal 11943 "$(paste lower-bound.txt exact.txt upper-bound.txt |
        awk '$2 ~ /[0-9]$/ && $1 <= $2 + 1e-6 && $2 <= $3 + 1e-6 { n++ } END { print n }')"
}
