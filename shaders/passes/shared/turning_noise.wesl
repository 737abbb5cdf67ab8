// The noises that the rings and the flow carry, each with its mean at 0. Points are in the storm's upright space.
//
// A GPU waits for each sample in turn, unless it is asked for the next before the last is used. So one loop takes all
// the samples of a tap, in three rounds.
import package::lib::flow::{Drift, mixed_contrast};
import package::lib::rings::{CARRIER_BAND, CURL_BAND, EROSION_BAND, RingMix, phase_of, turned, twist_of};
import package::lib::storm::upright_from_local;
import package::passes::shared::bindings::storms;
import package::passes::shared::carriage::{first_tap, taps_of};
import package::passes::shared::noise_tiles::{detail_cells, detail_noise, shape_cells, swirl_noise};
import package::passes::shared::storm_noise::carrier_sample;

/** Tiles per metre. Their sizes share no small multiple, so the repeats never line up. */
const PER_CARRIER_TILE = 1.0 / 8200.0;
const PER_EROSION_TILE = 1.0 / 930.0;
const PER_CURL_TILE = 1.0 / 3700.0;
/** Metres from the camera within which the finest erosion is whole. It is gone at twice that. */
const CLOSE_DETAIL = 3000.0;

struct TurningNoise {
  carrier: vec3f,
  /** Laminar bands: the carrier at full twist, long and thin on a wall and wound into spirals on the base. */
  bands: vec3f,
  /** Three sizes of bump, displaced by curl noise, and in w a finer one near the camera. */
  erosion: vec4f,
}

/** Which of the noises are worth their samples. */
struct Wanted {
  bands: bool,
  threads: bool,
  erosion: bool,
  /** Metres by which the curl noise displaces the erosion at most. */
  swirl: f32,
}

/** Tiles per metre of the bands: around the axis, outward and up. */
fn band_scales(index: u32) -> vec3f {
  let storm = &storms.list[index];
  return vec3f(storm.per_radius / 3.1, 0.9 * storm.per_radius, 2.8 * storm.per_height);
}

fn tap_noise(index: u32, at: RingMix, layer: u32, source: vec3f, wanted: Wanted, closeness: f32) -> TurningNoise {
  let storm = &storms.list[index];
  let phase = phase_of(&storm.rings, at, layer, CARRIER_BAND);
  let twist = twist_of(at, layer);
  let carrier = carrier_sample(index, vec3f(turned(source.xy, phase, twist), source.z) * PER_CARRIER_TILE);
  let scales = band_scales(index);
  let rise = dot(vec2f(length(source.xy), source.z), scales.yz);
  let wound = vec3f(turned(source.xy, phase, at.band_twist) * scales.x, rise);
  var bands = vec4f(0.0);
  if wanted.bands { bands = carrier_sample(index, wound); }
  let scaled = source.xy * storm.coordinate_scale;
  var curl = vec4f(0.0);
  if wanted.erosion {
    let position = vec3f(turned(scaled, phase_of(&storm.rings, at, layer, CURL_BAND), twist), source.z);
    curl = swirl_noise(index, position * PER_CURL_TILE + storm.noise_offset);
  }

  var threads = vec4f(0.0);
  if wanted.threads { threads = carrier_sample(index, vec3f(1.9 * wound.xy, 4.3 * wound.z + 0.25 * bands.y)); }
  var bumps = vec4f(0.0);
  if wanted.erosion {
    let carried = vec3f(turned(scaled, phase_of(&storm.rings, at, layer, EROSION_BAND), twist), source.z);
    let position = (carried + (curl.xyz * 2.0 - 1.0) * wanted.swirl) * PER_EROSION_TILE;
    bumps = vec4f(detail_noise(index, position + storm.noise_offset).xyz - 0.5, 0.0);
    if closeness > 0.0 {
      let fine = detail_noise(index, 5.3 * position.zxy + 0.12 * bumps.zyx).xyz - 0.5;
      bumps.w = closeness * dot(fine, vec3f(0.55, 0.45, 0.3));
    }
  }
  return TurningNoise(carrier.xyz, bands.xyz + vec3f(0.0, 0.0, dot(threads.xyz, vec3f(0.3, 0.3, 0.2))), bumps);
}

/** Gives back the contrast that mixing the flow's two copies takes from each channel. */
fn unmixed(index: u32, noise: TurningNoise, drift: Drift) -> TurningNoise {
  let scales = band_scales(index);
  let apart = length(drift.lead) * storms.list[index].coordinate_scale;
  let bands_apart = length(drift.lead * vec3f(vec2f(0.7 * scales.y), scales.z));
  let fine_cells = detail_cells(index).xyzy * vec4f(1.0, 1.0, 1.0, 5.0);
  return TurningNoise(
    noise.carrier / mixed_contrast(drift, apart * PER_CARRIER_TILE * shape_cells(index)).xyz,
    noise.bands / mixed_contrast(drift, bands_apart * shape_cells(index)).xyz,
    noise.erosion / mixed_contrast(drift, apart * PER_EROSION_TILE * fine_cells),
  );
}

fn turning_noise(index: u32, upright: vec3f, at: RingMix, drift: Drift, wanted: Wanted) -> TurningNoise {
  let storm = &storms.list[index];
  let closeness = saturate(2.0 - distance(upright, upright_from_local(storm, storm.eye)) / CLOSE_DETAIL);
  // This makes a sum of the rings' noises as rough as each of them.
  let gain = inverseSqrt(dot(at.weights, at.weights));
  var sum = TurningNoise();
  var left = taps_of(at.layers, drift);
  loop {
    let tap = first_tap(left, at, drift, upright);
    let noise = tap_noise(index, at, tap.layer, tap.position, wanted, closeness);
    let weight = gain * tap.weight;
    sum.carrier += weight * noise.carrier;
    sum.bands += weight * noise.bands;
    sum.erosion += weight * noise.erosion;
    continuing { left &= left - 1u; break if left == 0u; }
  }
  if drift.weight > 0.0 { sum = unmixed(index, sum, drift); }
  return sum;
}
