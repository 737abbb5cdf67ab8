// The background layer of cloud. A map gives each column a `depth`, in standard deviations inside the outline of the
// cloud, and a deeper column rises higher. Billows and bumps then move that surface, as they do a storm's.
import package::lib::math::{ease, ramp};

const NO_DECK = 0u;
const FLAT_DECK = 1u;

/** Metres across the ground for each standard deviation of the map. */
const DEPTH_REACH = 340.0;

struct DeckLayer {
  /** The value of the map at the outline. */
  threshold: f32,
  /** 0 for stratus and 1 for cumulus. */
  heap: f32,
  /** Metres. */
  base: f32,
  thickness: f32,
  /** 0 while the sun and the sky show between the clouds, and 1 when they have closed up. */
  closed: f32,
}

/** A square of the deck's shadow, in columns that slant toward the light. */
struct Cascade {
  /** unit = (p.xy − slant × (p.z − bottom) + offset) × per_side + 0.5. */
  offset: vec2f,
  slant: vec2f,
  per_side: f32,
  bottom: f32,
  top: f32,
  /** Metres along the light for each metre up. */
  stretch: f32,
}

struct Deck {
  cascades: array<Cascade, 3>,
  /** The two sides of a front. The share of `behind` is ease(0.5 + (front.z − dot(p, front.xy)) × front.w). */
  ahead: DeckLayer,
  front: vec4f,
  behind: DeckLayer,
  /** The storms' clearings, four at a time: the columns are east, north, 1 / radius² and strength. */
  clearings: array<mat4x4f, 2>,
  /** The camera's place in the drifting noise, metres, and how far that has drifted since the previous frame. */
  origin: vec2f,
  travel: vec2f,
  /** The altitudes between which all of it lies. */
  slab: vec2f,
  /** Moves the map through its noise, so that clouds grow and die. In tiles. */
  age: f32,
  extinction: f32,
  /** Extinction per metre of the rain or snow behind a front, beyond what falls at the camera. */
  far_veil: f32,
  mode: u32,
}

fn layer_at(deck: ptr<uniform, Deck>, p: vec2f) -> DeckLayer {
  let share = ease(0.5 + (deck.front.z - dot(p, deck.front.xy)) * deck.front.w);
  let a = deck.ahead;
  let b = deck.behind;
  return DeckLayer(
    mix(a.threshold, b.threshold, share), mix(a.heap, b.heap, share), mix(a.base, b.base, share),
    mix(a.thickness, b.thickness, share), mix(a.closed, b.closed, share),
  );
}

fn clearing_among(four: mat4x4f, p: vec2f) -> vec4f {
  let east = four[0] - p.x;
  let north = four[1] - p.y;
  return four[3] * saturate(1.5 - (east * east + north * north) * four[2]);
}

/** The air sinks around a storm, which dries out the small clouds. 0–1. */
fn clearing_at(deck: ptr<uniform, Deck>, p: vec2f) -> f32 {
  let most = max(clearing_among(deck.clearings[0], p), clearing_among(deck.clearings[1], p));
  return max(max(most.x, most.y), max(most.z, most.w));
}

/** How fully a closed deck stands between a point and the sky, 0–1. */
fn covered(layer: DeckLayer, altitude: f32) -> f32 {
  return layer.closed * ramp(0.85, 0.3, (altitude - layer.base) / layer.thickness);
}

/** The share of the layer's thickness that a column rises to. */
fn column_top(depth: f32) -> f32 {
  return max(depth, 0.0) / (max(depth, 0.0) + 1.3);
}

/** Roughly the metres inside the top and sides of the cloud, at a share of the layer's thickness. */
fn inside_heap(layer: DeckLayer, depth: f32, rise: f32) -> f32 {
  let leveling = max(depth, 0.0) + 1.3;
  let slope = layer.thickness * 1.3 / (leveling * leveling * DEPTH_REACH);
  return (depth / leveling - max(rise, 0.0)) * layer.thickness * inverseSqrt(1.0 + slope * slope);
}

/** Metres by which a closed deck's base may hang below its altitude. `deepestSag` in the engine matches the most. */
fn sag_of(layer: DeckLayer) -> f32 {
  return layer.closed * min(0.22 * layer.thickness, 400.0) * mix(0.3, 1.0, saturate(2.0 * layer.heap));
}
