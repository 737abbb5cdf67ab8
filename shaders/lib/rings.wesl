// Rings turn the coordinates at which noise is sampled. Radii are fractions of the anvil radius, angles are radians,
// and positive angles are anticlockwise from above.
import package::lib::hash::hash3;
import package::lib::math::{ease, ramp, rotor, turn, unturn};

/** The blends other than that of results, which is 0. */
const SPEED_BLEND = 1u;
const JITTERED_BOUNDARY = 2u;

const CARRIER_BAND = 0u;
const EROSION_BAND = 1u;
const CURL_BAND = 2u;

struct Ring {
  /** Each noise band's phase as (cosine, sine, unwrapped angle by which the next ring leads). */
  bands: array<vec4f, 3>,
  end: f32,
  /** Skew changes by `skew_change` between this ring's centre and the next one's, `1 / per_gap` further out. */
  center: f32,
  per_gap: f32,
  skew_change: f32,
  /** Angle turned since the previous frame. */
  advance: f32,
}

struct Rings {
  list: array<Ring, 6>,
  transition: u32,
  seed: u32,
  per_overlap: f32,
  /** Cells of the jittered boundary per unit of radius. */
  jitter_cells: f32,
  /** Share of the standing twist that the billows take. Striations take all of it. */
  billow_twist: f32,
  inner_skew: f32,
  shear: f32,
  radius_scale: f32,
  per_radial_feather: f32,
  height_min: f32,
  height_max: f32,
  height_feather: f32,
  per_height_feather: f32,
  /** Enabled × strength. Phases already include it. */
  strength: f32,
}

/** Where a point stands among the rings. */
struct RingMix {
  ring: u32,
  /** How far it is across the overlap into the next ring, 0–1. */
  across: f32,
  /** Shares of this ring's noise, the next ring's and still noise. They sum to 1. */
  weights: vec3f,
  /** A bit for each share that is not 0. */
  layers: u32,
  /** Standing twist of turning noise, still noise and striations, as (cosine, sine). */
  twist: vec2f,
  still_twist: vec2f,
  band_twist: vec2f,
}

/** Radial mask × height mask. */
fn motion_mask(rings: ptr<uniform, Rings>, radius: f32, height: f32) -> f32 {
  return ease((rings.radius_scale - radius) * rings.per_radial_feather)
    * ease((height - rings.height_min) * rings.per_height_feather)
    * ease((rings.height_max - height) * rings.per_height_feather);
}

/** How far `radius` is across the overlap at a ring's end, 0–1, and how much of the change of skew there it has had. */
fn crossed(rings: ptr<uniform, Rings>, index: u32, radius: f32) -> vec2f {
  let ring = &rings.list[index];
  let across = saturate((radius - ring.end) * rings.per_overlap + 0.5);
  return vec2f(across, saturate((radius - ring.center) * ring.per_gap) * ring.skew_change);
}

/**
 * The mask cross-fades turning and still noise and never scales the angle, which would wind the feathered zones into
 * ever finer threads as time goes on.
 */
fn ring_mix(rings: ptr<uniform, Rings>, position: vec2f, height: f32, mask: f32) -> RingMix {
  let radius = length(position);
  let inward = saturate(1.0 - radius / rings.radius_scale);
  let passed = crossed(rings, 0u, radius) + crossed(rings, 1u, radius) + crossed(rings, 2u, radius)
    + crossed(rings, 3u, radius) + crossed(rings, 4u, radius);
  let place = passed.x;
  let twist = rings.inner_skew + passed.y + rings.shear * inward * inward * inward;
  var across = ease(fract(place));
  if rings.transition == JITTERED_BOUNDARY && across > 0.0 {
    across = f32(hash3(vec3i(vec2i(floor(position * rings.jitter_cells)), 0), rings.seed).x < across);
  }
  let next = select(across, 0.0, rings.transition == SPEED_BLEND);
  // Still noise sheds its twist on the way up through the band, so the billows above it stay round.
  let untwisted = ramp(rings.height_min, max(rings.height_max - rings.height_feather, rings.height_min + 0.1), height);
  let weights = vec3f(mask * (1.0 - next), mask * next, 1.0 - mask);
  let billows = twist * rings.billow_twist;
  let layers = max(dot(vec3u(weights > vec3f(0.0)), vec3u(1u, 2u, 4u)), 1u);
  let still = billows * ease(1.0 - untwisted);
  return RingMix(u32(place), across, weights, layers, rotor(billows), rotor(still), rotor(twist));
}

fn layer_weight(at: RingMix, layer: u32) -> f32 {
  return select(select(at.weights.x, at.weights.y, layer == 1u), at.weights.z, layer == 2u);
}

/** How far one band of one of the three noises of `at.weights` has turned, as (cosine, sine). */
fn phase_of(rings: ptr<uniform, Rings>, at: RingMix, layer: u32, band: u32) -> vec2f {
  let stored = rings.list[min(at.ring + layer, 5u)].bands[band];
  var phase = stored.xy;
  if rings.transition == SPEED_BLEND { phase = turn(phase, rotor(stored.z * at.across)); }
  return select(phase, vec2f(1.0, 0.0), layer == 2u);
}

fn twist_of(at: RingMix, layer: u32) -> vec2f {
  return select(at.twist, at.still_twist, layer == 2u);
}

/** The position at which a noise is sampled. */
fn turned(position: vec2f, phase: vec2f, twist: vec2f) -> vec2f {
  return unturn(position, turn(phase, twist));
}

/** The angle by which the cloud at a point has turned since the previous frame. */
fn ring_advance(rings: ptr<uniform, Rings>, at: RingMix) -> f32 {
  let next = rings.list[min(at.ring + 1u, 5u)].advance;
  return mix(rings.list[at.ring].advance, next, at.across) * (1.0 - at.weights.z);
}
