// Joins the traces that each storm's march left for a block into one.
import package::lib::trace::{join_traces, pack_trace, unpack_trace};
import package::passes::shared::camera::block_noise;

@group(1) @binding(0) var storm_traces: texture_2d_array<u32>;
@group(1) @binding(1) var traces_out: texture_storage_2d_array<rgba32uint, write>;

@compute @workgroup_size(8, 8)
fn merge(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(traces_out)) { return; }
  var joined = unpack_trace(textureLoad(storm_traces, id.xy, 0, 0));
  var leader = 0u;
  var jitter = block_noise(id.xy + vec2u(5u, 17u)).x;
  for (var layer = 2u; layer < textureNumLayers(storm_traces); layer += 2u) {
    let next = unpack_trace(textureLoad(storm_traces, id.xy, layer, 0));
    let both = join_traces(joined, next, jitter);
    joined = both.trace;
    leader = select(leader, layer, both.share < 0.5);
    jitter = fract(jitter + 0.618034);
  }
  textureStore(traces_out, id.xy, 0, pack_trace(joined));
  textureStore(traces_out, id.xy, 1, textureLoad(storm_traces, id.xy, leader + 1u, 0));
}
