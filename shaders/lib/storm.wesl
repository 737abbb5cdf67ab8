// One storm as the GPU sees it. Its local space is in metres, with the origin on the ground under its axis, x
// downwind, y to the left of the wind and z up. Its upright space is that with the tilt taken out.
import package::lib::flow::Flow;
import package::lib::funnel::Funnel;
import package::lib::life::Life;
import package::lib::math::{ease, unturn};
import package::lib::plates::Plates;
import package::lib::puff::Puff;
import package::lib::rain::Rain;
import package::lib::rings::Rings;
import package::lib::warped_box::WarpedBox;

/** Bits that say which parts of a storm may be at a place. The low ones are its puffs. */
const PUFF_PARTS = 0xfffu;
const CLOUD_PART = 0x1000u;
const RAIN_PART = 0x2000u;
const FUNNEL_PART = 0x4000u;

struct Storm {
  /** East and north of the camera, metres. */
  center: vec2f,
  /** The local x axis, a unit vector in the world. */
  downwind: vec2f,
  /** Metres moved since the previous frame. */
  travel: vec2f,
  /** The camera, in local space. */
  eye: vec3f,
  radius: f32,
  anvil_radius: f32,
  /** The cloud layer, metres. */
  bottom: f32,
  height: f32,
  /** Their reciprocals, which spare each sample its divisions. */
  per_radius: f32,
  per_anvil_radius: f32,
  per_height: f32,
  /** Per metre at full density. */
  extinction: f32,
  gamma: f32,
  erosion: f32,
  coordinate_scale: f32,
  anvil_depth: f32,
  twist_start: f32,
  /** Size of the storm's features against those of a typical one. Steps shrink with it. */
  feature_scale: f32,
  /** 1 or more. Steps grow with it when the storm is far away. */
  remoteness: f32,
  /** The storm fills a square of this share of its layers of the shape maps, whose texels are `map_texel` wide. */
  map_share: f32,
  map_texel: f32,
  /** Where the seed puts the storm in the noise, in tiles. */
  noise_offset: vec3f,
  /** What the shape maps cover; z is unused. */
  map: WarpedBox,
  /** What the bounds and sky visibility grids cover. There is no cloud outside it. Both boxes are upright. */
  grid: WarpedBox,
  /** The far corner of the grid in local space. The near one is the same in both. */
  hull_high: vec3f,
  /** The most that the tilt can shrink a distance. */
  unshear: f32,
  /** Light space has x along the sunlight. Its origin is at `light_origin` in local space. */
  light_from_local: mat3x3f,
  light_origin: vec3f,
  light: WarpedBox,
  rings: Rings,
  flow: Flow,
  life: Life,
  structure: Structure,
  lighting: Lighting,
}

struct Structure {
  puffs: array<Puff, 12>,
  rain: Rain,
  funnel: Funnel,
  @align(16) plates: Plates,
  @align(16) pouches: Pouches,
  @align(16) puff_count: u32,
  /** Metres that the tilt carries the top downwind. */
  lean: f32,
  fibers: f32,
}

struct Pouches {
  strength: f32,
  /** Metres. */
  size: f32,
  coverage: f32,
}

struct Lighting {
  base_color: vec3f,
  underside_visibility: f32,
  /** Colour × intensity. */
  brim: vec3f,
  glow: vec3f,
  /** Storm space: x east and y north in body radii, z as a share of the layer. */
  glow_center: vec3f,
  glow_extent: vec3f,
}

fn local_direction(storm: ptr<uniform, Storm>, world: vec3f) -> vec3f {
  return vec3f(unturn(world.xy, storm.downwind), world.z);
}

fn local_from_world(storm: ptr<uniform, Storm>, world: vec3f) -> vec3f {
  return local_direction(storm, world - vec3f(storm.center, 0.0));
}

fn upright_from_local(storm: ptr<uniform, Storm>, local: vec3f) -> vec3f {
  return vec3f(local.x - storm.structure.lean * ease((local.z - storm.bottom) * storm.per_height), local.yz);
}

fn light_from_world(storm: ptr<uniform, Storm>, world: vec3f) -> vec3f {
  return storm.light_from_local * (local_from_world(storm, world) - storm.light_origin);
}
