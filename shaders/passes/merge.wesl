// Joins the traces that each storm's march left for a block into one. Storms absorb independently, so their
// transmittances multiply, and a point counts as far as the other storms' points leave it in view.
import package::lib::trace::{Trace, pack_trace, unpack_trace};
import package::passes::shared::camera::block_noise;

@group(1) @binding(0) var storm_traces: texture_2d_array<u32>;
@group(1) @binding(1) var storm_motions: texture_2d_array<f32>;
@group(1) @binding(2) var traces_out: texture_storage_2d<rgba32uint, write>;
@group(1) @binding(3) var motion_out: texture_storage_2d<rgba16float, write>;

/** What each of a trace's two points adds to the pixel. */
fn weights_of(own: Trace, other: Trace) -> vec2f {
  let hidden = 0.5 * (vec2f(other.points.xx < own.points) + vec2f(other.points.yy < own.points));
  return 0.5 * (1.0 - own.transmittance) * (1.0 - (1.0 - other.transmittance) * hidden);
}

@compute @workgroup_size(8, 8)
fn merge(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(traces_out)) { return; }
  var joined = unpack_trace(textureLoad(storm_traces, id.xy, 0, 0));
  var leader = 0u;
  var jitter = block_noise(id.xy + vec2u(5u, 17u)).x;
  for (var index = 1u; index < textureNumLayers(storm_traces); index++) {
    let next = unpack_trace(textureLoad(storm_traces, id.xy, index, 0));
    joined.steps += next.steps;
    if next.transmittance >= 1.0 { continue; }
    let weights = vec4f(weights_of(joined, next), weights_of(next, joined));
    let sums = vec3f(weights.x, weights.x + weights.y, weights.x + weights.y + weights.z);
    let total = sums.z + weights.w;
    let draws = 0.5 * total * (vec2f(0.0, 1.0) + jitter);
    let chosen = vec2u(dot(vec3u(sums <= vec3f(draws.x)), vec3u(1u)), dot(vec3u(sums <= vec3f(draws.y)), vec3u(1u)));
    let points = vec4f(joined.points, next.points);
    let owners = vec4u(joined.owners, next.owners);
    joined = Trace(
      joined.transmittance * next.transmittance,
      mix(next.distance, joined.distance, sums.y / total),
      vec2f(points[chosen.x], points[chosen.y]),
      vec2u(owners[chosen.x], owners[chosen.y]),
      joined.steps,
    );
    leader = select(leader, index, sums.y < 0.5 * total);
    jitter = fract(jitter + 0.618034);
  }
  textureStore(traces_out, id.xy, pack_trace(joined));
  textureStore(motion_out, id.xy, textureLoad(storm_motions, id.xy, leader, 0));
}
