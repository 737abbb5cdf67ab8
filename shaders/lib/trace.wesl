// What the march found along one ray, and the texel that carries it to the lighting.

const IN_MIST = 8u;

struct Trace {
  transmittance: f32,
  /** Mean distance of what was seen, metres. */
  distance: f32,
  /** Distances of the two points to light, and their storms, with `IN_MIST` added for a point in rain or dust. */
  points: vec2f,
  owners: vec2u,
  steps: u32,
}

fn pack_trace(trace: Trace) -> vec4u {
  let small = u32(trace.transmittance * 65535.0 + 0.5) | (trace.owners.x << 16u) | (trace.owners.y << 20u)
    | (min(trace.steps, 255u) << 24u);
  return vec4u(bitcast<vec3u>(vec3f(trace.points, trace.distance)), small);
}

fn unpack_trace(texel: vec4u) -> Trace {
  let distances = bitcast<vec3f>(texel.xyz);
  let owners = vec2u(extractBits(texel.w, 16u, 4u), extractBits(texel.w, 20u, 4u));
  return Trace(f32(texel.w & 0xffffu) / 65535.0, distances.z, distances.xy, owners, texel.w >> 24u);
}
