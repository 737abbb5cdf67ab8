// Lattice noises that tile every `period` cells. `p` is in cells. They are for bakes: too slow for a march.
import package::lib::hash::hash3;

fn wrapped(cell: vec3i, period: i32) -> vec3i {
  return (cell % period + period) % period;
}

/** Gradient noise with quintic fades (Perlin 2002), about -1 to 1. */
fn perlin(p: vec3f, period: i32, seed: u32) -> f32 {
  let cell = vec3i(floor(p));
  let f = fract(p);
  let fade = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
  var sum = 0.0;
  for (var i = 0; i < 8; i++) {
    let corner = vec3i(i & 1, (i >> 1) & 1, i >> 2);
    let gradient = hash3(wrapped(cell + corner, period), seed) * 2.0 - 1.0;
    let weight = mix(1.0 - fade, fade, vec3f(corner));
    sum += weight.x * weight.y * weight.z * dot(gradient, f - vec3f(corner));
  }
  return sum * 1.5;
}

/** Squared distance to the nearest feature point (Worley 1996), 0 to about 1. Inverted: round caps, sharp creases. */
fn worley(p: vec3f, period: i32, seed: u32) -> f32 {
  let cell = vec3i(floor(p));
  var nearest = 1.0;
  for (var i = 0; i < 27; i++) {
    let offset = vec3i(i % 3, (i / 3) % 3, i / 9) - 1;
    let to_point = vec3f(offset) + hash3(wrapped(cell + offset, period), seed) - fract(p);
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
