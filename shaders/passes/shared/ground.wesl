// Farmland: a tiling map of fields, varied by noise at unrelated scales. Its gentle swells are only shading
// and parallax, on top of the terrain's own slope.
import package::lib::math::{PI, ramp};
import package::lib::ray::{Ray, point_on};
import package::lib::snow::{SNOW_ALBEDO, snow_on};
import package::passes::shared::bindings::{carrier_noise, frame, grazing, land_map, tiled, weather};
import package::passes::shared::camera::pixel_angle;
import package::passes::shared::grass::blades_at;

/** Metres after which the land repeats. `landPeriod` in the engine matches it. */
const LAND_PERIOD = 51200.0;
/** Texels along the side of the map of fields. `side` in the land pass matches it. */
const PLOTS = 512.0;
/** The albedo that the map of fields holds as 1. */
const BRIGHTEST_FIELD = 0.3;

struct Ground {
  albedo: vec3f,
  normal: vec3f,
  /** The share of it that is a film of water. */
  gloss: f32,
}

/** Noise that repeats `tiles` times across the land, fading to 0 before pixels of size `footprint` would alias it. */
fn land_noise(position: vec2f, tiles: f32, footprint: f32) -> vec4f {
  let fade = saturate(1.5 - footprint * tiles * vec4f(6.0, 13.0, 28.0, 10.0) / LAND_PERIOD);
  if fade.x <= 0.0 { return vec4f(0.0); }
  // The slice is slanted, which lengthens the repeat fivefold.
  let at = position * tiles / LAND_PERIOD;
  return fade * (textureSampleLevel(carrier_noise, tiled, vec3f(at, 0.2 * at.x + 0.4 * at.y), 0.0) - 0.5);
}

/** Rolling swells a few kilometres long, as (slope east, slope north, height in metres). */
fn swells(position: vec2f, warp: vec2f) -> vec3f {
  // Four waves: their numbers across the land each way, and their heights.
  let east = vec4f(7.0, -6.0, 23.0, 17.0) * (2.0 * PI / LAND_PERIOD);
  let north = vec4f(4.0, 13.0, -9.0, 37.0) * (2.0 * PI / LAND_PERIOD);
  let heights = vec4f(26.0, 17.0, 9.0, 4.0);
  let at = position + 5200.0 * warp;
  let phases = east * at.x + north * at.y;
  let slopes = heights * cos(phases);
  return vec3f(dot(slopes, east), dot(slopes, north), dot(heights, sin(phases)));
}

fn ground_at(ray: Ray, distance: f32, slope: vec3f) -> Ground {
  let level = point_on(ray, distance).xy + frame.land_origin;
  let width = distance * pixel_angle();
  let away = normalize(ray.direction.xy + vec2f(1e-9, 0.0));
  let steepness = max(-dot(ray.direction, slope) - 2.0 * ray.bend * distance, 1e-3);
  let along = away * width / steepness;
  let across = vec2f(-away.y, away.x) * width;
  let footprint = width * inverseSqrt(steepness);

  let broad = land_noise(level, 5.0, footprint);
  let relief = swells(level, broad.xw);
  // Parallax is held back at a slant and near the ground, where it would fold the fields over.
  let parallax = min(frame.altitude / 200.0, 1.0) * steepness / (steepness * steepness + 0.02);
  let position = level - relief.z * parallax * ray.direction.xy;
  let texel = position / LAND_PERIOD * PLOTS;
  // Magnified texels keep edges about a pixel wide.
  let seam = round(texel);
  let blur = clamp((abs(along) + abs(across)) / LAND_PERIOD * PLOTS, vec2f(0.02), vec2f(1.0));
  let sharp = seam + clamp((texel - seam) / blur, vec2f(-0.5), vec2f(0.5));
  let mapped = textureSampleGrad(land_map, grazing, sharp / PLOTS, along / LAND_PERIOD, across / LAND_PERIOD);
  let field = BRIGHTEST_FIELD * mapped.rgb;

  let soil = land_noise(position, 65.0, footprint);
  let growth = land_noise(position, 835.0, footprint);
  let tufts = land_noise(position, 9005.0, footprint);
  let dryness = 0.9 * broad.w + 0.012 * relief.z + 0.8 * soil.w + 0.6 * growth.w;
  let shade = dot(soil.xyz, vec3f(0.12)) + dot(growth.xyz, vec3f(0.16)) + dot(tufts, vec4f(0.3, 0.35, 0.4, 0.3));
  let blades = blades_at(position, away, steepness, width);
  // Slopes too steep to plough are rough pasture and woods, and the steepest are rock.
  let wooded = ramp(0.0, 0.06, soil.w + 0.5 * soil.y + 0.35 * growth.x);
  let green = mix(vec3f(0.135, 0.145, 0.062), vec3f(0.04, 0.066, 0.03), wooded);
  let wild = mix(green, vec3f(0.17, 0.15, 0.125), ramp(0.85, 0.72, slope.z));
  let cover = mix(field, wild, ramp(0.992, 0.984, slope.z + 0.012 * soil.w));
  let dry = cover * max(1.0 + dryness * vec3f(0.55, 0.25, 0.35) + shade + blades * vec3f(1.1, 1.0, 0.9), vec3f(0.2));
  let normal = normalize(vec3f(slope.xy - relief.xy * saturate(0.9 + 1.5 * broad.y), slope.z));

  let hollows = 0.5 - growth.w - 0.6 * soil.w - 0.7 * tufts.w - 0.35 * tufts.y;
  let snow = snow_on(normal.z, saturate(hollows + 4.0 * (cover.g - 0.13)), weather.snow_cover);
  let wet = weather.wetness * (1.0 - snow);
  let puddle = ramp(1.22, 1.32, hollows + 0.4 * weather.wetness) * ramp(0.99, 1.0, slope.z);
  let albedo = mix(dry * mix(vec3f(1.0), vec3f(0.52, 0.6, 0.55), wet), SNOW_ALBEDO * (1.0 + 0.25 * shade), snow);
  return Ground(albedo, normal, wet * mix(0.07, 0.7, puddle));
}
