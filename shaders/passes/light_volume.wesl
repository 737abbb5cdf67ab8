// Optical depth toward the sun through one storm, on a grid whose x axis runs with the sunlight. Each column is then
// a running sum, so a cell costs one sample of the proxy. The sums are half floats, laid out to be copied in.
import package::lib::cloud_scattering::{STORM_HALF_DEPTH, encode_depth};
import package::lib::edge::step_depth;
import package::lib::ray::span_in_box;
import package::lib::storm::upright_from_local;
import package::lib::warped_box::{box_from_unit, distance_to_box, unit_from_box};
import package::passes::shared::bindings::{light_volume, frame, storms};
import package::passes::shared::density::CLEAR_EDGE;
import package::passes::shared::proxy::proxy_at;

@group(1) @binding(0) var<uniform> storm_index: u32;
@group(1) @binding(1) var<uniform> first_row: u32;
@group(1) @binding(2) var<storage, read_write> columns: array<u32>;

/** A copy's rows are 256 bytes apart. */
const WORDS_PER_COLUMN = 64u;

fn light_position(cell: vec3u) -> vec3f {
  let size = vec3f(vec2f(textureDimensions(light_volume).xy), frame.light_rows);
  return box_from_unit(storms.list[storm_index].light, (vec3f(cell) + 0.5) / size);
}

/** A cell's edge field, extinction, mist, and metres along the light. */
fn probe(cell: vec3u) -> vec4f {
  let storm = &storms.list[storm_index];
  let position = light_position(cell);
  let upright = upright_from_local(storm, position * storm.light_from_local + storm.light_origin);
  let found = proxy_at(storm_index, upright);
  let within = vec3f(found.inside / max(found.softness, 1.0), found.extinction, found.mist);
  return vec4f(select(vec3f(CLEAR_EDGE, 0.0, 0.0), within, distance_to_box(storm.grid, upright) <= 0.0), position.x);
}

fn depth_across(a: vec4f, b: vec4f) -> f32 {
  return step_depth(a.xy, b.xy, b.w - a.w) + 0.5 * (a.z + b.z) * (b.w - a.w);
}

/** The words of a column between which it crosses the storm's hull. */
fn words_in_hull(column: vec2u) -> vec2u {
  let storm = &storms.list[storm_index];
  let across = light_position(vec3u(0u, column)).yz;
  let origin = vec3f(0.0, across) * storm.light_from_local + storm.light_origin;
  let span = span_in_box(origin, vec3f(1.0, 0.0, 0.0) * storm.light_from_local, storm.grid.low, storm.hull_high);
  let ends = vec2f(unit_from_box(storm.light, span.xxx).x, unit_from_box(storm.light, span.yyy).x);
  let words = f32(textureDimensions(light_volume).x / 2u);
  return select(vec2u(0u), vec2u(clamp(ends * words + vec2f(-0.5, 1.5), vec2f(0.0), vec2f(words))), span.x < span.y);
}

@compute @workgroup_size(32)
fn integrate(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(light_volume);
  let column = vec2u(id.x, id.y + first_row);
  let first_word = (id.y * size.y + id.x) * WORDS_PER_COLUMN;
  let crossing = words_in_hull(column);
  var depth = 0.0;
  var previous = vec4f(CLEAR_EDGE, 0.0, 0.0, light_position(vec3u(2u * crossing.x, column)).x);
  for (var word = crossing.x; word < crossing.y; word++) {
    let first = probe(vec3u(2u * word, column));
    let second = probe(vec3u(2u * word + 1u, column));
    let halfway = depth + depth_across(previous, first);
    depth = halfway + depth_across(first, second);
    previous = second;
    let pair = vec2f(encode_depth(halfway, STORM_HALF_DEPTH), encode_depth(depth, STORM_HALF_DEPTH));
    columns[first_word + word] = pack2x16float(pair);
  }
  let beyond = pack2x16float(vec2f(encode_depth(depth, STORM_HALF_DEPTH)));
  for (var word = 0u; word < crossing.x; word++) { columns[first_word + word] = 0u; }
  for (var word = crossing.y; word < size.x / 2u; word++) { columns[first_word + word] = beyond; }
}
