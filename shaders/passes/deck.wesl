// Marches and lights the deck, for one ray of each block.
import package::lib::false_color::{LIGHT_VIEW, OPACITY_VIEW, STEPS_VIEW};
import package::lib::trace::IN_MIST;
import package::passes::shared::bindings::{frame, sky_light};
import package::passes::shared::camera::{block_noise, block_position, pixel_ray, slab_block};
import package::passes::shared::cloud_layer::{seen_layer, store_layer};
import package::passes::shared::deck_light::deck_light;
import package::passes::shared::deck_march::{lit_point, trace_deck};
import package::passes::shared::flash_light::CloudLight;
import package::passes::shared::sky::sky_place;
import package::passes::shared::surface::ray_end;

@group(1) @binding(0) var<uniform> slab: u32;
@group(1) @binding(1) var layer_out: texture_storage_2d_array<rgba32uint, write>;

@compute @workgroup_size(8, 4)
fn march(@builtin(global_invocation_id) id: vec3u) {
  let block_id = slab_block(id.xy, slab);
  if any(block_id >= textureDimensions(layer_out)) { return; }
  let position = block_position(block_id);
  let ray = pixel_ray(position);
  let jitter = block_noise(block_id + vec2u(11u, 29u));
  let trace = trace_deck(ray, ray_end(ray, position), jitter.xy);
  var light: CloudLight;
  if trace.transmittance < 1.0 && frame.view != STEPS_VIEW && frame.view != OPACITY_VIEW {
    let chosen = u32(jitter.z < 0.5);
    light = deck_light(lit_point(ray, trace.points[chosen]), ray.direction);
    if trace.owners[chosen] == IN_MIST && frame.view != LIGHT_VIEW { light.radiance = 0.55 * sky_light.overcast; }
  }
  store_layer(layer_out, block_id, seen_layer(sky_place(ray.direction), trace, light));
}
