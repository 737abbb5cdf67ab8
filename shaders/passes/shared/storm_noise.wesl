// The noises that shape a storm, each with its mean at 0. Points are in the storm's upright space.
import package::lib::flow::{Drift, mixed_contrast};
import package::lib::math::{ease, turn};
import package::lib::rings::{CARRIER_BAND, CURL_BAND, EROSION_BAND, RingMix, turned};
import package::lib::storm::upright_from_local;
import package::passes::shared::bindings::storms;
import package::passes::shared::carriage::{first_tap, restored, taps_of};
import package::passes::shared::noise_tiles::{detail_cells, detail_noise, shape_cells, shape_noise, swirl_noise};

/** Metres per tile. They share no small multiple, so the repeats never line up. */
const CARRIER_TILE = 8200.0;
const EROSION_TILE = 930.0;
const CURL_TILE = 3700.0;
/** Metres from the camera within which the finest erosion is whole. It is gone at twice that. */
const CLOSE_DETAIL = 3000.0;

fn carrier_sample(index: u32, tiles: vec3f) -> vec4f {
  let storm = &storms.list[index];
  let position = tiles * vec3f(vec2f(storm.coordinate_scale), 1.0) + storm.noise_offset;
  return shape_noise(index, position) - 0.5;
}

/** The great lobes of the outline. They stand still and grow with the storm. */
fn lobes_at(index: u32, upright: vec3f) -> vec4f {
  return carrier_sample(index, upright.yxz / (2.3 * storms.list[index].radius) + 0.37);
}

/** Ice is combed out along the wind, fanning from a point upwind of the storm. */
fn fiber_tiles(index: u32, upright: vec3f) -> vec3f {
  let storm = &storms.list[index];
  let p = upright / storm.radius;
  let fan = p.y / (max(p.x, 0.0) + 3.0);
  let up = upright.z / storm.height;
  return vec3f(0.055 * length(p.xy), 1.7 * fan + 0.3 * up, 0.55 * up + 0.03 * p.x);
}

/** The flow carries the fibres, and the rings do not. */
fn fibers_at(index: u32, upright: vec3f, drift: Drift) -> vec4f {
  var sum = vec4f(0.0);
  var apart = vec3f(0.0);
  var copy = 0.0;
  loop {
    let tiles = fiber_tiles(index, upright - drift.offset - copy * drift.lead);
    sum += mix(1.0 - drift.weight, drift.weight, copy) * carrier_sample(index, tiles);
    apart = tiles - apart;
    continuing { copy += 1.0; break if copy > 1.0 || drift.weight <= 0.0; }
  }
  return sum / mixed_contrast(drift, length(apart) * shape_cells(index));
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
  let cell = detail_noise(index, position).x;
  return pouches.strength * patch_share * sqrt(saturate(1.35 * cell - 0.3) + 0.004);
}

fn carrier_at(index: u32, upright: vec3f, at: RingMix, drift: Drift) -> vec4f {
  let storm = &storms.list[index];
  var sum = vec4f(0.0);
  var left = taps_of(at.layers, drift);
  loop {
    let tap = first_tap(left, at, drift, upright);
    let position = turned(&storm.rings, at, tap.layer, CARRIER_BAND, tap.position.xy);
    sum += tap.weight * carrier_sample(index, vec3f(position, tap.position.z) / CARRIER_TILE);
    continuing { left &= left - 1u; break if left == 0u; }
  }
  return restored(sum, at, drift, length(drift.lead) * storm.coordinate_scale / CARRIER_TILE * shape_cells(index));
}

/** Laminar bands: the carrier at full twist, long and thin on a wall and wound into spirals on the base. */
fn bands_at(index: u32, upright: vec3f, at: RingMix, drift: Drift, detail: bool) -> vec4f {
  let storm = &storms.list[index];
  let per_metre = vec3f(1.0 / (3.1 * storm.radius), 0.9 / storm.radius, 2.8 / storm.height);
  var twisted = at;
  twisted.twist = at.band_twist;
  twisted.still_twist = at.band_twist;
  var sum = vec4f(0.0);
  var left = taps_of(at.layers, drift);
  loop {
    let tap = first_tap(left, at, drift, upright);
    let position = turned(&storm.rings, twisted, tap.layer, CARRIER_BAND, tap.position.xy) * per_metre.x;
    let rise = dot(vec2f(length(tap.position.xy), tap.position.z), per_metre.yz);
    var bands = carrier_sample(index, vec3f(position, rise));
    if detail {
      let threads = carrier_sample(index, vec3f(1.9 * position, 4.3 * rise + 0.25 * bands.y));
      bands.z += dot(threads.xyz, vec3f(0.3, 0.3, 0.2));
    }
    sum += tap.weight * bands;
    continuing { left &= left - 1u; break if left == 0u; }
  }
  let lead = length(drift.lead * vec3f(vec2f(0.7 * per_metre.y), per_metre.z));
  return restored(sum, at, drift, lead * shape_cells(index));
}

/** Three sizes of bump, displaced by curl noise by up to `swirl` metres, and in w a finer one near the camera. */
fn erosion_at(index: u32, upright: vec3f, at: RingMix, drift: Drift, swirl: f32) -> vec4f {
  let storm = &storms.list[index];
  let closeness = saturate(2.0 - distance(upright, upright_from_local(storm, storm.eye)) / CLOSE_DETAIL);
  var sum = vec4f(0.0);
  var left = taps_of(at.layers, drift);
  loop {
    let tap = first_tap(left, at, drift, upright);
    let scaled = tap.position.xy * storm.coordinate_scale;
    let curl_position = vec3f(turned(&storm.rings, at, tap.layer, CURL_BAND, scaled), tap.position.z) / CURL_TILE;
    let curl = swirl_noise(index, curl_position + storm.noise_offset).xyz * 2.0 - 1.0;
    let carried = vec3f(turned(&storm.rings, at, tap.layer, EROSION_BAND, scaled), tap.position.z);
    let position = (carried + curl * swirl) / EROSION_TILE;
    var bumps = vec4f(detail_noise(index, position + storm.noise_offset).xyz - 0.5, 0.0);
    if closeness > 0.0 {
      let fine = detail_noise(index, 5.3 * position.zxy + 0.12 * bumps.zyx).xyz - 0.5;
      bumps.w = closeness * dot(fine, vec3f(0.55, 0.45, 0.3));
    }
    sum += tap.weight * bumps;
    continuing { left &= left - 1u; break if left == 0u; }
  }
  let cells = detail_cells(index).xyzy * vec4f(1.0, 1.0, 1.0, 5.0);
  return restored(sum, at, drift, length(drift.lead) * storm.coordinate_scale / EROSION_TILE * cells);
}

/** For the funnel and its dust, which spin with the innermost ring. */
fn vortex_at(index: u32, offset: vec2f, altitude: f32) -> vec4f {
  let storm = &storms.list[index];
  let phase = storm.rings.list[0].bands[CARRIER_BAND].xy;
  let doubled = turn(phase, phase);
  let spun = turn(offset, turn(doubled, doubled) * vec2f(1.0, -1.0));
  return carrier_sample(index, vec3f(spun, 1.3 * altitude) / (9.0 * storm.structure.funnel.radius));
}
