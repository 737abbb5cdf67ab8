// The buffer in which raindrops and snowflakes add up for each pixel: their cover, and that cover weighted by the sky
// and by the sun that reach them, in ten bits each.

/** Counts for a cover of 1. Eight times that fits. */
const FULL_COVER = 128.0;

fn pack_drops(sums: vec3f) -> u32 {
  return dot(vec3u(sums * FULL_COVER + 0.5), vec3u(1u, 1u << 10u, 1u << 20u));
}

fn unpack_drops(packed: u32) -> vec3f {
  return vec3f((vec3u(packed) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) / FULL_COVER;
}
