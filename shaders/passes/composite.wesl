// Puts the cloud layer over the sky and the land at full size, and rain and snow over that. `display` then exposes,
// tone-maps and dithers; `linear` only exposes.
import package::lib::deck::{covered, layer_at};
import package::lib::false_color::{LIGHT_VIEW, OPACITY_VIEW, STEPS_VIEW};
import package::lib::math::{PI, ramp};
import package::lib::ray::{FAR, Ray, point_on};
import package::lib::snow::{SNOW_ALBEDO, snow_on};
import package::lib::tone_map::{srgb_from_linear, tone_map};
import package::passes::shared::bindings::{frame, lightning, sky_light, weather};
import package::passes::shared::buildings::{Built, buildings_on};
import package::passes::shared::camera::pixel_ray;
import package::passes::shared::drops::unpack_drops;
import package::passes::shared::flash_light::lightning_on_land;
import package::passes::shared::ground::{Ground, ground_at};
import package::passes::shared::haze_shadow::haze_light;
import package::passes::shared::heavens::sky_color;
import package::passes::shared::land_light::{LandLight, land_light, sun_on};
import package::passes::shared::sky::{haze_radiance, haze_transmittance, sky_place, sunlight_at};
import package::passes::shared::surface::{Surface, has_terrain, ray_end, surface_at};
import package::passes::shared::trees::{Trees, trees_on};

@group(1) @binding(0) var<uniform> slab: u32;
@group(1) @binding(1) var cloud_layer: texture_2d<f32>;
@group(1) @binding(2) var motion: texture_2d<f32>;
@group(1) @binding(3) var display_out: texture_storage_2d<rgba8unorm, write>;
@group(1) @binding(4) var linear_out: texture_storage_2d<rgba32float, write>;
@group(1) @binding(5) var<storage> drops: array<u32>;

const LEAF_ALBEDO = vec3f(0.05, 0.075, 0.03);

/** Wet ground mirrors the sky, the more at a slant, and glints toward the sun. */
fn ground_radiance(ray: Ray, ground: Ground, light: LandLight, sun_share: f32) -> vec3f {
  let lit = ground.albedo * (light.sun * sun_share * sun_on(ground.normal) + light.sky * (0.4 + 0.6 * ground.normal.z));
  let slant = pow(1.0 - saturate(-dot(ray.direction, ground.normal)), 5.0);
  let glint = 0.6 * pow(saturate(dot(reflect(ray.direction, ground.normal), frame.key)), 24.0);
  let mirrored = mix(sky_light.sky * 1.6 * light.sky_share, sky_light.overcast, light.overcast);
  return mix(lit, mirrored + light.sun * sun_share * glint, ground.gloss * mix(0.04, 1.0, slant));
}

fn tree_radiance(ray: Ray, trees: Trees, light: LandLight) -> vec3f {
  let snow = snow_on(0.75 * trees.openness, 0.3, weather.snow_cover);
  let albedo = mix(LEAF_ALBEDO * (1.0 - 0.5 * weather.snow_cover), SNOW_ALBEDO, snow);
  let facing = 0.55 - 0.4 * dot(ray.direction, frame.key);
  return albedo * trees.openness * (light.sun * facing / PI + light.sky);
}

fn building_radiance(built: Built, light: LandLight, sun_share: f32) -> vec3f {
  let cover = max(built.cover, 1e-3);
  let normal = built.normal / cover;
  let around = light.sky * (0.6 + 0.4 * normal.z + 0.3 * weather.snow_cover * (1.0 - normal.z));
  let direct = light.sun * sun_share * saturate(dot(normal, frame.key)) / PI;
  return (built.albedo * (direct + around) + built.emission) / cover;
}

/** Near a skyline the marched rays looked past the land, so the land takes the cloud in front of it from lower down. */
fn layer_over_land(ray: Ray, pixel: vec2u, layer: vec4f, distance: f32) -> vec4f {
  if !has_terrain() { return layer; }
  let stride = f32(frame.stride);
  let is_skyline = ray_end(ray, vec2f(pixel) - vec2f(0.0, 1.5 * stride)) > 1.5 * distance + 500.0;
  let lower = textureLoad(cloud_layer, min(pixel + vec2u(0u, 4u * frame.stride), frame.size - 1u), 0);
  return select(layer, lower, is_skyline);
}

