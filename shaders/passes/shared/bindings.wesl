// Group 0: what the passes share. A pass binds only the entries that it reaches. The other files in this folder
// fetch from these and leave the mathematics to lib/.
import package::lib::heights::HeightGrid;
import package::lib::lightning::Lightning;
import package::lib::storm::Storm;
import package::lib::weather::Weather;

/** Set for the `reference` quality: march toward the sun and never read the light volume. */
override DIRECT_LIGHT: bool = false;
/** Set for a build that draws at most one storm. Its values then lie at fixed addresses, which are cheaper to read. */
override ONE_STORM: bool = false;

/** Every storm index that is not a constant passes through here. */
fn storm_slot(index: u32) -> u32 {
  return select(index, 0u, ONE_STORM);
}

/** The first of a set of storms, as bits. */
fn next_storm(left: u32) -> u32 {
  return storm_slot(firstTrailingBit(left) & 7u);
}

/** Whether a set of storms, as bits, has been worked through. */
fn is_spent(left: u32) -> bool {
  return ONE_STORM || left == 0u;
}

/** World axes of a camera. `right` and `up` reach the edges of the picture one unit along `forward`. */
struct CameraAxes {
  right: vec3f,
  up: vec3f,
  forward: vec3f,
  /** The position, in what is drawn, that lies along `forward`. */
  center: vec2f,
}

struct Quality {
  /** Metres: the step at a cloud's surface, its growth per metre from the camera, and the longest step near cloud. */
  fine_step: f32,
  step_growth: f32,
  coarse_step: f32,
  proxy_slack: f32,
  max_steps: u32,
  rough_steps: u32,
  lit_points: u32,
  shadow_steps: u32,
  sun_steps: u32,
  haze_steps: u32,
  deck_steps: u32,
  field_steps: u32,
}

/** The sun or the moon. */
struct Orb {
  /** Unit vector toward it, and its angular radius in radians. */
  direction: vec3f,
  radius: f32,
  /** White-balanced, above the atmosphere. */
  illuminance: vec3f,
}

/** Of the backdrops, in the order of `backdrops` in the engine. */
const WORLD = 0u;
const NO_BACKDROP = 2u;
/** The `has_surfaces` of a frame with a host's depth in it. */
const HOST_SURFACES = 2u;

/** Radiances are pre-exposed: scaled by the automatic exposure, so that half floats hold night and noon alike. */
struct Frame {
  camera: CameraAxes,
  previous_camera: CameraAxes,
  /** Metres moved since the previous frame. */
  camera_travel: vec3f,
  altitude: f32,
  sun: Orb,
  moon: Orb,
  /** The radius at which the sun is drawn, and its radiance over its illuminance. */
  sun_disc: vec2f,
  /** The light that casts shadows: the sun, or at night the moon. The shaders call either the sun. */
  key: vec3f,
  key_radius: f32,
  key_illuminance: vec3f,
  /** Of the lit face of the moon. */
  moon_radiance: vec3f,
  /** The axes that the stars are fixed in, and their brightness. That is 0 by day. */
  stars: mat3x3f,
  star_gain: f32,
  /** Optical depth of the fog straight up from the camera. */
  zenith_fog: f32,
  sun_bearing: vec2f,
  /** The camera's place on the land, wrapped to its period, metres. */
  land_origin: vec2f,
  /** Radiance of the night sky. */
  airglow: vec3f,
  /** The scene's exposure over the automatic one. */
  exposure: f32,
  /** Of what is drawn, which may be one tile of a still. Pixels and positions count from its top left corner. */
  size: vec2u,
  /** The whole picture, and where in it that corner lies. Left of the picture or above it, the corner wraps. */
  whole_size: vec2f,
  corner: vec2u,
  pixel_angle: f32,
  /** Pixels in the height of a photograph, by which glows and streaks are sized. */
  lens_height: f32,
  /** Longitude and latitude, in place of perspective. The camera's axes are then unit vectors. */
  is_panorama: u32,
  /** This frame marches the pixel at `cell` in each square of `stride` pixels, `jitter` from its centre. */
  cell: vec2u,
  jitter: vec2f,
  stride: u32,
  /** Rows of the picture per slab, when a frame is split into several submits. */
  slab_rows: u32,
  /** Added to the blue noise, so that each visit to a pixel samples it differently. */
  noise_shift: vec4f,
  /** For the cloud layer and the response to lightning: how to use the history, and the weight of a fresh sample. */
  history_uses: vec2u,
  fresh_weights: vec2f,
  view: u32,
  /** A bit for each storm that is not hidden. */
  shown: u32,
  /** Rows of the light volume, and levels of the proxy, per storm. */
  light_rows: f32,
  proxy_levels: f32,
  has_drops: u32,
  /** Not 0 if the terrain pass has found a surface for each pixel. */
  has_surfaces: u32,
  backdrop: u32,
  @align(16) quality: Quality,
  @align(16) terrain: HeightGrid,
}

