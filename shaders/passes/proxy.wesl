// Bakes some rows of one storm's proxy.
import package::lib::puff::SURFACE_SUPPORT;
import package::lib::ray::FAR;
import package::lib::warped_box::box_from_unit;
import package::passes::shared::bindings::{clamped, frame, shape_maps, storm_slot, storms};
import package::passes::shared::density::{clear_air, storm_cloud, with_rain};
import package::passes::shared::envelope::{envelope_at, map_coordinates};
import package::passes::shared::proxy::{PROXY_RANGE, encode_proxy, scale_at};
import package::passes::shared::sampling::nearby;

@group(1) @binding(0) var<uniform> storm_index: u32;
@group(1) @binding(1) var<uniform> first_row: u32;
@group(1) @binding(2) var proxy_out: texture_storage_3d<rgba8unorm, write>;

/** Cells of a column that one invocation bakes. `run` in the engine matches it. */
const RUN = 8u;

/** Metres up or down to the nearest solid body or anvil among four points around a cell, all of them in the slab. */
fn metres_to_solid(index: u32, low: vec3f, high: vec3f, reach: f32) -> f32 {
  let storm = &storms.list[index];
  let middle = 0.5 * (low.z + high.z);
  var nearest = FAR;
  var i = 0.0;
  loop {
    let across = mix(low.xy, high.xy, fract((i * vec2f(1.0, 3.0) + vec2f(1.5, 2.5)) / 4.0));
    let body = textureSampleLevel(shape_maps, clamped, map_coordinates(index, across), 2u * index, 0.0);
    let slab = clamp(storm.bottom + storm.height * body.zw, vec2f(middle - reach), vec2f(middle + reach));
    let altitude = mix(slab.x, slab.y, (i + 0.5) / 4.0);
    let is_solid = envelope_at(index, vec3f(across, altitude), 0u).support > SURFACE_SUPPORT;
    nearest = min(nearest, select(FAR, abs(altitude - middle), is_solid));
    continuing { i += 1.0; break if i >= 4.0; }
  }
  return nearest;
}

@compute @workgroup_size(16, 2)
fn bake(@builtin(global_invocation_id) id: vec3u) {
  let index = storm_slot(storm_index);
  let size = vec3f(vec2f(textureDimensions(proxy_out).xy), frame.proxy_levels);
  let stack = vec3u(0u, 0u, index * u32(frame.proxy_levels));
  var far = clear_air();
  far.inside = -FAR;
  let empty = encode_proxy(index, vec3f(0.0), far);
  var cell = vec3u(id.x, id.y + first_row, id.z * RUN);
  let last = cell.z + RUN - 1u;
  loop {
    // Empty cells have a small loop of their own, as in the march.
    var upright: vec3f;
    var parts: u32;
    loop {
      upright = box_from_unit(storms.list[index].grid, (vec3f(cell) + 0.5) / size);
      let near = nearby(index, upright);
      parts = near.parts;
      let is_passed = parts == 0u && near.clear > 0.0 && cell.z < last;
      if is_passed {
        textureStore(proxy_out, cell + stack, empty);
        cell.z++;
      }
      continuing { break if !is_passed; }
    }
    var cloud = with_rain(storm_cloud(index, upright, parts, false), index, upright, parts);
    // Clear air says nothing of how far the cloud is, and a sheet of it may pass between the middles of two cells.
    if cloud.extinction <= 0.0 {
      let grid = storms.list[index].grid;
      let range = PROXY_RANGE * scale_at(index, upright);
      let low = box_from_unit(grid, vec3f(cell) / size);
      let metres = metres_to_solid(index, low, box_from_unit(grid, vec3f(cell + 1u) / size), range);
      cloud.inside = -clamp(metres, 0.2 * range, range);
    }
    textureStore(proxy_out, cell + stack, encode_proxy(index, upright, cloud));
    continuing { cell.z++; break if cell.z > last; }
  }
}
