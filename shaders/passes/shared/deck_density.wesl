// The shadow of the cloudscape, read from its cascades.
import package::lib::cloud_scattering::{DECK_HALF_DEPTH, decode_depth};
import package::lib::deck::NO_DECK;
import package::lib::math::ramp;
import package::passes::shared::bindings::{clamped, deck_shadow, weather};

fn cascade_unit(level: u32, p: vec3f) -> vec2f {
  let cascade = weather.deck.cascades[level];
  return (p.xy - cascade.slant * (p.z - cascade.bottom) + cascade.offset) * cascade.per_side;
}

/** Each texel holds the depth at four heights. At the top of the slab it is 0. */
fn cascade_depth(level: u32, p: vec3f) -> f32 {
  let cascade = weather.deck.cascades[level];
  let stored = textureSampleLevel(deck_shadow, clamped, cascade_unit(level, p) + 0.5, level, 0.0);
  let height = 4.0 * ramp(cascade.bottom, cascade.top, p.z);
  return dot(stored, saturate(1.0 - abs(height - vec4f(0.0, 1.0, 2.0, 3.0))));
}

/** Optical depth of the deck from a point toward the light. */
fn deck_sun_depth(p: vec3f) -> f32 {
  if weather.deck.mode == NO_DECK { return 0.0; }
  // Each cascade fades into the next over its outer third, so there is no seam.
  let near = abs(vec4f(cascade_unit(0u, p), cascade_unit(1u, p)));
  let beyond = saturate((max(near.xz, near.yw) - 0.32) / 0.16);
  let level = u32(beyond.x >= 1.0);
  return decode_depth(mix(cascade_depth(level, p), cascade_depth(level + 1u, p), beyond[level]), DECK_HALF_DEPTH);
}
