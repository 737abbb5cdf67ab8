// The atmosphere as the camera and the clouds see it.
import package::lib::air_tables::{AERIAL_RANGE, AERIAL_SIZE, SKY_SIZE, inset, sky_unit, sun_transmittance};
import package::lib::ray::EARTH_RADIUS;
import package::passes::shared::bindings::{aerial_table, clamped, frame, sky_table, transmittance_table};

/** A view direction's place in the sky and aerial tables. */
fn sky_place(direction: vec3f) -> vec2f {
  return sky_unit(direction, frame.sun_bearing, frame.altitude);
}

fn sky_radiance(place: vec2f) -> vec3f {
  // The table holds only the half above the horizon.
  let uv = inset(vec2f(place.x, place.y * 2.0 - 1.0), SKY_SIZE);
  return textureSampleLevel(sky_table, clamped, uv, 0.0).rgb;
}

fn aerial_coordinates(place: vec2f, distance: f32) -> vec3f {
  // Slice n is (n / last)² of the range away. Interpolating in distance keeps near things free of haze.
  let slice = sqrt(saturate(distance / AERIAL_RANGE)) * f32(AERIAL_SIZE.z - 1u);
  let whole = floor(slice);
  let part = (slice * slice - whole * whole) / (2.0 * whole + 1.0);
  return vec3f(inset(place, AERIAL_SIZE.xy), (whole + part + 0.5) / f32(2u * AERIAL_SIZE.z));
}

/** Light that unshadowed air adds over `distance` metres. Alpha is the share of it that is direct sunlight. */
fn haze_radiance(place: vec2f, distance: f32) -> vec4f {
  return textureSampleLevel(aerial_table, clamped, aerial_coordinates(place, distance), 0.0);
}

fn haze_transmittance(place: vec2f, distance: f32) -> vec3f {
  return textureSampleLevel(aerial_table, clamped, aerial_coordinates(place, distance) + vec3f(0.0, 0.0, 0.5), 0.0).rgb;
}

/** Sine of the sun's elevation at a point, whose vertical leans away from the camera's. */
fn sun_sine_at(world: vec3f) -> f32 {
  return frame.key.z + dot(frame.key.xy, world.xy) / EARTH_RADIUS;
}

/** Illuminance of the sun at a point, before any cloud. */
fn sunlight_at(world: vec3f) -> vec3f {
  return frame.key_illuminance * sun_transmittance(transmittance_table, clamped, world.z, sun_sine_at(world));
}
