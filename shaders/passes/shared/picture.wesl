// What one pixel of the picture shows: the cloud layer over its backdrop, and rain and snow over that.
import package::lib::deck::{covered, layer_at};
import package::lib::false_color::{LIGHT_VIEW, OPACITY_VIEW, STEPS_VIEW};
import package::lib::math::luminance;
import package::lib::ray::Ray;
import package::passes::shared::bindings::{NO_BACKDROP, WORLD, frame, lightning, sky_light, weather};
import package::passes::shared::camera::pixel_ray;
import package::passes::shared::cloud_cut::{cloud_layer, layer_before};
import package::passes::shared::drops::unpack_drops;
import package::passes::shared::flash_light::lightning_on_land;
import package::passes::shared::scenery::scene_color;
import package::passes::shared::sky::{haze_radiance, haze_transmittance, sky_place, sunlight_at};
import package::passes::shared::surface::{OF_HOST, PLAIN_LAND, Surface, surface_at};

@group(1) @binding(12) var<storage> drops: array<u32>;

fn drops_at(pixel: vec2u) -> u32 {
  let index = pixel.y * frame.size.x + pixel.x;
  return select(0u, drops[index], frame.has_drops != 0u && index < arrayLength(&drops));
}

fn with_drops(color: vec4f, ray: Ray, pixel: vec2u) -> vec4f {
  let sums = unpack_drops(drops_at(pixel));
  if sums.x <= 0.0 { return color; }
  let overcast = covered(layer_at(&weather.deck, vec2f(0.0)), frame.altitude);
  let open = mix(sky_light.sky, sky_light.sky.ggg, 0.7) + 0.5 * sky_light.ground;
  var around = mix(open, 1.9 * sky_light.overcast, overcast);
  if !PLAIN_LAND && lightning.count > 0u { around += lightning_on_land(ray.origin); }
  let lit = (sums.y * around + 0.25 * sums.z * sunlight_at(ray.origin)) / sums.x;
  return mix(color, vec4f(lit, 1.0), min(sums.x, 1.0));
}

/** Whether the view shows data, which is written as it is, and not light. */
fn shows_data() -> bool {
  return frame.view == OPACITY_VIEW || frame.view == STEPS_VIEW || frame.view == LIGHT_VIEW;
}

fn exposed(color: vec3f) -> vec3f {
  return clamp(color * select(frame.exposure, 1.0, shows_data()), vec3f(0.0), vec3f(6e4));
}

/** Light, and the share of what lies behind the picture that it hides. */
fn scene_over_backdrop(ray: Ray, pixel: vec2u, layer: vec4f) -> vec4f {
  let land = surface_at(ray, vec2f(pixel) + 0.5);
  let over = layer_before(ray, pixel, layer, land);
  let place = sky_place(ray.direction);
  if !PLAIN_LAND && land.sun_share == OF_HOST {
    let through = over.a * luminance(haze_transmittance(place, land.distance));
    return vec4f(over.rgb + over.a * haze_radiance(place, land.distance).rgb, 1.0 - through);
  }
  let cloud = mix(layer, over, land.cover);
  if frame.backdrop == NO_BACKDROP { return vec4f(cloud.rgb, 1.0 - cloud.a); }
  let is_world = frame.backdrop == WORLD;
  let shown = Surface(land.distance, land.normal, land.cover * f32(is_world), land.sun_share);
  return vec4f(scene_color(ray, place, pixel, select(cloud, layer, is_world), over, shown), 1.0);
}

/** Exposed light, premultiplied. */
fn picture(pixel: vec2u) -> vec4f {
  let layer = textureLoad(cloud_layer, pixel, 0);
  if frame.view == OPACITY_VIEW { return vec4f(vec3f(1.0 - layer.a), 1.0); }
  if frame.view == STEPS_VIEW { return vec4f(layer.rgb, 1.0); }
  let ray = pixel_ray(vec2f(pixel) + 0.5);
  var color = scene_over_backdrop(ray, pixel, layer);
  if frame.has_drops != 0u { color = with_drops(color, ray, pixel); }
  return vec4f(exposed(color.rgb), saturate(color.a));
}
