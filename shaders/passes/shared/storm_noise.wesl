// The noises that shape a storm, each with its mean at 0. Points are in the storm's upright space. The turning ones
// blend up to three samples (see lib/rings), with weights normalised so that a blend is as rough as its parts.
import package::lib::math::{ease, turn};
import package::lib::rings::{
  CARRIER_BAND, CURL_BAND, EROSION_BAND, RingMix, layer_weight, motion_mask, ring_mix, turned,
};
import package::lib::storm::upright_from_local;
import package::passes::shared::bindings::{carrier_noise, curl_noise, erosion_noise, storms, tiled};
import package::passes::shared::envelope::Envelope;

/** Metres per tile. They share no small multiple, so the repeats never line up. */
const CARRIER_TILE = 8200.0;
const EROSION_TILE = 930.0;
const CURL_TILE = 3700.0;
/** Metres from the camera within which the finest erosion is whole. It is gone at twice that. */
const CLOSE_DETAIL = 3000.0;

/** How fully a point turns with its ring, 0–1. */
fn mask_at(index: u32, upright: vec3f, envelope: Envelope) -> f32 {
  let storm = &storms.list[index];
  let height = mix(envelope.height, 0.5 * (storm.rings.height_min + storm.rings.height_max), envelope.turning);
  let mask = motion_mask(&storm.rings, length(upright.xy) / storm.anvil_radius, height)
    * (envelope.masked + envelope.turning);
  // A trace of either noise would cost a sample and not show.
  return saturate(1.02 * mask - 0.01);
}

fn rings_at(index: u32, upright: vec3f, height: f32, mask: f32) -> RingMix {
  return ring_mix(&storms.list[index].rings, upright.xy / storms.list[index].anvil_radius, height, mask);
}

fn carrier_sample(index: u32, tiles: vec3f) -> vec4f {
  let storm = &storms.list[index];
  let position = tiles * vec3f(vec2f(storm.coordinate_scale), 1.0) + storm.noise_offset;
  return textureSampleLevel(carrier_noise, tiled, position, 0.0) - 0.5;
}

/** The great lobes of the outline. They stand still and grow with the storm. */
fn lobes_at(index: u32, upright: vec3f) -> vec4f {
  return carrier_sample(index, upright.yxz / (2.3 * storms.list[index].radius) + 0.37);
}

/** Ice combed out along the wind, fanning from a point upwind of the storm. */
fn fibers_at(index: u32, upright: vec3f) -> vec4f {
  let storm = &storms.list[index];
  let p = upright / storm.radius;
  let fan = p.y / (max(p.x, 0.0) + 3.0);
  let up = upright.z / storm.height;
  return carrier_sample(index, vec3f(0.055 * length(p.xy), 1.7 * fan + 0.3 * up, 0.55 * up + 0.03 * p.x));
}

/** How far mammatus hang at a place, as a share of their size. `lobes` decides where the patches are. */
fn pouches_at(index: u32, upright: vec3f, lobes: vec4f) -> f32 {
  let storm = &storms.list[index];
  let pouches = storm.structure.pouches;
  let downwind = clamp(upright.x / storm.radius, -1.0, 1.0) * 0.9 * pouches.coverage * (1.0 - pouches.coverage);
  let patch_share = ease((pouches.coverage - 0.5 + downwind + 1.3 * lobes.w) / 0.25 + 0.5);
  if patch_share * pouches.strength <= 0.0 { return 0.0; }
  // The first channel has four cells to a tile. A slow drift through the volume hides the repeat.
  let position = vec3f(upright.xy + 900.0 * lobes.xw, dot(upright, vec3f(0.13, 0.21, 0.32))) / (4.0 * pouches.size);
  let cell = textureSampleLevel(erosion_noise, tiled, position, 0.0).x;
  return pouches.strength * patch_share * sqrt(saturate(1.35 * cell - 0.3) + 0.004);
}

