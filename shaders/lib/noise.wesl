// Lattice noises that tile every `period` cells. `p` is in cells. They are for bakes: too slow for a march.
// engine/runtime/noise-values.ts is their twin, for the editor, which must work with no GPU.
import package::lib::hash::hash3;

// On software adapters, integer division, conversion from a float and `min` each cost ten to forty times as much as the
// arithmetic that stands in for them here.

fn lattice_hash(cell: vec3f, period: i32, seed: u32) -> vec3f {
  let wrapped = cell - f32(period) * floor((cell + 0.5) / f32(period));
  // From 2²³ up, a float's low bits count in ones.
  return hash3(bitcast<vec3i>(wrapped + 8388608.0) & vec3i(0xffff), seed);
}

fn lesser(a: vec4f, b: vec4f) -> vec4f {
  return select(a, b, b < a);
}

fn saturated(v: vec4f) -> vec4f {
  return select(lesser(v, vec4f(1.0)), vec4f(0.0), v < vec4f(0.0));
}

/** Gradient noise with quintic fades (Perlin 2002), about -1 to 1. */
fn perlin(p: vec3f, period: i32, seed: u32) -> f32 {
  let cell = floor(p);
  let f = fract(p);
  let fade = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
  var sum = 0.0;
  for (var i = 0; i < 8; i++) {
    let corner = vec3f(vec3i(i, i >> 1, i >> 2) & vec3i(1));
    let gradient = lattice_hash(cell + corner, period, seed) * 2.0 - 1.0;
    let weight = mix(1.0 - fade, fade, corner);
    sum += weight.x * weight.y * weight.z * dot(gradient, f - corner);
  }
  return sum * 1.5;
}

/** Four by four points in one plane, in cells and ascending. They share the hashes, which are most of the cost. */
struct Block {
  x: vec4f,
  y: vec4f,
  z: f32,
}

/** The share of a lattice point at these offsets from it. */
fn fade_at(offsets: vec4f) -> vec4f {
  let f = 1.0 - lesser(abs(offsets), vec4f(1.0));
  return f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
}

/** As `perlin`, with a column for each `y`. */
fn perlin_block(p: Block, period: i32, seed: u32) -> mat4x4f {
  let below = floor(p.z);
  let dz = p.z - below - vec2f(0.0, 1.0);
  let wz = 3.0 * fade_at(dz.xyxy).xy;
  var sum = mat4x4f();
  var y = floor(p.y.x);
  loop {
    // What a row of the lattice gives each `x`: a value on the row, and a slope along y.
    var row = mat2x4f();
    var x = floor(p.x.x);
    loop {
      let lower = wz.x * (lattice_hash(vec3f(x, y, below), period, seed) - 0.5);
      let upper = wz.y * (lattice_hash(vec3f(x, y, below + 1.0), period, seed) - 0.5);
      let gradient = (lower + upper).xy;
      let wx = fade_at(p.x - x);
      row += mat2x4f(wx * (gradient.x * (p.x - x) + dot(vec2f(lower.z, upper.z), dz)), wx * gradient.y);
      continuing { x += 1.0; break if x > ceil(p.x.w); }
    }
    let wy = fade_at(p.y - y);
    sum += row * transpose(mat2x4f(wy, wy * (p.y - y)));
    continuing { y += 1.0; break if y > ceil(p.y.w); }
  }
  return sum;
}

/**
 * Squared distance to the nearest feature point (Worley 1996), at most 1, with a column for each `y`. `depth` is 1 for
 * points in space, and 0 for points in a plane.
 */
fn worley_block(p: Block, period: i32, seed: u32, depth: f32) -> mat4x4f {
  var nearest = mat4x4f(vec4f(1.0), vec4f(1.0), vec4f(1.0), vec4f(1.0));
  let first = floor(vec3f(p.x.x, p.y.x, p.z)) - vec3f(1.0, 1.0, depth);
  let last = floor(vec3f(p.x.w, p.y.w, p.z)) + vec3f(1.0, 1.0, depth);
  var cell = first;
  loop {
    let point = cell + lattice_hash(cell, period, seed);
    let dz = depth * (point.z - p.z);
    let along = (point.x - p.x) * (point.x - p.x) + dz * dz;
    let across = (point.y - p.y) * (point.y - p.y);
    nearest = mat4x4f(
      lesser(nearest[0], along + across.x), lesser(nearest[1], along + across.y),
      lesser(nearest[2], along + across.z), lesser(nearest[3], along + across.w),
    );
    continuing {
      let ends_row = cell.x >= last.x;
      let ends_plane = ends_row & (cell.y >= last.y);
      cell = select(cell + vec3f(1.0, f32(ends_row), f32(ends_plane)), first, vec3(ends_row, ends_plane, false));
      break if cell.z > last.z;
    }
  }
  return nearest;
}
