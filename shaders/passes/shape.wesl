// Bakes a storm's radial curves and its anvil's footprint into its two shape maps.
import package::lib::math::{ease, rotor, unturn};
import package::lib::warped_box::box_from_unit;
import package::passes::shared::bindings::{carrier_noise, storms, tiled};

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
  return 1.0 + amount * textureSampleLevel(carrier_noise, tiled, at, 0.0).w;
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
  let rim = anvil_distance(position);
  let twisted = anvil_distance(unturn(position, rotor(twist)));
  let anvil = vec4f(anvil_fill(rim), anvil_fill(twisted), curve(BOTTOM_SOFTNESS, x), rim);
  textureStore(maps_out, id.xy, 2u * storm_index + 1u, anvil);
}