/** The cloud layer over the sky and the ground, then the trees and the buildings. */
fn scene_color(ray: Ray, pixel: vec2u, layer: vec4f) -> vec3f {
  let place = sky_place(ray.direction);
  let land = surface_at(ray, vec2f(pixel) + 0.5);
  let behind = select(FAR, land.distance, land.cover >= 1.0);
  let built = buildings_on(pixel, behind);
  let built_distance = select(FAR, built.distance / built.cover, built.cover > 0.0);
  let trees = trees_on(ray, select(FAR, land.distance, has_terrain() && land.cover > 0.5));
  // Whichever of the two is nearer is put over the other.
  let hidden = select(vec2f(built.cover, 0.0), vec2f(0.0, trees.cover), trees.distance < built_distance);
  let covers = vec2f(trees.cover, built.cover) * (1.0 - hidden);
  let cover = covers.x + covers.y;
  let standing = select(trees.distance, built_distance, covers.y > covers.x);
  var light: LandLight;
  if land.cover > 0.0 || cover > 0.0 {
    let p = point_on(ray, select(standing, land.distance, land.cover > 0.0 && cover < 0.5));
    light = land_light(vec3f(p.xy, max(p.z, 0.0)));
  }
  if frame.view == LIGHT_VIEW { return layer.rgb + layer.a * 0.5 * light.sun_share * land.sun_share; }

  var color = layer.rgb;
  if land.cover < 1.0 && layer.a > 0.0 { color += layer.a * sky_color(ray, place); }
  if land.cover > 0.0 {
    let ground = ground_at(ray, land.distance, land.normal);
    let lit = ground_radiance(ray, ground, light, land.sun_share) + ground.albedo * built.spill;
    let seen = lit * haze_transmittance(place, land.distance) + haze_radiance(place, land.distance).rgb;
    let over = layer_over_land(ray, pixel, layer, land.distance);
    color = mix(color, over.rgb + over.a * seen, land.cover);
  }
  if cover <= 0.0 { return color; }

  let lit = covers.x * tree_radiance(ray, trees, light) + covers.y * building_radiance(built, light, land.sun_share);
  let haze = haze_radiance(place, standing);
  let near = lit * haze_transmittance(place, standing)
    + cover * haze.rgb * haze_light(max(light.direct_share, light.overcast), light.sky_share, haze.a);
  let cloud_distance = 1000.0 * textureLoad(motion, pixel / frame.stride, 0).z;
  let in_view = mix(layer.a, 1.0, ramp(1.3, 0.6, standing / select(cloud_distance, FAR, cloud_distance <= 0.0)));
  return color * (1.0 - cover * in_view) + near * in_view;
}

fn with_drops(color: vec3f, ray: Ray, pixel: vec2u) -> vec3f {
  let sums = unpack_drops(drops[(pixel.y * frame.size.x + pixel.x) % arrayLength(&drops)]);
  if sums.x <= 0.0 { return color; }
  let overcast = covered(layer_at(&weather.deck, vec2f(0.0)), frame.altitude);
  let open = mix(sky_light.sky, sky_light.sky.ggg, 0.7) + 0.5 * sky_light.ground;
  var around = mix(open, 1.9 * sky_light.overcast, overcast);
  if lightning.count > 0u { around += lightning_on_land(ray.origin); }
  return mix(color, (sums.y * around + 0.25 * sums.z * sunlight_at(ray.origin)) / sums.x, min(sums.x, 1.0));
}

/** Whether the view shows data, which is written as it is, and not light. */
fn shows_data() -> bool {
  return frame.view == OPACITY_VIEW || frame.view == STEPS_VIEW || frame.view == LIGHT_VIEW;
}

fn picture(pixel: vec2u) -> vec3f {
  let layer = textureLoad(cloud_layer, pixel, 0);
  if frame.view == OPACITY_VIEW { return vec3f(1.0 - layer.a); }
  if frame.view == STEPS_VIEW { return layer.rgb; }
  let ray = pixel_ray(vec2f(pixel) + 0.5);
  var color = scene_color(ray, pixel, layer);
  if frame.has_drops != 0u { color = with_drops(color, ray, pixel); }
  return clamp(color * select(frame.exposure, 1.0, shows_data()), vec3f(0.0), vec3f(6e4));
}

/** Roberts's R2 sequence over the picture, -0.5 to 0.5. */
fn dither(pixel: vec2u) -> vec3f {
  return fract(dot(vec2f(pixel & vec2u(255u)), vec2f(0.7548777, 0.5698403)) + vec3f(0.0, 0.33, 0.67)) - 0.5;
}

@compute @workgroup_size(8, 8)
fn display(@builtin(global_invocation_id) id: vec3u) {
  let pixel = id.xy + vec2u(0u, slab * frame.slab_rows);
  if any(pixel >= frame.size) { return; }
  var color = picture(pixel);
  if !shows_data() { color = srgb_from_linear(tone_map(color)) + dither(pixel) / 255.0; }
  textureStore(display_out, pixel, vec4f(color, 1.0));
}

@compute @workgroup_size(8, 8)
fn linear(@builtin(global_invocation_id) id: vec3u) {
  let pixel = id.xy + vec2u(0u, slab * frame.slab_rows);
  if all(pixel < frame.size) { textureStore(linear_out, pixel, vec4f(picture(pixel), 1.0)); }
}
