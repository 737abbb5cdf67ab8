// Puts the cloud layer over the sky and the land at full size. `display` then exposes, tone-maps and dithers;
// `linear` only exposes.
import package::lib::cloud_scattering::sun_through;
import package::lib::false_color::{LIGHT_VIEW, OPACITY_VIEW, STEPS_VIEW};
import package::lib::math::{PI, ramp};
import package::lib::ray::{FAR, Ray, ground_distance, point_on};
import package::lib::tone_map::{srgb_from_linear, tone_map};
import package::passes::shared::bindings::{frame, lightning, sky_light};
import package::passes::shared::camera::{pixel_angle, pixel_noise, pixel_ray};
import package::passes::shared::flash_light::lightning_on_land;
import package::passes::shared::ground::ground_at;
import package::passes::shared::haze_shadow::haze_light;
import package::passes::shared::shadow::{openings_at, sun_depth};
import package::passes::shared::sky::{
  SUN_RADIUS, haze_radiance, haze_transmittance, sky_place, sky_radiance, sunlight_at,
};
import package::passes::shared::trees::trees_on;

@group(1) @binding(0) var<uniform> slab: u32;
@group(1) @binding(1) var cloud_layer: texture_2d<f32>;
@group(1) @binding(2) var motion: texture_2d<f32>;
@group(1) @binding(3) var display_out: texture_storage_2d<rgba8unorm, write>;
@group(1) @binding(4) var linear_out: texture_storage_2d<rgba32float, write>;

/** The disc's radiance is held to this many times the sun's illuminance: far past white, and within a half float. */
const SUN_DISC_GAIN = 200.0;
/** Radians from the sun within which a lens would show glare. */
const GLARE_RADIUS = 0.2;
const LEAF_ALBEDO = vec3f(0.05, 0.075, 0.03);

fn sky_color(ray: Ray, place: vec2f) -> vec3f {
  let angle = distance(ray.direction, frame.sun);
  var color = sky_radiance(place);
  if angle < GLARE_RADIUS {
    let disc = saturate((SUN_RADIUS - angle) / pixel_angle() + 0.5);
    let near = SUN_RADIUS / max(angle, SUN_RADIUS);
    color += (disc * SUN_DISC_GAIN + 4.0 * near * near * (1.0 - angle / GLARE_RADIUS)) * sunlight_at(ray.origin);
  }
  return color;
}

/** The light on the land at a point: the sun's illuminance, the sky's radiance, and the shares of both that get by. */
struct LandLight {
  sun: vec3f,
  sky: vec3f,
  sun_share: f32,
  sky_share: f32,
}

fn land_light(world: vec3f) -> LandLight {
  let sun_share = sun_through(sun_depth(world));
  let sky_share = openings_at(world).sky;
  let sunlight = sunlight_at(world);
  // The cloud that hides the sky sends down a little of the sun that falls on it.
  var sky = sky_light.sky * mix(0.75, 1.5, sky_share) + sunlight * 0.014 * (1.0 - sky_share);
  if lightning.count > 0u { sky += lightning_on_land(world); }
  return LandLight(sunlight * sun_share, sky, sun_share, sky_share);
}

/** The cloud layer over the sky, the ground and the trees. */
fn scene_color(pixel: vec2u, layer: vec4f) -> vec3f {
  let ray = pixel_ray(vec2f(pixel) + 0.5);
  let place = sky_place(ray.direction);
  let distance = ground_distance(ray);
  let trees = trees_on(ray);
  var light: LandLight;
  if distance < FAR || trees.cover > 0.0 {
    let nearest = select(trees.distance, distance, distance < FAR && trees.cover < 0.5);
    light = land_light(vec3f(point_on(ray, nearest).xy, 0.0));
  }
  if frame.view == LIGHT_VIEW { return layer.rgb + layer.a * 0.5 * light.sun_share; }

  var behind = vec3f(0.0);
  if layer.a > 0.0 && distance < FAR {
    let ground = ground_at(ray, distance);
    let lit = ground.albedo * (light.sun * saturate(dot(ground.normal, frame.sun) * 0.9 + 0.13) / PI + light.sky);
    behind = lit * haze_transmittance(place, distance) + haze_radiance(place, distance).rgb;
  } else if layer.a > 0.0 {
    behind = sky_color(ray, place);
  }
  let color = layer.rgb + layer.a * behind;
  if trees.cover <= 0.0 { return color; }

  let facing = 0.55 - 0.4 * dot(ray.direction, frame.sun);
  let leaves = LEAF_ALBEDO * trees.openness * (light.sun * facing / PI + light.sky);
  let haze = haze_radiance(place, trees.distance);
  let tree = leaves * haze_transmittance(place, trees.distance)
    + haze.rgb * haze_light(light.sun_share, light.sky_share, haze.a);
  let cloud_distance = 1000.0 * textureLoad(motion, pixel / frame.stride, 0).z;
  let in_view = mix(layer.a, 1.0, ramp(1.3, 0.6, trees.distance / max(cloud_distance, 1.0)));
  return mix(color, tree, trees.cover * in_view);
}

/** Whether the view shows data, which is written as it is, and not light. */
fn shows_data() -> bool {
  return frame.view == OPACITY_VIEW || frame.view == STEPS_VIEW || frame.view == LIGHT_VIEW;
}

fn picture(pixel: vec2u) -> vec3f {
  let layer = textureLoad(cloud_layer, pixel, 0);
  if frame.view == OPACITY_VIEW { return vec3f(1.0 - layer.a); }
  if frame.view == STEPS_VIEW { return layer.rgb; }
  return clamp(scene_color(pixel, layer) * select(frame.exposure, 1.0, shows_data()), vec3f(0.0), vec3f(6e4));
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
