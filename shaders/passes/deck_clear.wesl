// Empties the deck's layer, once, for a scene that has no deck.
import package::lib::trace::empty_tally;
import package::passes::shared::cloud_layer::{CloudLayer, store_layer};
import package::passes::shared::flash_light::CloudLight;

@group(1) @binding(0) var layer_out: texture_storage_2d_array<rgba32uint, write>;

@compute @workgroup_size(8, 8)
fn clear(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(layer_out)) { return; }
  store_layer(layer_out, id.xy, CloudLayer(empty_tally(0.0).trace, CloudLight()));
}
