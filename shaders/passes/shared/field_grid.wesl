// The sparse grid of the field, as it has been streamed around the camera. Chunks are squares of ground, each divided
// into as many cells as suits its clouds. The engine's field/chunk.ts has the layout. Places in the buffers are whole
// metres, so they are as exact 1,000 km from the origin as at it.
import package::lib::cumulus::{Cumulus, greatest};
import package::lib::deck::clearing_among;
import package::passes::shared::bindings::weather;

const CHUNK_SIDE = 16384.0;
const TABLE_SIDE = 32;
/** Metres from the camera beyond which no chunk is read. */
const FIELD_RANGE = 136000.0;

struct Field {
  /** The corner of the camera's chunk in the drifting field, and the camera's metres from it. */
  corner: vec2u,
  eye: vec2f,
  /** The altitudes between which all of it lies. */
  band: vec2f,
  /** Moves the billows through their noise, 0–1. */
  boil: f32,
}

@group(1) @binding(8) var<uniform> field: Field;
/** A chunk's address, its cells along a side (0 if it is empty), its first record, and its widest bound in metres. */
@group(1) @binding(9) var<storage> field_chunks: array<vec4u>;
@group(1) @binding(10) var<storage> field_pool: array<vec4u>;

struct Cell {
  /** From the camera, metres. */
  corner: vec2f,
  side: f32,
  /** The addresses of its list of bounds and of its chunk's records. */
  list: vec2u,
  records: u32,
  widest: f32,
  /** The altitude of its highest cloud. */
  top: f32,
}

fn field_cell(p: vec2f) -> Cell {
  let from_corner = (p + field.eye) / CHUNK_SIDE;
  let place = (vec2i(floor(from_corner)) + (bitcast<vec2i>(field.corner) >> vec2u(14u))) & vec2i(TABLE_SIDE - 1);
  let chunk = field_chunks[place.y * TABLE_SIDE + place.x];
  let across = f32(max(chunk.y, 1u));
  let within = vec2u(min(fract(from_corner) * across, vec2f(across - 1.0)));
  let stored = field_pool[chunk.x + within.y * chunk.y + within.x];
  let count = select(stored.y, 0u, chunk.y == 0u || dot(p, p) > FIELD_RANGE * FIELD_RANGE);
  let corner = (floor(from_corner) + vec2f(within) / across) * CHUNK_SIDE - field.eye;
  let list = chunk.x + stored.x + vec2u(0u, count);
  return Cell(corner, CHUNK_SIDE / across, list, chunk.z, f32(chunk.w), bitcast<f32>(stored.w));
}

fn from_camera(stored: vec2u) -> vec2f {
  return vec2f(bitcast<vec2i>(stored - field.corner)) - field.eye;
}

fn load_four(address: u32) -> mat4x4f {
  return mat4x4f(
    bitcast<vec4f>(field_pool[address]), bitcast<vec4f>(field_pool[address + 1u]),
    bitcast<vec4f>(field_pool[address + 2u]), bitcast<vec4f>(field_pool[address + 3u]),
  );
}

/** A share of a cloud's size that is more than any lobe and its swell. `witheredAway` in the engine matches it. */
const WITHERED_AWAY = 0.4;

/** These clouds are hardier than the deck's, and stand in all but the inner half of a storm's clearing. 0–1. */
fn dryness_at(p: vec2f) -> f32 {
  var clearings = weather.deck.clearings;
  clearings[0][2] *= 4.0;
  clearings[1][2] *= 4.0;
  return greatest(max(clearing_among(clearings[0], p), clearing_among(clearings[1], p)));
}

fn load_cumulus(address: u32) -> Cumulus {
  let place = field_pool[address];
  let noise = bitcast<vec4f>(field_pool[address + 1u]);
  let habit = bitcast<vec4f>(field_pool[address + 2u]);
  let limits = bitcast<vec2f>(field_pool[address + 3u].xy);
  let foot = vec3f(from_camera(place.xy), bitcast<f32>(place.z));
  let size = bitcast<f32>(place.w);
  let dried = habit.w * dryness_at(foot.xy);
  return Cumulus(
    foot, size, habit.x, noise.xyz, noise.w, habit.y, habit.z, limits.x, limits.y, WITHERED_AWAY * size * dried * dried,
    array(load_four(address + 4u), load_four(address + 8u), load_four(address + 12u)),
  );
}

/** Clouds fade out before the edge of what is streamed, by which the haze has all but hidden them. 0–1. */
fn presence_of(foot: vec3f) -> f32 {
  return smoothstep(0.0, 1.0, (FIELD_RANGE - 8000.0 - length(foot.xy)) / 28000.0);
}
