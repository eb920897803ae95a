# weight: the feature's total count in the background (exact model)
# histogram: [count, records with exactly that count] (simplified model)
graphrank: priors
version: 1
records: 4
features:
- name: apple
  weight: 6
  histogram: [[1, 1], [2, 1], [3, 1]]
- name: "no"
  weight: 3
  histogram: [[1, 3]]
- name: 'pear: ripe'
  weight: 1
  histogram: [[1, 1]]
