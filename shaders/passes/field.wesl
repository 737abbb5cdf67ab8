// Marches and lights the placed and scattered clouds for one ray of each block, and joins them to the deck.
import package::lib::false_color::{GRID_VIEW, OPACITY_VIEW, STEPS_VIEW, heat_color};
import package::lib::ray::{Ray, point_on, span_below};
import package::lib::trace::Trace;
import package::passes::shared::bindings::{frame, sky_light};
import package::passes::shared::camera::{
  block_noise, block_position, picture_position, pixel_angle, pixel_ray, slab_block,
};
import package::passes::shared::cloud_layer::{CloudLayer, join_layers, load_layer, seen_layer, store_layer};
import package::passes::shared::field_grid::{CHUNK_SIDE, FIELD_RANGE, field, field_cell};
import package::passes::shared::field_light::field_light;
import package::passes::shared::field_march::trace_field;
import package::passes::shared::flash_light::CloudLight;
import package::passes::shared::sky::sky_place;
import package::passes::shared::surface::ray_end;

@group(1) @binding(0) var<uniform> slab: u32;
@group(1) @binding(1) var deck_layer: texture_2d_array<u32>;
@group(1) @binding(2) var layer_out: texture_storage_2d_array<rgba32uint, write>;

/** The number of clouds in a cell that the `grid` view shows as white. */
const FULLEST_CELL = 24.0;

/** How fully a pixel, `footprint` metres long each way, is on the side of a square. Lines fade as they crowd. */
fn on_line(from_corner: vec2f, side: f32, footprint: vec2f, pixels: f32) -> f32 {
  let gaps = min(from_corner, side - from_corner) / footprint;
  let lines = saturate(pixels + 0.5 - gaps) * saturate(0.2 * side / (pixels * footprint) - 0.4);
  return max(lines.x, lines.y);
}

/** The `grid` view: a sheet under the clouds, with each cell tinted by how many it lists. Chunks have yellow sides. */
fn grid_sheet(ray: Ray, end: f32) -> CloudLayer {
  let altitude = max(field.band.x, 1.0);
  let below = span_below(ray, altitude);
  let t = select(below.x, below.y, ray.origin.z < altitude);
  let p = point_on(ray, t).xy;
  let cell = field_cell(p);
  let slope = max(abs(ray.direction.z + 2.0 * ray.bend * t), 1e-3);
  let footprint = t * pixel_angle() * (1.0 + abs(ray.direction.xy) / slope);
  let of_cell = on_line(p - cell.corner, cell.side, footprint, 0.5);
  let of_chunk = on_line(fract((p + field.eye) / CHUNK_SIDE) * CHUNK_SIDE, CHUNK_SIDE, footprint, 1.2);
  let count = f32(cell.list.y - cell.list.x);
  let tint = mix(heat_color(0.15 + 0.85 * count / FULLEST_CELL), vec3f(1.0), of_cell);
  let color = mix(tint, vec3f(1.0, 0.75, 0.0), of_chunk);
  let is_seen = below.x < below.y && t > 0.0 && t < end && length(p) < FIELD_RANGE;
  let opacity = select(0.0, max(max(0.7 * of_cell, of_chunk), 0.22 * min(count, 1.0)), is_seen);
  let at = select(0.0, t, is_seen);
  return CloudLayer(Trace(1.0 - opacity, at, vec2f(at), vec2u(0u), 0u), CloudLight(0.9 * color, vec4f(0.0)));
}

/** Orders the rows of workgroups outward from the horizon, so that the GPU is not left waiting on its long rays. */
fn horizon_first(turn: u32, rows: u32) -> u32 {
  let horizon = picture_position(frame.camera, vec3f(frame.camera.forward.xy, 0.0)).y;
  let first = u32(max(f32(frame.size.y) - horizon, 0.0)) / (4u * frame.stride);
  return (first + select(turn / 2u, rows - 1u - turn / 2u, turn % 2u == 1u)) % rows;
}

@compute @workgroup_size(8, 4)
fn march(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let block_id = slab_block(vec2u(id.x, 4u * horizon_first(id.y / 4u, groups.y) + id.y % 4u), slab);
  if any(block_id >= textureDimensions(layer_out)) { return; }
  let position = block_position(block_id);
  let ray = pixel_ray(position);
  let jitter = block_noise(block_id + vec2u(41u, 7u));
  let deck = load_layer(deck_layer, block_id);
  let behind_deck = max(deck.trace.points.x, deck.trace.points.y);
  let end = select(ray_end(ray, position), behind_deck, deck.trace.transmittance <= 0.0);
  var trace = trace_field(ray, end, jitter.xyz);
  var light: CloudLight;
  if trace.transmittance < 1.0 && frame.view != STEPS_VIEW && frame.view != OPACITY_VIEW {
    let t = select(trace.points.x, trace.points.y, jitter.w < 0.5);
    light = field_light(select(trace.owners.x, trace.owners.y, jitter.w < 0.5), ray, t);
  }
  trace.owners = vec2u(0u);
  var cloudscape = join_layers(deck, seen_layer(sky_place(ray.direction), trace, light), jitter.z);
  if frame.view == GRID_VIEW { cloudscape = join_layers(cloudscape, grid_sheet(ray, end), jitter.w); }
  store_layer(layer_out, block_id, cloudscape);
}
