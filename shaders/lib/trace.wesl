// What the march found along one ray, and the texel that carries it to the lighting.

struct Trace {
  transmittance: f32,
  /** Mean distance of what was seen, metres. */
  distance: f32,
  /** Distances of the two points to light, and their storms. */
  points: vec2f,
  owners: vec2u,
  steps: u32,
}

fn pack_trace(trace: Trace) -> vec4u {
  let small = u32(trace.transmittance * 65535.0 + 0.5) | (trace.owners.x << 16u) | (trace.owners.y << 19u) | (min(trace.steps, 1023u) << 22u);
  return vec4u(bitcast<vec3u>(vec3f(trace.points, trace.distance)), small);
}

fn unpack_trace(texel: vec4u) -> Trace {
  let distances = bitcast<vec3f>(texel.xyz);
  let owners = vec2u(extractBits(texel.w, 16u, 3u), extractBits(texel.w, 19u, 3u));
  return Trace(f32(texel.w & 0xffffu) / 65535.0, distances.z, distances.xy, owners, texel.w >> 22u);
}
