// The march of a lone storm and then the built-in deck, in one dispatch. No two dispatches overlap, and a large GPU
// ends each with little to do but its longest rays. Here the deck's rays fill that time.
import package::passes::shared::camera::slab_block;
import package::passes::shared::cloud_layer::store_layer;
import package::passes::shared::deck_layer::deck_layer;
import package::passes::shared::storm_trace::store_storm;

@group(1) @binding(0) var<uniform> slab: u32;
@group(1) @binding(1) var traces_out: texture_storage_2d_array<rgba32uint, write>;
@group(1) @binding(2) var layer_out: texture_storage_2d_array<rgba32uint, write>;

@compute @workgroup_size(8, 4)
fn march(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
  let block_id = slab_block(id.xy, slab);
  if any(block_id >= textureDimensions(traces_out)) { return; }
  if group.z == 0u {
    store_storm(traces_out, block_id, 0u);
  } else {
    store_layer(layer_out, block_id, deck_layer(block_id));
  }
}
