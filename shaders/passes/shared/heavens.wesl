// The sun, the moon and the stars.
import package::lib::air_tables::sun_transmittance;
import package::lib::hash::hash3;
import package::lib::math::{ease, ramp};
import package::lib::ray::Ray;
import package::passes::shared::bindings::{carrier_noise, clamped, frame, tiled, transmittance_table};
import package::passes::shared::camera::pixel_angle;

/** Radians from the sun within which a lens would show glare. */
const GLARE_RADIUS = 0.2;
/** Cells along the edge of the cube that holds the stars. Each may have one. */
const STAR_CELLS = 56.0;

fn glare(angle: f32, radius: f32) -> f32 {
  let near = radius / max(angle, radius);
  return near * near * saturate(1.0 - angle / GLARE_RADIUS);
}

fn disc_cover(angle: f32, radius: f32) -> f32 {
  return saturate((radius - angle) / pixel_angle() + 0.5);
}

/** A ball that the sun lights. Its dust is as bright at the limb as in the middle, so the terminator is sharp. */
fn moon_face(direction: vec3f) -> f32 {
  let across = (direction - frame.moon.direction * dot(direction, frame.moon.direction)) / frame.moon.radius;
  let normal = normalize(across - frame.moon.direction * sqrt(saturate(1.0 - dot(across, across))));
  let noise = textureSampleLevel(carrier_noise, tiled, 0.16 * (normal * frame.stars) + 0.3, 0.0);
  let albedo = mix(0.5, 1.0, ease((noise.w + 0.3 * noise.y - 0.5) / 0.3)) * (0.8 + 0.35 * noise.z);
  return albedo * (ease(dot(normal, frame.sun.direction) / 0.22 + 0.1) + 0.004);
}

fn star_light(direction: vec3f) -> vec3f {
  let fixed = direction * frame.stars;
  let extent = abs(fixed);
  let cube = fixed / max(extent.x, max(extent.y, extent.z)) * (0.5 * STAR_CELLS);
  let is_face = abs(cube) > vec3f(0.5 * STAR_CELLS - 1e-3);
  let cell = select(floor(cube), round(cube), is_face);
  let place = hash3(vec3i(cell), 11u);
  let draw = hash3(vec3i(cell), 12u);
  let star = normalize(cell + select(0.2 + 0.6 * place, vec3f(0.0), is_face));
  let width = clamp(0.6 * pixel_angle(), 2.5e-4, 1.6e-3);
  let miss = distance(star, fixed) / width;
  // Each magnitude has about three times as many stars as the one before.
  let flux = pow(draw.x + 0.002, -0.85) * 2.4e-9 / (width * width);
  return flux * exp(-0.5 * miss * miss) * mix(vec3f(0.75, 0.9, 1.3), vec3f(1.25, 0.95, 0.7), draw.y * draw.y);
}

fn has_heavenly_light(ray: Ray) -> bool {
  let reach = max(GLARE_RADIUS, max(frame.sun_disc.x, frame.moon.radius) + pixel_angle());
  let nearest = max(dot(ray.direction, frame.sun.direction), dot(ray.direction, frame.moon.direction));
  return frame.star_gain > 0.0 || 2.0 - 2.0 * nearest < reach * reach;
}

/** What they add to the sky's own light. */
fn heavenly_light(ray: Ray) -> vec3f {
  if !has_heavenly_light(ray) { return vec3f(0.0); }
  let to_sun = distance(ray.direction, frame.sun.direction);
  let to_moon = distance(ray.direction, frame.moon.direction);
  let moon_cover = disc_cover(to_moon, frame.moon.radius);
  var beyond = frame.sun.illuminance
    * (disc_cover(to_sun, frame.sun_disc.x) * frame.sun_disc.y + 4.0 * glare(to_sun, frame.sun.radius));
  beyond += 0.35 * frame.moon.illuminance * glare(to_moon, frame.moon.radius) * (1.0 - moon_cover);
  if moon_cover > 0.0 { beyond += moon_cover * frame.moon_radiance * moon_face(ray.direction); }
  if frame.star_gain > 0.0 { beyond += frame.star_gain * star_light(ray.direction) * (1.0 - moon_cover); }
  let fogged = exp(-frame.zenith_fog / max(ray.direction.z, 0.02));
  let through = sun_transmittance(transmittance_table, clamped, frame.altitude, ray.direction.z + 0.004);
  return beyond * through * fogged;
}
