// The sparse grid of the field, and a walk along a ray through it: a digital differential analyser over two levels.
// Chunks are squares of ground, each divided into as many cells as suits its clouds. The engine's field/chunk.ts has
// the layout. Places in the buffers are whole metres, so they are as exact 1,000 km from the origin as at it.
import package::lib::cumulus::Cumulus;
import package::lib::deck::clearing_at;
import package::lib::ray::{FAR, Ray};
import package::passes::shared::bindings::weather;

const CHUNK_SIDE = 16384.0;
const TABLE_SIDE = 32;
/** Metres from the camera beyond which no chunk is read. */
const FIELD_RANGE = 136000.0;
const FLOOR_DEPTH = 1000.0;
/** Metres past a cell's side at which the next is looked up. Clouds are listed further out than this. */
const NUDGE = 1.0;

struct Field {
  /** The corner of the camera's chunk in the drifting field, and the camera's metres from it. */
  corner: vec2u,
  eye: vec2f,
  /** The altitudes between which all of it lies. */
  band: vec2f,
  /** Moves the billows through their noise, 0–1. */
  boil: f32,
  steps: u32,
}

@group(1) @binding(8) var<uniform> field: Field;
/** A chunk's address, its cells along a side (0 if it is empty), and the address of its first record. */
@group(1) @binding(9) var<storage> field_chunks: array<vec4u>;
@group(1) @binding(10) var<storage> field_pool: array<vec4u>;

struct Cell {
  /** From the camera, metres. */
  corner: vec2f,
  side: f32,
  /** The addresses of its list of bounds and of its chunk's records. */
  list: vec2u,
  records: u32,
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
  return Cell(corner, CHUNK_SIDE / across, chunk.x + stored.x + vec2u(0u, count), chunk.z);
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

fn load_cumulus(address: u32) -> Cumulus {
  let place = field_pool[address];
  let noise = bitcast<vec4f>(field_pool[address + 1u]);
  let habit = bitcast<vec4f>(field_pool[address + 2u]);
  let limits = bitcast<vec2f>(field_pool[address + 3u].xy);
  let foot = vec3f(from_camera(place.xy), bitcast<f32>(place.z));
  let size = bitcast<f32>(place.w);
  let dried = habit.w * clearing_at(&weather.deck, foot.xy);
  return Cumulus(
    foot, size, habit.x, noise.xyz, noise.w, habit.y, habit.z, limits.x, limits.y, WITHERED_AWAY * size * dried * dried,
    array(load_four(address + 4u), load_four(address + 8u), load_four(address + 12u)),
  );
}

/** Clouds fade out before the edge of what is streamed, by which the haze has all but hidden them. 0–1. */
fn presence_of(foot: vec3f) -> f32 {
  return smoothstep(0.0, 1.0, (FIELD_RANGE - 8000.0 - length(foot.xy)) / 28000.0);
}

struct Walk {
  /** Where the ray is looked along, and the part of that which is in the present cell. */
  span: vec2f,
  in_cell: vec2f,
  list: vec2u,
  records: u32,
  /** Cells and bounds that it may still look at. */
  turns: u32,
  /** The record of the cloud that was last found. */
  found: u32,
}

fn walk_along(span: vec2f, turns: u32) -> Walk {
  return Walk(span, vec2f(span.x), vec2u(0u), 0u, turns, 0u);
}

/** The lowest and highest altitude of a ray over a span, which is too short for its bend to add more than metres. */
fn altitudes_over(ray: Ray, span: vec2f) -> vec2f {
  let ends = ray.origin.z + span * (ray.direction.z + ray.bend * span);
  let length = span.y - span.x;
  return vec2f(min(ends.x, ends.y) - 0.25 * ray.bend * length * length, max(ends.x, ends.y));
}

/**
 * Goes on to the next cloud whose bound the ray meets, or returns false. A cloud is listed in every cell that it
 * overlaps, and is found only in the one where the ray comes over it.
 */
fn next_cumulus(walk: ptr<function, Walk>, ray: Ray) -> bool {
  let heading = select(ray.direction.xy, vec2f(1e-7), abs(ray.direction.xy) < vec2f(1e-7));
  let per_square = 1.0 / dot(heading, heading);
  var is_found = false;
  var is_over = false;
  loop {
    if walk.list.x == walk.list.y {
      let start = walk.in_cell.y;
      let cell = field_cell(ray.origin.xy + heading * start + sign(heading) * NUDGE);
      let exits = (cell.corner + select(vec2f(0.0), vec2f(cell.side), heading > vec2f(0.0)) - ray.origin.xy) / heading;
      walk.in_cell = vec2f(start, max(min(exits.x, exits.y), start + NUDGE));
      walk.list = cell.list;
      walk.records = cell.records;
      is_over = start >= walk.span.y;
    }
    if walk.list.x < walk.list.y && !is_over {
      let bound = field_pool[walk.list.x];
      walk.list.x++;
      let to_axis = from_camera(bound.xy) - ray.origin.xy;
      let radius = f32(bound.w >> 18u);
      let aside = to_axis.x * heading.y - to_axis.y * heading.x;
      let half_squared = (radius * radius - aside * aside * per_square) * per_square;
      let over = dot(to_axis, heading) * per_square + vec2f(-1.0, 1.0) * sqrt(max(half_squared, 0.0));
      let span = vec2f(max(over.x, walk.span.x), min(over.y, walk.span.y));
      let altitudes = altitudes_over(ray, span) + FLOOR_DEPTH;
      is_found = span.x < span.y && span.x >= walk.in_cell.x && span.x < walk.in_cell.y
        && altitudes.y > f32(bound.z & 0xffffu) && altitudes.x < f32(bound.z >> 16u);
      walk.found = walk.records + 16u * (bound.w & 0x3ffffu);
    }
    is_over = is_over || walk.turns == 0u;
    walk.turns = max(walk.turns, 1u) - 1u;
    continuing { break if is_found || is_over; }
  }
  return !is_over;
}
