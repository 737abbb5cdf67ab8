// The composite's `display` in stages, for an adapter on which a pixel pays for every branch. `sort` finishes the
// pixels that are only cloud and sky, and lists each of the others for the least of three kernels that can draw it.
import package::lib::tone_map::for_screen;
import package::passes::shared::bindings::frame;
import package::passes::shared::buildings::buildings_near;
import package::passes::shared::camera::{pixel_ray, whole_pixel};
import package::passes::shared::cloud_cut::cloud_layer;
import package::passes::shared::heavens::{has_heavenly_light, heavenly_light};
import package::passes::shared::picture::{drops_at, exposed, picture, with_drops};
import package::passes::shared::sky::{sky_place, sky_radiance};
import package::passes::shared::surface::{has_terrain, stored_surface};
import package::passes::shared::trees::{are_trees_drawn, may_meet_trees};

/** The lists, in the order of `stages` in the engine. Each has room for the whole picture. */
const HEAVENS = 0u;
const LAND = 1u;
const BUILDINGS = 2u;

@group(1) @binding(0) var display_out: texture_storage_2d<rgba8unorm, write>;
@group(1) @binding(1) var<storage, read_write> counts_out: array<atomic<u32>, 4>;
@group(1) @binding(2) var<storage, read_write> lists_out: array<u32>;
@group(1) @binding(3) var<storage> counts: array<u32, 4>;
@group(1) @binding(4) var<storage> lists: array<u32>;
@group(1) @binding(5) var<uniform> stage: u32;

fn show(pixel: vec2u, color: vec3f) {
  textureStore(display_out, pixel, vec4f(for_screen(color, whole_pixel(pixel)), 1.0));
}

fn list_start(list: u32) -> u32 {
  return list * frame.size.x * frame.size.y;
}

fn listed(index: u32) -> vec2u {
  let packed = lists[list_start(stage) + index];
  return vec2u(packed & 65535u, packed >> 16u);
}

@compute @workgroup_size(16, 8)
fn sort(@builtin(global_invocation_id) id: vec3u) {
  let pixel = id.xy;
  if any(pixel >= frame.size) { return; }
  let layer = textureLoad(cloud_layer, pixel, 0);
  let ray = pixel_ray(vec2f(pixel) + 0.5);
  let has_lights = layer.a > 0.0 && has_heavenly_light(ray);
  let has_buildings = buildings_near(pixel) != 0u;
  var has_land = (may_meet_trees(ray) && (layer.a > 0.0 || are_trees_drawn())) || has_buildings;
  if has_terrain() { has_land = has_land || stored_surface(vec2f(pixel)).cover > 0.0; }
  if has_land || has_lights || drops_at(pixel) != 0u {
    let list = select(HEAVENS, select(LAND, BUILDINGS, has_buildings), has_land);
    lists_out[list_start(list) + atomicAdd(&counts_out[list], 1u)] = pixel.x | (pixel.y << 16u);
  } else {
    show(pixel, exposed(layer.rgb + layer.a * sky_radiance(sky_place(ray.direction))));
  }
}

// These two are given few invocations, each of which draws many pixels, so that an empty list costs next to nothing.

@compute @workgroup_size(16)
fn heavens(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let count = counts[stage];
  var index = id.x;
  if index >= count { return; }
  loop {
    let pixel = listed(index);
    let layer = textureLoad(cloud_layer, pixel, 0);
    let ray = pixel_ray(vec2f(pixel) + 0.5);
    let sky = sky_radiance(sky_place(ray.direction)) + heavenly_light(ray);
    show(pixel, exposed(with_drops(vec4f(layer.rgb + layer.a * sky, 1.0), ray, pixel).rgb));
    continuing { index += 16u * groups.x; break if index >= count; }
  }
}

@compute @workgroup_size(16)
fn scenery(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let count = counts[stage];
  var index = id.x;
  if index >= count { return; }
  loop {
    let pixel = listed(index);
    show(pixel, picture(pixel).rgb);
    continuing { index += 16u * groups.x; break if index >= count; }
  }
}
