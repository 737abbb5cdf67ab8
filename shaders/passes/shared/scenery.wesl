// The sky and the land with all that stands on it, under the cloud layer.
import package::lib::air::GROUND_ALBEDO;
import package::lib::false_color::LIGHT_VIEW;
import package::lib::math::PI;
import package::lib::ray::{FAR, Ray, point_on};
import package::lib::snow::{SNOW_ALBEDO, snow_on};
import package::passes::shared::bindings::{WORLD, frame, sky_light, weather};
import package::passes::shared::buildings::{Built, Yard, buildings_on, yard_at};
import package::passes::shared::cloud_cut::cloud_share_before;
import package::passes::shared::ground::{Ground, ground_at};
import package::passes::shared::haze_shadow::haze_light;
import package::passes::shared::heavens::heavenly_light;
import package::passes::shared::land_light::{LandLight, land_light, sun_on};
import package::passes::shared::sky::{haze_radiance, haze_transmittance, sky_radiance};
import package::passes::shared::surface::{Surface, has_terrain};
import package::passes::shared::trees::{Trees, trees_on};

/** Set for a build of the composite that draws no buildings. */
override NO_FARMS: bool = false;

const LEAF_ALBEDO = vec3f(0.05, 0.075, 0.03);

/** Wet ground mirrors the sky, the more at a slant, and glints toward the sun. */
fn ground_radiance(ray: Ray, ground: Ground, light: LandLight, sun_share: f32, sky_share: f32) -> vec3f {
  let around = light.sky * sky_share * (0.4 + 0.6 * ground.normal.z);
  let lit = ground.albedo * (light.sun * sun_share * sun_on(ground.normal) + around);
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
  // A wall in shade is lit by the sunny ground in front of it.
  let bounced = GROUND_ALBEDO * 0.4 * (1.0 - normal.z) * saturate(frame.key.z);
  let direct = light.sun * sun_share * (saturate(dot(normal, frame.key)) + bounced) / PI;
  return (built.albedo * (direct + around) + built.emission) / cover;
}

/** The cloud layer over the sky and the ground, then the trees and the buildings. `over` lies before the land. */
fn scene_color(ray: Ray, place: vec2f, pixel: vec2u, layer: vec4f, over: vec4f, land: Surface) -> vec3f {
  let behind = select(FAR, land.distance, land.cover >= 1.0);
  var yard: Yard;
  var built: Built;
  var trees: Trees;
  if frame.backdrop == WORLD {
    if !NO_FARMS {
      yard = yard_at(pixel, ray.direction, behind);
      built = buildings_on(pixel, yard.touched, behind);
    }
    trees = trees_on(ray, select(FAR, land.distance, has_terrain() && land.cover > 0.5));
  }
  let built_distance = select(FAR, built.distance / built.cover, built.cover > 0.0);
  // Whichever of the two is nearer is put over the other.
  let hidden = select(vec2f(built.cover, 0.0), vec2f(0.0, trees.cover), trees.distance < built_distance);
  let covers = vec2f(trees.cover, built.cover) * (1.0 - hidden);
  let cover = covers.x + covers.y;
  let standing = select(trees.distance, built_distance, covers.y > covers.x);
  var light: LandLight;
  let shows_land = land.cover > 0.0 && over.a > 0.0;
  if shows_land || cover > 0.0 || (land.cover > 0.0 && frame.view == LIGHT_VIEW) {
    let p = point_on(ray, select(standing, land.distance, land.cover > 0.0 && cover < 0.5));
    light = land_light(vec3f(p.xy, max(p.z, 0.0)));
  }
  if frame.view == LIGHT_VIEW { return layer.rgb + layer.a * 0.5 * light.sun_share * land.sun_share; }

  var color = layer.rgb;
  if land.cover < 1.0 && layer.a > 0.0 { color += layer.a * (sky_radiance(place) + heavenly_light(ray)); }
  var seen = vec3f(0.0);
  if shows_land {
    let ground = ground_at(ray, land.distance, land.normal);
    let shares = vec2f(land.sun_share, 1.0) * (1.0 - yard.hidden);
    let lit = ground_radiance(ray, ground, light, shares.x, shares.y) + ground.albedo * yard.spill;
    seen = lit * haze_transmittance(place, land.distance) + haze_radiance(place, land.distance).rgb;
  }
  color = mix(color, over.rgb + over.a * seen, land.cover);
  if cover <= 0.0 { return color; }

  let lit = covers.x * tree_radiance(ray, trees, light) + covers.y * building_radiance(built, light, land.sun_share);
  let haze = haze_radiance(place, standing);
  let near = lit * haze_transmittance(place, standing)
    + cover * haze.rgb * haze_light(max(light.direct_share, light.overcast), light.sky_share, haze.a);
  let in_view = mix(1.0, layer.a, cloud_share_before(pixel, standing));
  return color * (1.0 - cover * in_view) + near * in_view;
}
