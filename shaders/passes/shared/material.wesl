// Version 1 of the public contract for cloud materials, which docs/materials.md describes. A material sees every name
// that is declared here, and no other of ours. `node scripts/generate.mjs` hands them to the checker.
import package::passes::shared::bindings::{carrier_noise, curl_noise, erosion_noise, tiled};

/** Metres by which `drifted` jumps now and then. `deckPeriod` in the engine matches it. */
const CLOUD_PERIOD = 128000.0;

struct CloudWeather {
  coverage: f32,
  /** The value that the built-in deck's map, of about unit variance, exceeds over `coverage` of the ground. */
  threshold: f32,
  /** 0 while the sun and the sky show between the clouds, and 1 when they have closed up. */
  closed: f32,
  /** 0 for stratus and 1 for cumulus. */
  cloud_type: f32,
  /** Metres. */
  altitude: f32,
  thickness: f32,
  /** Extinction per metre. */
  density: f32,
  /** Metres per second, east and north. */
  wind: vec2f,
  rain: f32,
  snow: f32,
}

struct CloudPoint {
  /** Metres east, north and up. */
  position: vec3f,
  /** The same in the moving air, less whole periods, so that it is as precise anywhere. */
  drifted: vec3f,
  from_camera: vec3f,
  /** Metres that the air has moved since time 0. */
  drift: vec2f,
  time: f32,
  /** Toward the light that casts shadows. */
  sun: vec3f,
  /** How far the sinking air around the storms has dried this place out, 0–1. */
  clearing: f32,
  /** False for shadows, which are too coarse to show it. */
  detail: bool,
  weather: CloudWeather,
}

struct CloudSample {
  albedo: vec3f,
  /** The radiance that it adds where it is opaque. */
  emission: vec3f,
  /** Per metre. */
  extinction: f32,
  /** Where this is 0 there is no cloud, whatever else is returned, and rays take longer steps. */
  conservative_density: f32,
  /** Roughly the metres inside the surface, negative outside. */
  depth: f32,
  /** The depth at which the cloud reaches its extinction. With 0 it has no surface. */
  softness: f32,
  /** Metres above and below in which there is no cloud, anywhere on the map. */
  gap: f32,
  /** −1 in a crease and 1 on top of a billow. */
  relief: f32,
  /** The altitude to which this cloud rises. With 0 it fills the layer. */
  top: f32,
  /** The share of the light under a closed sky that is lost here, negative where there is more than usual. */
  gloom: f32,
}

/** A point in tiles that are about `size` metres wide, and divide the period. */
fn in_tiles(p: vec3f, size: f32) -> vec3f {
  return p * (max(round(CLOUD_PERIOD / size), 1.0) / CLOUD_PERIOD);
}

/** Three sizes of billow, and smooth noise. */
fn sample_shape(p: vec3f, size: f32) -> vec4f {
  return textureSampleLevel(carrier_noise, tiled, in_tiles(p, size), 0.0);
}

/** Three sizes of bump, and smooth noise. */
fn sample_detail(p: vec3f, size: f32) -> vec4f {
  return textureSampleLevel(erosion_noise, tiled, in_tiles(p, size), 0.0);
}

/** A swirling offset, each part −1 to 1. */
fn sample_curl(p: vec3f, size: f32) -> vec3f {
  return 2.0 * textureSampleLevel(curl_noise, tiled, in_tiles(p, size), 0.0).xyz - 1.0;
}
