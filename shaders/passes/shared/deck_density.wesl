// The deck's cloud at points in the world, and its shadow.
import package::lib::cloud_scattering::{DECK_HALF_DEPTH, decode_depth};
import package::lib::deck::{DeckLayer, NO_DECK, clearing_at, column_top, inside_heap, layer_at, sag_of};
import package::lib::edge::step_depth;
import package::lib::math::ramp;
import package::passes::shared::bindings::{
  DIRECT_LIGHT, carrier_noise, clamped, deck_shadow, erosion_noise, frame, tiled, weather,
};

/** Metres after which the deck repeats: a whole number of each tile. `deckPeriod` in the engine matches it. */
const DECK_PERIOD = 128000.0;

struct Column {
  layer: DeckLayer,
  /** The map's value, and how far that lies inside the outline. */
  field: f32,
  depth: f32,
  /** Metres by which the billows are pushed aside, which hides their repeat. */
  warp: vec2f,
}

struct DeckCloud {
  /** Signed: see lib/edge. */
  edge: f32,
  /** Roughly the metres inside the surface, negative outside. */
  inside: f32,
  /** 0 in a crease and 1 on top of a billow. */
  openness: f32,
  /** 0 at the base of its column and 1 at the top. */
  height: f32,
}

fn column_at(p: vec2f) -> Column {
  let layer = layer_at(&weather.deck, p);
  // The slice is slanted, which lengthens the repeat fivefold.
  let at = (p + weather.deck.origin) * (5.0 / DECK_PERIOD);
  let map = textureSampleLevel(carrier_noise, tiled, vec3f(at, 0.2 * at.x + 0.4 * at.y + weather.deck.age), 0.0) - 0.5;
  let field = dot(map, mix(vec4f(2.6, 1.9, 1.0, 3.9), vec4f(1.3, 2.5, 2.9, 3.0), layer.heap));
  let cleared = 3.0 * clearing_at(&weather.deck, p) * (1.0 - layer.closed);
  return Column(layer, field, field - layer.threshold - cleared, 1500.0 * map.xw);
}

/** Without `detail`, the bumps take their mean value. */
fn deck_in(column: Column, p: vec3f, detail: bool) -> DeckCloud {
  let layer = column.layer;
  let rise = (p.z - layer.base) / layer.thickness;
  let carried = vec3f(p.xy + weather.deck.origin + column.warp, p.z) / DECK_PERIOD;
  let rising = carried * 41.0 - vec3f(0.0, 0.0, 4.0 * weather.deck.age);
  let billows = textureSampleLevel(carrier_noise, tiled, rising, 0.0) - 0.5;
  let puffed = mix(0.25, 1.0, layer.heap) * dot(billows, vec4f(380.0, 230.0, 110.0, 200.0));
  let hung = sag_of(layer) * clamp(0.25 * column.field + dot(billows, vec4f(0.7, 0.3, 0.12, 0.9)), -1.0, 1.0);
  let under = p.z - layer.base + hung + 0.12 * puffed;
  // Billows swell less on a small cloud, which they would break into scraps.
  let swollen = min(puffed, 40.0 + 130.0 * max(column.depth, 0.0)) * mix(0.55, 1.0, saturate(5.0 * rise));
  let over = inside_heap(layer, column.depth, rise) + swollen;
  var inside = min(min(over, under), layer.base + layer.thickness - p.z);
  var bumps = 0.0;
  if detail && inside > -40.0 && inside < 160.0 {
    let fine = textureSampleLevel(erosion_noise, tiled, carried * 167.0 + 0.22 * billows.zyx, 0.0) - 0.5;
    bumps = dot(fine, vec4f(95.0, 60.0, 38.0, 40.0));
    let closeness = saturate(2.0 - distance(p, vec3f(0.0, 0.0, frame.altitude)) / 3500.0);
    if closeness > 0.0 {
      let finest = textureSampleLevel(erosion_noise, tiled, carried * 761.0 + 0.3 * fine.zyx, 0.0) - 0.5;
      bumps += closeness * dot(finest, vec4f(26.0, 18.0, 12.0, 22.0));
    }
  }
  inside += (bumps - 25.0) * mix(0.4, 1.0, layer.heap);
  // Tops are crisp. Bases, small scraps and stratus are soft.
  let softness = 16.0 + 90.0 * ramp(0.2, 0.0, rise) + 170.0 * ramp(0.6, 0.0, column.depth) + 120.0 * (1.0 - layer.heap);
  let relief = select(puffed / 420.0, hung / max(2.0 * sag_of(layer), 1.0), under < over);
  let height = saturate(rise / max(column_top(column.depth), 0.2));
  return DeckCloud(max(inside / softness, -30.0), inside, saturate(0.56 + relief + bumps / 260.0), height);
}

fn deck_at(p: vec3f, detail: bool) -> DeckCloud {
  return deck_in(column_at(p.xy), p, detail);
}

fn deck_depth_between(a: f32, b: f32, length: f32) -> f32 {
  return step_depth(vec2f(a, weather.deck.extinction), vec2f(b, weather.deck.extinction), length);
}

fn cascade_unit(level: u32, p: vec3f) -> vec2f {
  let cascade = weather.deck.cascades[level];
  return (p.xy - cascade.slant * (p.z - cascade.bottom) + cascade.offset) * cascade.per_side;
}

/** Each texel holds the depth at four heights. At the top of the slab it is 0. */
fn cascade_depth(level: u32, p: vec3f) -> f32 {
  let cascade = weather.deck.cascades[level];
  let stored = textureSampleLevel(deck_shadow, clamped, cascade_unit(level, p) + 0.5, level, 0.0);
  let height = 4.0 * ramp(cascade.bottom, cascade.top, p.z);
  return dot(stored, saturate(1.0 - abs(height - vec4f(0.0, 1.0, 2.0, 3.0))));
}

/** Optical depth of the deck from a point toward the light. */
fn deck_sun_depth(p: vec3f) -> f32 {
  if weather.deck.mode == NO_DECK { return 0.0; }
  if DIRECT_LIGHT { return marched_deck_depth(p); }
  // Each cascade fades into the next over its outer third, so there is no seam.
  let near = abs(vec4f(cascade_unit(0u, p), cascade_unit(1u, p)));
  let beyond = saturate((max(near.xz, near.yw) - 0.32) / 0.16);
  let level = u32(beyond.x >= 1.0);
  return decode_depth(mix(cascade_depth(level, p), cascade_depth(level + 1u, p), beyond[level]), DECK_HALF_DEPTH);
}

fn marched_deck_depth(p: vec3f) -> f32 {
  let cascade = weather.deck.cascades[0];
  let start = max(p.z, cascade.bottom);
  let step = max(cascade.top - start, 0.0) / 32.0;
  var depth = 0.0;
  var previous = -30.0;
  for (var i = 0u; i <= 32u && step > 0.0; i++) {
    let z = start + step * f32(i);
    let edge = deck_at(vec3f(p.xy + cascade.slant * (z - p.z), z), true).edge;
    depth += deck_depth_between(previous, edge, step * cascade.stretch * f32(i > 0u));
    previous = edge;
  }
  return depth;
}
