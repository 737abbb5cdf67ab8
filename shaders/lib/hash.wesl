/** Three values in 0–1 from a lattice point: pcg3d (Jarzynski and Olano 2020, "Hash Functions for GPU Rendering"). */
fn hash3(cell: vec3i, seed: u32) -> vec3f {
  var v = (vec3u(cell) + seed * vec3u(7919u, 104729u, 1299709u)) * 1664525u + 1013904223u;
  v = stir(v);
  v = stir(v ^ (v >> vec3u(16u)));
  return vec3f(v >> vec3u(8u)) / 16777216.0;
}

fn stir(v: vec3u) -> vec3u {
  let x = v.x + v.y * v.z;
  let y = v.y + v.z * x;
  return vec3u(x, y, v.z + x * y);
}
