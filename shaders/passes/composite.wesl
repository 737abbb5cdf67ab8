// Puts the cloud layer over the sky and the land at full size, and rain and snow over that. `display` then exposes,
// tone-maps and dithers; `linear` and `half_float` only expose. Alpha is under 1 where a host's scene shows
// through or the backdrop is left out. It is straight in `display`, and premultiplied in the others.
import package::lib::deck::{covered, layer_at};
import package::lib::false_color::{LIGHT_VIEW, OPACITY_VIEW, STEPS_VIEW};
import package::lib::math::{PI, luminance, ramp};
import package::lib::ray::{FAR, Ray, point_on};
import package::lib::snow::{SNOW_ALBEDO, snow_on};
import package::lib::tone_map::{srgb_from_linear, tone_map};
import package::passes::shared::bindings::{NO_BACKDROP, WORLD, frame, lightning, sky_light, weather};
import package::passes::shared::buildings::{Built, buildings_on};
import package::passes::shared::camera::{pixel_ray, whole_pixel};
import package::passes::shared::drops::unpack_drops;
import package::passes::shared::flash_light::lightning_on_land;
import package::passes::shared::ground::{Ground, ground_at};
import package::passes::shared::haze_shadow::haze_light;
import package::passes::shared::heavens::sky_color;
import package::passes::shared::land_light::{LandLight, land_light, sun_on};
import package::passes::shared::sky::{haze_radiance, haze_transmittance, sky_place, sunlight_at};
import package::passes::shared::surface::{OF_HOST, Surface, has_terrain, ray_end, surface_at};
import package::passes::shared::trees::{Trees, trees_on};

@group(1) @binding(0) var<uniform> slab: u32;
@group(1) @binding(1) var cloud_layer: texture_2d<f32>;
@group(1) @binding(2) var motion: texture_2d<f32>;
@group(1) @binding(3) var display_out: texture_storage_2d<rgba8unorm, write>;
@group(1) @binding(4) var linear_out: texture_storage_2d<rgba32float, write>;
@group(1) @binding(5) var<storage> drops: array<u32>;
@group(1) @binding(6) var half_float_out: texture_storage_2d<rgba16float, write>;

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

/** The share of the cloud in a pixel that lies nearer than `distance`. */
fn cloud_share_before(pixel: vec2u, distance: f32) -> f32 {
  let cloud_distance = 1000.0 * textureLoad(motion, pixel / frame.stride, 0).z;
  return ramp(0.6, 1.3, distance / select(cloud_distance, FAR, cloud_distance <= 0.0));
}

/**
 * The cloud in front of a surface. Near its outline the marched rays looked past it, so unless the cloud is nearer it
 * takes the layer from further in, or none where it is too thin for that.
 */
fn layer_before(ray: Ray, pixel: vec2u, layer: vec4f, land: Surface) -> vec4f {
  if frame.has_surfaces == 0u { return layer; }
  let position = vec2f(pixel) + 0.5;
  let stride = f32(frame.stride);
  let furthest = select(1.5 * land.distance + 500.0, 1.2 * land.distance + 20.0, land.sun_share == OF_HOST);
  var is_outline = land.cover < 1.0;
  var inner = vec4f(0.0, 0.0, 0.0, 1.0);
  var aside = vec2f(0.0, -stride);
  var turns = 0u;
  loop {
    is_outline = is_outline || ray_end(ray, position + aside) > furthest;
    let at = clamp(position + 4.0 * aside, vec2f(0.0), vec2f(frame.size - 1u));
    let end = ray_end(ray, at - aside);
    if end <= furthest && end > 0.3 * land.distance { inner = textureLoad(cloud_layer, vec2u(at), 0); }
    // Up, right, left and last down, which then wins.
    aside = select(-aside.yx, -aside, turns == 1u);
    continuing { turns++; break if turns >= 4u; }
  }
  let cut = mix(inner, layer, cloud_share_before(pixel, land.distance));
  return select(layer, cut, is_outline && inner.a > layer.a - 0.05);
}

/** The cloud layer over the sky and the ground, then the trees and the buildings. */
fn scene_color(ray: Ray, pixel: vec2u, layer: vec4f, over: vec4f, land: Surface) -> vec3f {
  let place = sky_place(ray.direction);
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
    color = mix(color, over.rgb + over.a * seen, land.cover);
  }
  if cover <= 0.0 { return color; }

  let lit = covers.x * tree_radiance(ray, trees, light) + covers.y * building_radiance(built, light, land.sun_share);
  let haze = haze_radiance(place, standing);
  let near = lit * haze_transmittance(place, standing)
    + cover * haze.rgb * haze_light(max(light.direct_share, light.overcast), light.sky_share, haze.a);
  let in_view = mix(1.0, layer.a, cloud_share_before(pixel, standing));
  return color * (1.0 - cover * in_view) + near * in_view;
}

