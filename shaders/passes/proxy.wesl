// Bakes some rows of one storm's proxy.
import package::lib::warped_box::box_from_unit;
import package::passes::shared::bindings::{frame, storm_slot, storms};
import package::passes::shared::density::{clear_air, storm_cloud, with_rain};
import package::passes::shared::proxy::encode_proxy;
import package::passes::shared::sampling::nearby;

@group(1) @binding(0) var<uniform> storm_index: u32;
@group(1) @binding(1) var<uniform> first_row: u32;
@group(1) @binding(2) var proxy_out: texture_storage_3d<rgba8unorm, write>;

/** Cells of a column that one invocation bakes. `run` in the engine matches it. */
const RUN = 8u;

@compute @workgroup_size(16, 2)
fn bake(@builtin(global_invocation_id) id: vec3u) {
  let index = storm_slot(storm_index);
  let size = vec3f(vec2f(textureDimensions(proxy_out).xy), frame.proxy_levels);
  let stack = vec3u(0u, 0u, index * u32(frame.proxy_levels));
  let empty = encode_proxy(index, vec3f(0.0), clear_air());
  var cell = vec3u(id.x, id.y + first_row, id.z * RUN);
  let last = cell.z + RUN - 1u;
  loop {
    // Empty cells have a small loop of their own, as in the march.
    var upright: vec3f;
    var parts: u32;
    loop {
      upright = box_from_unit(storms.list[index].grid, (vec3f(cell) + 0.5) / size);
      parts = nearby(index, upright).parts;
      let is_passed = parts == 0u && cell.z < last;
      if is_passed {
        textureStore(proxy_out, cell + stack, empty);
        cell.z++;
      }
      continuing { break if !is_passed; }
    }
    let cloud = with_rain(storm_cloud(index, upright, parts, false), index, upright, parts);
    textureStore(proxy_out, cell + stack, encode_proxy(index, upright, cloud));
    continuing { cell.z++; break if cell.z > last; }
  }
}
