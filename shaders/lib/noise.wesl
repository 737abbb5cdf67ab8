// Lattice noises that tile every `period` cells. `p` is in cells. They are for bakes: too slow for a march.
import package::lib::hash::hash3;

/** The remainder of whole numbers, in floats: integer division is many times slower on software adapters. */
fn wrapped(cell: vec3f, period: f32) -> vec3f {
  return cell - period * floor((cell + 0.5) / period);
}

fn lattice_hash(cell: vec3f, period: i32, seed: u32) -> vec3f {
  return hash3(vec3i(wrapped(cell, f32(period))), seed);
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

/** Squared distance to the nearest feature point (Worley 1996), 0 to about 1. Inverted: round caps, sharp creases. */
fn worley(p: vec3f, period: i32, seed: u32) -> f32 {
  let cell = floor(p);
  var nearest = 1.0;
  for (var i = 0; i < 27; i++) {
    let offset = wrapped(floor((f32(i) + 0.5) / vec3f(1.0, 3.0, 9.0)), 3.0) - 1.0;
    let to_point = offset + lattice_hash(cell + offset, period, seed) - fract(p);
    nearest = min(nearest, dot(to_point, to_point));
  }
  return nearest;
}

/** One component of the curl of a three-part Perlin potential (Bridson et al. 2007), about -1 to 1. */
fn curl(p: vec3f, period: i32, seed: u32, axis: u32) -> f32 {
  let a = (axis + 1u) % 3u;
  let b = (axis + 2u) % 3u;
  return 0.35 * (slope(p, period, seed + b, a) - slope(p, period, seed + a, b));
}

fn slope(p: vec3f, period: i32, seed: u32, axis: u32) -> f32 {
  let step = select(vec3f(0.0), vec3f(0.05), vec3u(0u, 1u, 2u) == vec3u(axis));
  return (perlin(p + step, period, seed) - perlin(p - step, period, seed)) * 10.0;
}