fn with_drops(color: vec4f, ray: Ray, pixel: vec2u) -> vec4f {
  let sums = unpack_drops(drops[(pixel.y * frame.size.x + pixel.x) % arrayLength(&drops)]);
  if sums.x <= 0.0 { return color; }
  let overcast = covered(layer_at(&weather.deck, vec2f(0.0)), frame.altitude);
  let open = mix(sky_light.sky, sky_light.sky.ggg, 0.7) + 0.5 * sky_light.ground;
  var around = mix(open, 1.9 * sky_light.overcast, overcast);
  if lightning.count > 0u { around += lightning_on_land(ray.origin); }
  let lit = (sums.y * around + 0.25 * sums.z * sunlight_at(ray.origin)) / sums.x;
  return mix(color, vec4f(lit, 1.0), min(sums.x, 1.0));
}

/** Whether the view shows data, which is written as it is, and not light. */
fn shows_data() -> bool {
  return frame.view == OPACITY_VIEW || frame.view == STEPS_VIEW || frame.view == LIGHT_VIEW;
}

/** Light, and the share of what lies behind the picture that it hides. */
fn scene_over_backdrop(ray: Ray, pixel: vec2u, layer: vec4f) -> vec4f {
  let land = surface_at(ray, vec2f(pixel) + 0.5);
  let over = layer_before(ray, pixel, layer, land);
  let place = sky_place(ray.direction);
  if land.sun_share == OF_HOST {
    let through = over.a * luminance(haze_transmittance(place, land.distance));
    return vec4f(over.rgb + over.a * haze_radiance(place, land.distance).rgb, 1.0 - through);
  }
  if frame.backdrop == WORLD { return vec4f(scene_color(ray, pixel, layer, over, land), 1.0); }
  let cloud = mix(layer, over, land.cover);
  if frame.backdrop == NO_BACKDROP { return vec4f(cloud.rgb, 1.0 - cloud.a); }
  return vec4f(cloud.rgb + cloud.a * sky_color(ray, place), 1.0);
}

fn picture(pixel: vec2u) -> vec4f {
  let layer = textureLoad(cloud_layer, pixel, 0);
  if frame.view == OPACITY_VIEW { return vec4f(vec3f(1.0 - layer.a), 1.0); }
  if frame.view == STEPS_VIEW { return vec4f(layer.rgb, 1.0); }
  let ray = pixel_ray(vec2f(pixel) + 0.5);
  var color = scene_over_backdrop(ray, pixel, layer);
  if frame.has_drops != 0u { color = with_drops(color, ray, pixel); }
  let exposed = color.rgb * select(frame.exposure, 1.0, shows_data());
  return vec4f(clamp(exposed, vec3f(0.0), vec3f(6e4)), saturate(color.a));
}

/** Roberts's R2 sequence over the picture, -0.5 to 0.5. */
fn dither(pixel: vec2u) -> vec3f {
  return fract(dot(vec2f(whole_pixel(pixel) & vec2u(255u)), vec2f(0.7548777, 0.5698403)) + vec3f(0.0, 0.33, 0.67)) - 0.5;
}

@compute @workgroup_size(8, 8)
fn display(@builtin(global_invocation_id) id: vec3u) {
  let pixel = id.xy + vec2u(0u, slab * frame.slab_rows);
  if any(pixel >= frame.size) { return; }
  var color = picture(pixel);
  if !shows_data() {
    // Light that comes with no cloud, as a bolt's does, needs some alpha to be carried in.
    let alpha = max(color.a, saturate(luminance(color.rgb) - 4.0 * color.a));
    let straight = srgb_from_linear(tone_map(color.rgb / max(alpha, 1e-6))) + dither(pixel) / 255.0;
    color = vec4f(straight * f32(alpha > 0.5 / 255.0), alpha);
  }
  textureStore(display_out, pixel, color);
}

@compute @workgroup_size(8, 8)
fn linear(@builtin(global_invocation_id) id: vec3u) {
  let pixel = id.xy + vec2u(0u, slab * frame.slab_rows);
  if all(pixel < frame.size) { textureStore(linear_out, pixel, picture(pixel)); }
}

@compute @workgroup_size(8, 8)
fn half_float(@builtin(global_invocation_id) id: vec3u) {
  let pixel = id.xy + vec2u(0u, slab * frame.slab_rows);
  if all(pixel < frame.size) { textureStore(half_float_out, pixel, picture(pixel)); }
}
