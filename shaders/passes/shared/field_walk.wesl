// A walk along a ray through the field's grid: a digital differential analyser over chunks and their cells. It gathers
// several clouds before any is marched. Neighbouring rays meet different clouds, and would otherwise wait for one
// another at each of them.
import package::lib::ray::Ray;
import package::passes::shared::field_grid::{field, field_cell, field_pool};

const FLOOR_DEPTH = 1000.0;
/** Metres past a cell's side at which the next is looked up. Clouds are listed further out than this. */
const NUDGE = 1.0;
/** Gathering stops at this many clouds, and its last turn may add three more. */
const BATCH = 8u;
const LOOK_COST = 16u;

struct Walk {
  /** Where the ray is looked along, and the part of that which is in the present cell. */
  span: vec2f,
  in_cell: vec2f,
  /** The bounds of that cell that are still to be looked at, tallest first, and the altitude that they must reach. */
  list: vec2u,
  floor: f32,
  records: u32,
  /** What it may still spend: 1 on a cell that it passes over, and `LOOK_COST` on four bounds. */
  effort: u32,
}

/** The records of some clouds, and the metres at which the ray comes over each. */
struct Batch {
  count: u32,
  records: array<u32, 11>,
  starts: array<f32, 11>,
}

fn walk_along(span: vec2f, looks: u32) -> Walk {
  return Walk(span, vec2f(span.x), vec2u(0u), 0.0, 0u, LOOK_COST * looks);
}

fn is_walked(walk: Walk) -> bool {
  return walk.effort == 0u || select(walk.in_cell.x, walk.in_cell.y, walk.list.x >= walk.list.y) >= walk.span.y;
}

fn altitudes_at(ray: Ray, t: vec4f) -> vec4f {
  return ray.origin.z + t * (ray.direction.z + ray.bend * t);
}

fn enter_cell(walk: ptr<function, Walk>, ray: Ray, heading: vec2f) {
  let start = walk.in_cell.y;
  let cell = field_cell(ray.origin.xy + heading * start + sign(heading) * NUDGE);
  let exits = (cell.corner + select(vec2f(0.0), vec2f(cell.side), heading > vec2f(0.0)) - ray.origin.xy) / heading;
  let end = max(min(exits.x, exits.y), start + NUDGE);
  // A cloud that the ray comes over here may be met beyond the cell.
  let lowest = clamp(-0.5 * ray.direction.z / max(ray.bend, 1e-12), start, end + cell.widest / length(heading));
  walk.in_cell = vec2f(start, end);
  walk.floor = altitudes_at(ray, vec4f(lowest)).x;
  walk.list = select(cell.list.xx, cell.list, cell.top > walk.floor);
  walk.records = cell.records;
}

/** A cloud is listed in every cell that it overlaps, and is taken only in the one where the ray comes over it. */
fn take_four(walk: ptr<function, Walk>, ray: Ray, heading: vec2f, batch: ptr<function, Batch>) {
  let first = walk.list.x;
  let a = field_pool[first];
  let b = field_pool[first + 1u];
  let c = field_pool[first + 2u];
  let d = field_pool[first + 3u];
  let origin = field.eye + ray.origin.xy;
  let east = vec4f(bitcast<vec4i>(vec4u(a.x, b.x, c.x, d.x) - field.corner.x)) - origin.x;
  let north = vec4f(bitcast<vec4i>(vec4u(a.y, b.y, c.y, d.y) - field.corner.y)) - origin.y;
  let altitudes = vec4u(a.z, b.z, c.z, d.z);
  let rest = vec4u(a.w, b.w, c.w, d.w);
  let radii = vec4f(rest >> vec4u(18u));
  let tops = vec4f(altitudes >> vec4u(16u)) - FLOOR_DEPTH;

  let per_square = 1.0 / dot(heading, heading);
  let aside = east * heading.y - north * heading.x;
  let half = sqrt(max((radii * radii - aside * aside * per_square) * per_square, vec4f(0.0)));
  let middle = (east * heading.x + north * heading.y) * per_square;
  let starts = max(middle - half, vec4f(walk.span.x));
  let ends = min(middle + half, vec4f(walk.span.y));
  let entering = altitudes_at(ray, starts);
  let leaving = altitudes_at(ray, ends);
  let is_met = (first + vec4u(0u, 1u, 2u, 3u) < walk.list.yyyy) & (starts < ends)
    & (starts >= walk.in_cell.xxxx) & (starts < walk.in_cell.yyyy)
    & (min(entering, leaving) < tops) & (max(entering, leaving) > vec4f(altitudes & vec4u(0xffffu)) - FLOOR_DEPTH);
  for (var i = 0u; i < 4u; i++) {
    if is_met[i] {
      batch.records[batch.count] = walk.records + 16u * (rest[i] & 0x3ffffu);
      batch.starts[batch.count] = starts[i];
      batch.count++;
    }
  }
  walk.list.x = select(walk.list.y, first + 4u, tops.w > walk.floor);
}

/**
 * Fills `batch` with the next clouds whose bounds the ray meets. The first may hide the rest, so it looks no further
 * than about twice as far as that.
 */
fn gather(walk: ptr<function, Walk>, ray: Ray, batch: ptr<function, Batch>) {
  let heading = select(ray.direction.xy, vec2f(1e-7), abs(ray.direction.xy) < vec2f(1e-7));
  var enough = walk.span.y;
  batch.count = 0u;
  loop {
    if walk.list.x >= walk.list.y { enter_cell(walk, ray, heading); }
    let has_bounds = walk.list.x < walk.list.y;
    if has_bounds { take_four(walk, ray, heading, batch); }
    if batch.count > 0u { enough = min(enough, 2.0 * walk.in_cell.y); }
    walk.effort -= min(select(1u, LOOK_COST, has_bounds), walk.effort);
    continuing { break if batch.count >= BATCH || walk.in_cell.x > enough || is_walked(*walk); }
  }
}
