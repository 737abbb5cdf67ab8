// Puts the cloud layer over the sky and the land at full size. `display` then exposes, tone-maps and dithers;
// `linear` only exposes.
import package::lib::cloud_scattering::sun_through;
import package::lib::false_color::{LIGHT_VIEW, OPACITY_VIEW, STEPS_VIEW};
import package::lib::math::PI;
import package::lib::ray::{FAR, Ray, ground_distance, point_on};
import package::lib::tone_map::{srgb_from_linear, tone_map};
import package::passes::shared::bindings::{frame, sky_light};
import package::passes::shared::camera::{pixel_angle, pixel_noise, pixel_ray};
import package::passes::shared::ground::ground_at;
import package::passes::shared::shadow::{openings_at, sun_depth};
import package::passes::shared::sky::{haze_radiance, haze_transmittance, sky_place, sky_radiance, sunlight_at};

@group(1) @binding(0) var<uniform> slab: u32;
@group(1) @binding(1) var cloud_layer: texture_2d<f32>;
@group(1) @binding(2) var display_out: texture_storage_2d<rgba8unorm, write>;
@group(1) @binding(3) var linear_out: texture_storage_2d<rgba32float, write>;

/** Angular radius, radians. */
const SUN_RADIUS = 0.00465;
/** The disc's radiance is held to this many times the sun's illuminance, far past white and well within a half float. */
const SUN_DISC_GAIN = 200.0;

fn sky_color(ray: Ray, place: vec2f) -> vec3f {
  let disc = saturate((SUN_RADIUS - distance(ray.direction, frame.sun)) / pixel_angle() + 0.5);
  var color = sky_radiance(place);
  if disc > 0.0 { color += disc * SUN_DISC_GAIN * sunlight_at(ray.origin); }
  return color;
}

fn land_color(ray: Ray, place: vec2f, distance: f32) -> vec3f {
  let world = vec3f(point_on(ray, distance).xy, 0.0);
  let sun = sun_through(sun_depth(world));
  if frame.view == LIGHT_VIEW { return vec3f(0.5 * sun); }
  let ground = ground_at(ray, distance);
  let direct = sunlight_at(world) * sun * saturate(dot(ground.normal, frame.sun)) / PI;
  let ambient = sky_light.sky * mix(0.25, 1.0, openings_at(world).sky);
  return ground.albedo * (direct + ambient) * haze_transmittance(place, distance) + haze_radiance(place, distance).rgb;
}

fn background(pixel: vec2u) -> vec3f {
  let ray = pixel_ray(vec2f(pixel) + 0.5);
  let place = sky_place(ray.direction);
  let distance = ground_distance(ray);
  if distance < FAR { return land_color(ray, place, distance); }
  return select(sky_color(ray, place), vec3f(0.0), frame.view == LIGHT_VIEW);
}

/** Whether the view shows data, which is written as it is, and not light. */
fn shows_data() -> bool {
  return frame.view == OPACITY_VIEW || frame.view == STEPS_VIEW || frame.view == LIGHT_VIEW;
}

fn picture(pixel: vec2u) -> vec3f {
  let layer = textureLoad(cloud_layer, pixel, 0);
  if frame.view == OPACITY_VIEW { return vec3f(1.0 - layer.a); }
  var color = layer.rgb;
  if layer.a > 0.0 { color += layer.a * background(pixel); }
  return clamp(color * select(frame.exposure, 1.0, shows_data()), vec3f(0.0), vec3f(6e4));
}

@compute @workgroup_size(8, 8)
fn display(@builtin(global_invocation_id) id: vec3u) {
  let pixel = id.xy + vec2u(0u, slab * frame.slab_rows);
  if any(pixel >= frame.size) { return; }
  var color = picture(pixel);
  if !shows_data() { color = srgb_from_linear(tone_map(color)) + (pixel_noise(pixel).rgb - 0.5) / 255.0; }
  textureStore(display_out, pixel, vec4f(color, 1.0));
}

@compute @workgroup_size(8, 8)
fn linear(@builtin(global_invocation_id) id: vec3u) {
  let pixel = id.xy + vec2u(0u, slab * frame.slab_rows);
  if all(pixel < frame.size) { textureStore(linear_out, pixel, vec4f(picture(pixel), 1.0)); }
}
