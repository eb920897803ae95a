graphrank: basis
version: 1
features:
- name: ring
  pattern: A[1]B[1]B[1]@0
  vertices: [A, B, B]
  edges: [[0, 1, "1"], [1, 2, "1"], [2, 0, "1"]]
- pattern: B
  vertices: [B]
  edges: []
- pattern: B[a%3Db]no
  vertices: [B, "no"]
  edges: [[0, 1, a=b]]
- pattern: A-Z
  vertices: [A, Z]
  edges: [[0, 1]]
