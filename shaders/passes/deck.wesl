// The cloud material, for one ray of each block.
import package::passes::shared::camera::slab_block;
import package::passes::shared::cloud_layer::store_layer;
import package::passes::shared::deck_layer::deck_layer;
import package::passes::shared::material_guard::report_run_away;

@group(1) @binding(0) var<uniform> slab: u32;
@group(1) @binding(1) var layer_out: texture_storage_2d_array<rgba32uint, write>;

@compute @workgroup_size(8, 4)
fn march(@builtin(global_invocation_id) id: vec3u) {
  let block_id = slab_block(id.xy, slab);
  if any(block_id >= textureDimensions(layer_out)) { return; }
  store_layer(layer_out, block_id, deck_layer(block_id));
  report_run_away();
}