struct Storms {
  list: array<Storm, 8>,
}

/** The light that surrounds the clouds. */
struct SkyLight {
  /** Mean radiance of the sky above the cloud layer's foot, and how it grows toward the sun's bearing. */
  sky: vec3f,
  sunward: vec3f,
  /** Radiance of open ground. */
  ground: vec3f,
  /** Mean radiance of the underside of a closed deck. */
  overcast: vec3f,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<uniform> storms: Storms;
@group(0) @binding(2) var<uniform> sky_light: SkyLight;
@group(0) @binding(3) var clamped: sampler;
@group(0) @binding(4) var tiled: sampler;
@group(0) @binding(5) var blue_noise: texture_2d<f32>;
@group(0) @binding(6) var carrier_noise: texture_3d<f32>;
@group(0) @binding(7) var erosion_noise: texture_3d<f32>;
@group(0) @binding(8) var curl_noise: texture_3d<f32>;
/**
 * Two layers per storm: (body coverage, profile coordinate, layer bottom, layer top), then (anvil fill, the same at
 * full twist, bottom softness, distance to the anvil's rim).
 */
@group(0) @binding(9) var shape_maps: texture_2d_array<f32>;
/** Two layers per storm, with the top, anvil and bottom surfaces in r, g and b: now, and the most of any key. */
@group(0) @binding(10) var profiles: texture_2d_array<f32>;
// The four volumes stack their storms along z.
@group(0) @binding(11) var bounds: texture_3d<f32>;
@group(0) @binding(12) var sky_visibility: texture_3d<f32>;
@group(0) @binding(26) var proxies: texture_3d<f32>;
@group(0) @binding(13) var light_volume: texture_3d<f32>;
/** Three layers per flow map, of direction × speed east, north and up. */
@group(0) @binding(14) var flow_layers: texture_3d<f32>;
@group(0) @binding(15) var transmittance_table: texture_2d<f32>;
@group(0) @binding(16) var sky_table: texture_2d<f32>;
/** Scattering in the nearer half of its slices, and transmittance in the farther. */
@group(0) @binding(17) var aerial_table: texture_3d<f32>;
@group(0) @binding(18) var land_map: texture_2d<f32>;
@group(0) @binding(19) var grazing: sampler;
@group(0) @binding(20) var<uniform> lightning: Lightning;
@group(0) @binding(21) var<uniform> weather: Weather;
/** A layer for each cascade. */
@group(0) @binding(22) var deck_shadow: texture_2d_array<f32>;
@group(0) @binding(23) var<storage> height_samples: array<f32>;
/** Read as storage, since the composite pass has no sampled texture to spare. */
@group(0) @binding(24) var surfaces: texture_storage_2d<rg32uint, read>;
/** For each block, where its ray ends. */
@group(0) @binding(60) var ray_ends: texture_storage_2d<r32float, read>;
/** How noisy each cell of a still is. Until that is known, and in a live frame, it is one value that says all are. */
@group(0) @binding(70) var<storage> cell_noise: array<u32>;
