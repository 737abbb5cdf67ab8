// Bakes a storm's radial curves and its anvil's footprint into its two shape maps.
import package::lib::math::{ease, ramp, rotor, unturn};
import package::lib::warped_box::box_from_unit;
import package::passes::shared::bindings::storms;
import package::passes::shared::carriage::painted_flow;
import package::passes::shared::noise_tiles::shape_noise;

/** The six curves, in the order of the constants below, as tables of 256 entries. */
struct Shape {
  curves: array<f32, 1536>,
  resolution: u32,
  envelope_width: f32,
  envelope_falloff: f32,
  anvil_strength: f32,
  /** The anvil's ellipse, in body radii. */
  anvil_center: f32,
  anvil_axes: vec2f,
  /** Radians. */
  anvil_twist: f32,
  /** How far the plume draws the ellipse out downwind and widens it, in body radii. */
  plume_length: f32,
  plume_widening: f32,
  /** The painted speed from which the upper flow layer steers fully. */
  full_speed: f32,
}

const BODY_COVERAGE = 0u;
const ANVIL_FILL = 1u;
const BOTTOM_SOFTNESS = 2u;
const PROFILE_COORDINATE = 3u;
const LAYER_BOTTOM = 4u;
const LAYER_TOP = 5u;

@group(1) @binding(0) var<uniform> storm_index: u32;
@group(1) @binding(1) var<storage> shape: Shape;
@group(1) @binding(2) var maps_out: texture_storage_2d_array<rgba16float, write>;

fn curve(which: u32, x: f32) -> f32 {
  let at = saturate(x) * 255.0;
  let entry = which * 256u + min(u32(at), 254u);
  return mix(shape.curves[entry], shape.curves[entry + 1u], at - min(floor(at), 254.0));
}

fn rim_fade(x: f32) -> f32 {
  return select(pow(saturate((1.0 - x) / shape.envelope_width), shape.envelope_falloff), 0.0, x >= 1.0);
}

/** A factor of 1 or more on a radius, which pulls the outline in by a different amount in each direction. */
fn lobes(position: vec2f, level: f32, amount: f32) -> f32 {
  let at = vec3f(position * 0.17, level) + storms.list[storm_index].noise_offset;
  return 1.0 + amount * shape_noise(storm_index, at).w;
}

/** 0 at the anvil's centre and 1 on its rim. */
fn anvil_distance(position: vec2f) -> f32 {
  let x = position.x - shape.anvil_center;
  let along = x / (shape.anvil_axes.x + select(0.0, shape.plume_length, x > 0.0));
  let rest = 1.0 - saturate(along);
  let across = position.y / (shape.anvil_axes.y + shape.plume_widening * (1.0 - rest * rest * rest));
  return length(vec2f(along, across)) * lobes(position * vec2f(mix(1.0, 0.5, saturate(along)), 1.0), 0.5, 0.1);
}

fn anvil_fill(distance: f32) -> f32 {
  return shape.anvil_strength * curve(ANVIL_FILL, distance) * rim_fade(mix(distance, 1.0, -1.5));
}

/**
 * The wind already runs with the mean of the upper flow layer. Where the paint departs from it, the anvil is blown
 * aside: this is where the ice at a position set out from. The paint is blurred, so that no thin stroke tears it.
 */
fn before_flow(position: vec2f) -> vec2f {
  let storm = &storms.list[storm_index];
  var departure = vec2f(0.0);
  for (var i = 0u; i < 24u * storm.flow.is_painted; i++) {
    let around = rotor(2.4 * f32(i)) * 0.6 * sqrt((f32(i) + 0.5) / 24.0);
    let velocity = unturn(painted_flow(storm_index, (0.8 * position + around) * storm.radius, 2.0).xy, storm.downwind);
    let speed = length(velocity);
    departure += (velocity / max(speed, 1e-6) - vec2f(1.0, 0.0)) * saturate(speed / shape.full_speed) / 24.0;
  }
  // The anvil must still end inside the map.
  let room = min(position * storm.radius - storm.map.low.xy, storm.map.high.xy - position * storm.radius);
  return position - 0.45 * departure * min(length(position), 1.5) * ramp(0.0, 0.5 * storm.radius, min(room.x, room.y));
}

@compute @workgroup_size(8, 8)
fn bake(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= vec2u(shape.resolution)) { return; }
  let storm = &storms.list[storm_index];
  let position = box_from_unit(storm.map, vec3f((vec2f(id.xy) + 0.5) / f32(shape.resolution), 0.5)).xy / storm.radius;
  let x = length(position) * lobes(position, 0.0, 0.16);
  let coverage = curve(BODY_COVERAGE, x) * rim_fade(x);
  let body = vec4f(coverage, curve(PROFILE_COORDINATE, x), curve(LAYER_BOTTOM, x), curve(LAYER_TOP, x));
  textureStore(maps_out, id.xy, 2u * storm_index, body);
  // The twist dies out along the plume, which it would otherwise swing far off the wind.
  let twist = shape.anvil_twist * ease(2.0 - length(position) * storm.radius / storm.anvil_radius);
  let source = before_flow(position);
  let rim = anvil_distance(source);
  let twisted = anvil_distance(unturn(source, rotor(twist)));
  let anvil = vec4f(anvil_fill(rim), anvil_fill(twisted), curve(BOTTOM_SOFTNESS, x), rim);
  textureStore(maps_out, id.xy, 2u * storm_index + 1u, anvil);
}
