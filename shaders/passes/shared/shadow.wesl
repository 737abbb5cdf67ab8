// How much of the sun and the sky the storms hide from a point.
import package::lib::cloud_scattering::{STORM_HALF_DEPTH, decode_depth};
import package::lib::math::turn;
import package::lib::storm::light_from_world;
import package::lib::warped_box::{distance_to_box, unit_from_box};
import package::passes::shared::bindings::{
  DIRECT_LIGHT, clamped, frame, is_spent, light_volume, next_storm, sky_visibility, storms,
};
import package::passes::shared::deck_density::deck_sun_depth;
import package::passes::shared::proxy::stacked;
import package::passes::shared::sampling::upright_from_world;
import package::passes::shared::sun_march::marched_sun_depth;

const VISIBILITY_LEVELS = 32.0;
/** An optical depth past which a shadow has no edge left to show. */
const DEEP_SHADE = 25.0;

/** Optical depth from a point to the sun, through all cloud. */
fn sun_depth(world: vec3f) -> f32 {
  return storm_sun_depth(world) + deck_sun_depth(world);
}

fn storm_sun_depth(world: vec3f) -> f32 {
  if frame.shown == 0u { return 0.0; }
  if DIRECT_LIGHT { return marched_sun_depth(world, frame.key); }
  var depth = 0.0;
  var left = frame.shown;
  loop {
    depth += stored_depth(next_storm(left), world);
    continuing { left &= left - 1u; break if is_spent(left); }
  }
  return depth;
}

fn stored_depth(index: u32, world: vec3f) -> f32 {
  let storm = &storms.list[index];
  let unit = unit_from_box(storm.light, light_from_world(storm, world));
  if any(unit <= vec3f(0.0)) || any(unit.yz >= vec2f(1.0)) { return 0.0; }
  let at = stacked(unit, index, frame.light_rows, textureDimensions(light_volume).z);
  return decode_depth(textureSampleLevel(light_volume, clamped, at, 0.0).x, STORM_HALF_DEPTH);
}

/** What a point sees past the storms' envelopes. */
struct Openings {
  /** Shares of the sky and of the ground, 0–1. */
  sky: f32,
  ground: f32,
  /** Mean horizontal direction of what is open, in the world. */
  toward: vec2f,
}

fn openings_at(world: vec3f) -> Openings {
  var open = Openings(1.0, 1.0, vec2f(0.0));
  if frame.shown == 0u { return open; }
  var left = frame.shown;
  loop {
    let index = next_storm(left);
    let storm = &storms.list[index];
    let upright = upright_from_world(index, world);
    let outside = distance_to_box(storm.grid, vec3f(upright.xy, max(upright.z, storm.grid.low.z)));
    let nearness = 1.0 - outside / (3.5 * storm.radius);
    if nearness <= 0.0 { continue; }
    let at = stacked(unit_from_box(storm.grid, upright), index, VISIBILITY_LEVELS, textureDimensions(sky_visibility).z);
    let stored = textureSampleLevel(sky_visibility, clamped, at, 0.0);
    let seen = mix(vec4f(1.0, 1.0, 0.0, 0.0), stored, nearness * nearness);
    let toward = open.toward * seen.x + turn(seen.zw, storm.downwind) * open.sky;
    open = Openings(open.sky * seen.x, open.ground * seen.y, toward);
    continuing { left &= left - 1u; break if is_spent(left); }
  }
  return open;
}
