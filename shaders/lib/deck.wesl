// The background layer of cloud, as the weather lays it out. A material says where in it there is cloud.
import package::lib::math::{ease, ramp};

const NO_DECK = 0u;
const FLAT_DECK = 1u;

struct DeckLayer {
  /** As in the contract's `CloudWeather`. */
  coverage: f32,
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
  /** The altitude at which a flat deck is drawn. */
  sheet: f32,
  /** For materials: the camera's place in the world, the drift since time 0, the wind, and the rain and the snow. */
  camera: vec2f,
  drift: vec2f,
  wind: vec2f,
  falls: vec2f,
  time: f32,
  extinction: f32,
  /** Extinction per metre of the rain or snow behind a front, beyond what falls at the camera. */
  far_veil: f32,
  mode: u32,
  /** The bits of an infinite float. No compiler can see through a uniform, so tests against it are never dropped. */
  infinity: u32,
}

fn layer_at(deck: ptr<uniform, Deck>, p: vec2f) -> DeckLayer {
  let share = ease(0.5 + (deck.front.z - dot(p, deck.front.xy)) * deck.front.w);
  let a = deck.ahead;
  let b = deck.behind;
  return DeckLayer(
    mix(a.coverage, b.coverage, share), mix(a.threshold, b.threshold, share), mix(a.heap, b.heap, share),
    mix(a.base, b.base, share), mix(a.thickness, b.thickness, share), mix(a.closed, b.closed, share),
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
