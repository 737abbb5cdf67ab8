// Where a storm's cloud can be, at any time. `occupy` bounds the envelope over each cell of a coarse grid
// from the extremes of the maps and profiles that the cell touches. Three `spread` dispatches, one per axis, turn that
// into the exact distance between each empty cell and the nearest occupied one: in space, and within its own level.
import package::lib::plates::plate_flare;
import package::lib::puff::puff_peak;
import package::lib::storm::{CLOUD_PART, FUNNEL_PART, RAIN_PART};
import package::lib::warped_box::box_from_unit;
import package::passes::shared::bindings::{profiles, shape_maps, storms};
import package::passes::shared::density::LEAST_SUPPORT;
import package::passes::shared::envelope::{join, map_coordinates};
import package::passes::shared::sampling::BOUNDS_LEVELS;

@group(1) @binding(0) var<uniform> storm_index: u32;
@group(1) @binding(1) var<uniform> axis: u32;
@group(1) @binding(2) var distances: texture_3d<f32>;
@group(1) @binding(3) var distances_out: texture_storage_3d<rg32float, write>;

const UNKNOWN = 1e6;

/** The extremes of the two shape maps over a rectangle. */
struct MapRange {
  body_low: vec4f,
  body_high: vec4f,
  anvil_low: vec4f,
  anvil_high: vec4f,
}

fn grid_size() -> vec3u {
  return vec3u(textureDimensions(distances_out).xy, BOUNDS_LEVELS);
}

fn corner(cell: vec3u) -> vec3f {
  return box_from_unit(storms.list[storm_index].grid, vec3f(cell) / vec3f(grid_size()));
}

fn stacked(cell: vec3u) -> vec3u {
  return cell + vec3u(0u, 0u, storm_index * BOUNDS_LEVELS);
}

fn map_range(low: vec2f, high: vec2f) -> MapRange {
  let side = vec2f(textureDimensions(shape_maps));
  let first = vec2u(max(map_coordinates(storm_index, low) * side - 0.5, vec2f(0.0)));
  let last = vec2u(max(ceil(map_coordinates(storm_index, high) * side - 0.501), vec2f(0.0)));
  var range = MapRange(vec4f(1e4), vec4f(-1e4), vec4f(1e4), vec4f(-1e4));
  for (var y = first.y; y <= last.y; y++) {
    for (var x = first.x; x <= last.x; x++) {
      let body = textureLoad(shape_maps, vec2u(x, y), 2u * storm_index, 0);
      let anvil = textureLoad(shape_maps, vec2u(x, y), 2u * storm_index + 1u, 0);
      range = MapRange(
        min(range.body_low, body), max(range.body_high, body),
        min(range.anvil_low, anvil), max(range.anvil_high, anvil),
      );
    }
  }
  return range;
}

/** The greatest value of each profile surface, at any key, over ranges of its two coordinates. */
fn profile_peak(across: vec2f, up: vec2f) -> vec3f {
  let first = vec2u(saturate(vec2f(across.x, up.x)) * 127.0);
  let last = vec2u(ceil(saturate(vec2f(across.y, up.y)) * 127.0));
  var peak = vec3f(0.0);
  for (var y = first.y; y <= last.y; y++) {
    for (var x = first.x; x <= last.x; x++) {
      peak = max(peak, textureLoad(profiles, vec2u(x, y), 2u * storm_index + 1u, 0).rgb);
    }
  }
  return peak;
}

/** The greatest support between two altitudes over a rectangle of the maps. */
fn support_bound(range: MapRange, altitudes: vec2f) -> f32 {
  let storm = &storms.list[storm_index];
  let layer = (altitudes - storm.bottom) / storm.height;
  if layer.y <= range.body_low.z || layer.x >= range.body_high.w { return 0.0; }
  // Local height falls as either side of the slab rises.
  let highest = (layer.y - range.body_low.z) / max(range.body_low.w - range.body_low.z, 1e-4);
  let height = saturate(vec2f(
    (layer.x - range.body_high.z) / max(range.body_high.w - range.body_high.z, 1e-4),
    select(1.0, highest, layer.y < range.body_low.w),
  ));
  let columns = vec2f(range.body_low.y, range.body_high.y);
  var body = saturate(range.body_high.x * plate_flare(storm.structure.plates, height.x));
  let softness = vec2f(range.anvil_low.z, range.anvil_high.z);
  if body > 0.0 { body *= profile_peak(columns, height).r * profile_peak(softness, height).b; }
  let depth = (1.0 - height.yx) / storm.anvil_depth;
  var anvil = select(0.0, max(range.anvil_high.x, range.anvil_high.y), depth.x < 1.0);
  if anvil > 0.0 { anvil *= profile_peak(columns, depth).g; }
  return join(body, anvil);
}

fn parts_in(range: MapRange, low: vec3f, high: vec3f) -> u32 {
  let structure = &storms.list[storm_index].structure;
  var support = support_bound(range, vec2f(low.z, high.z));
  var parts = CLOUD_PART;
  for (var i = 0u; i < structure.puff_count; i++) {
    let peak = puff_peak(structure.puffs[i], low, high);
    support = join(support, peak);
    parts |= u32(peak > 0.0) << i;
  }
  return select(0u, parts, support > LEAST_SUPPORT)
    | select(0u, RAIN_PART, all(low < structure.rain.high) && all(high > structure.rain.low))
    | select(0u, FUNNEL_PART, all(low < structure.funnel.high) && all(high > structure.funnel.low));
}

@compute @workgroup_size(8, 8)
fn occupy(@builtin(global_invocation_id) id: vec3u) {
  let range = map_range(corner(id).xy, corner(id + 1u).xy);
  for (var level = 0u; level < BOUNDS_LEVELS; level++) {
    let cell = vec3u(id.xy, level);
    let parts = parts_in(range, corner(cell), corner(cell + 1u));
    textureStore(distances_out, stacked(cell), vec4f(select(-f32(parts), UNKNOWN, parts == 0u)));
  }
}

@compute @workgroup_size(4, 4, 4)
fn spread(@builtin(global_invocation_id) id: vec3u) {
  let own = textureLoad(distances, stacked(id), 0);
  var nearest = own.x;
  let along = vec3u(0u, 1u, 2u) == vec3u(axis);
  let extent = vec2f(corner(id)[axis], corner(id + 1u)[axis]);
  // Outward in both directions, until no farther cell could be nearer.
  for (var side = -1; side <= 1; side += 2) {
    for (var i = i32(id[axis]) + side; i >= 0 && i < i32(grid_size()[axis]); i += side) {
      let other = select(id, vec3u(u32(i)), along);
      let gap = select(extent.x - corner(other + 1u)[axis], corner(other)[axis] - extent.y, side > 0);
      if gap >= nearest { break; }
      nearest = min(nearest, length(vec2f(gap, max(textureLoad(distances, stacked(other), 0).x, 0.0))));
    }
  }
  textureStore(distances_out, stacked(id), vec4f(nearest, select(nearest, own.y, axis == 2u), 0.0, 0.0));
}