fn carrier_at(index: u32, upright: vec3f, at: RingMix) -> vec4f {
  var sum = vec4f(0.0);
  var left = at.layers;
  loop {
    let layer = firstTrailingBit(left);
    let position = turned(&storms.list[index].rings, at, layer, CARRIER_BAND, upright.xy);
    sum += layer_weight(at, layer) * carrier_sample(index, vec3f(position, upright.z) / CARRIER_TILE);
    continuing { left &= left - 1u; break if left == 0u; }
  }
  return sum / length(at.weights);
}

/** Laminar bands: the carrier at full twist, long and thin on a wall and wound into spirals on the base. */
fn bands_at(index: u32, upright: vec3f, at: RingMix, detail: bool) -> vec4f {
  let storm = &storms.list[index];
  var twisted = at;
  twisted.twist = at.band_twist;
  twisted.still_twist = at.band_twist;
  var sum = vec4f(0.0);
  var left = at.layers;
  loop {
    let layer = firstTrailingBit(left);
    let position = turned(&storm.rings, twisted, layer, CARRIER_BAND, upright.xy) / (3.1 * storm.radius);
    let rise = 2.8 * upright.z / storm.height + 0.9 * length(upright.xy) / storm.radius;
    var bands = carrier_sample(index, vec3f(position, rise));
    if detail {
      let threads = carrier_sample(index, vec3f(1.9 * position, 4.3 * rise + 0.25 * bands.y));
      bands.z += dot(threads.xyz, vec3f(0.3, 0.3, 0.2));
    }
    sum += layer_weight(at, layer) * bands;
    continuing { left &= left - 1u; break if left == 0u; }
  }
  return sum / length(at.weights);
}

/** Three sizes of bump, displaced by curl noise by up to `swirl` metres, and in w a finer one near the camera. */
fn erosion_at(index: u32, upright: vec3f, at: RingMix, swirl: f32) -> vec4f {
  let storm = &storms.list[index];
  let closeness = saturate(2.0 - distance(upright, upright_from_local(storm, storm.eye)) / CLOSE_DETAIL);
  let scaled = upright.xy * storm.coordinate_scale;
  var sum = vec4f(0.0);
  var left = at.layers;
  loop {
    let layer = firstTrailingBit(left);
    let curl_position = vec3f(turned(&storm.rings, at, layer, CURL_BAND, scaled), upright.z) / CURL_TILE;
    let curl = textureSampleLevel(curl_noise, tiled, curl_position + storm.noise_offset, 0.0).xyz * 2.0 - 1.0;
    let carried = vec3f(turned(&storm.rings, at, layer, EROSION_BAND, scaled), upright.z);
    let position = (carried + curl * swirl) / EROSION_TILE;
    var bumps = vec4f(textureSampleLevel(erosion_noise, tiled, position + storm.noise_offset, 0.0).xyz - 0.5, 0.0);
    if closeness > 0.0 {
      let fine = textureSampleLevel(erosion_noise, tiled, 5.3 * position.zxy + 0.12 * bumps.zyx, 0.0).xyz - 0.5;
      bumps.w = closeness * dot(fine, vec3f(0.55, 0.45, 0.3));
    }
    sum += layer_weight(at, layer) * bumps;
    continuing { left &= left - 1u; break if left == 0u; }
  }
  return sum / length(at.weights);
}

/** For the funnel and its dust, which spin with the innermost ring. */
fn vortex_at(index: u32, offset: vec2f, altitude: f32) -> vec4f {
  let storm = &storms.list[index];
  let phase = storm.rings.list[0].bands[CARRIER_BAND].xy;
  let doubled = turn(phase, phase);
  let spun = turn(offset, turn(doubled, doubled) * vec2f(1.0, -1.0));
  return carrier_sample(index, vec3f(spun, 1.3 * altitude) / (9.0 * storm.structure.funnel.radius));
}
