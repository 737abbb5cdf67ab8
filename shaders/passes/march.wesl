// One ray of each block, through each storm.
import package::passes::shared::bindings::storm_slot;
import package::passes::shared::camera::slab_block;
import package::passes::shared::storm_trace::store_storm;

@group(1) @binding(0) var<uniform> slab: u32;
@group(1) @binding(1) var traces_out: texture_storage_2d_array<rgba32uint, write>;

@compute @workgroup_size(8, 4)
fn march(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
  let block_id = slab_block(id.xy, slab);
  if all(block_id < textureDimensions(traces_out)) { store_storm(traces_out, block_id, storm_slot(group.z)); }
}
