// The density of the storms: a carrier of large billows, cut by the envelope, eroded by small ones that curl noise
// displaces. Every pass that needs cloud gets it here.
import package::lib::ray::FAR;
import package::lib::rings::{CARRIER_BAND, CURL_BAND, EROSION_BAND, RingMix, motion_mask, ring_mix, turned};
import package::lib::storm::local_from_world;
import package::lib::warped_box::{distance_to_box, unit_from_box};
import package::passes::shared::bindings::{bounds, carrier_noise, curl_noise, erosion_noise, frame, storms, tiled};
import package::passes::shared::envelope::{Envelope, envelope_at};

/** Metres per tile of each noise. They share no small multiple, so the repeats never line up. */
const CARRIER_TILE = 9700.0;
const EROSION_TILE = 1370.0;
const CURL_TILE = 4100.0;

/** No carrier survives less support than this. */
const LEAST_SUPPORT = 0.06;
/** The support, beyond the carrier's cut, over which the coarse density rises to 1. Erosion works in this shell. */
const SHELL = 0.3;
/** The signed edge field per unit of coarse density. */
const HARDNESS = 12.0;
/** Metres that are taken to be clear per unit of missing coarse density, outside the shell and in it. */
const CARRIER_REACH = 170.0;
const EROSION_REACH = 90.0;

struct Cloud {
  /** Signed: see lib/edge. */
  edge: f32,
  /** Per metre where the density is 1. */
  extinction: f32,
  /** Estimated metres to the surface, outside it. */
  gap: f32,
  /** 0 in a crease and 1 on top of a billow. */
  openness: f32,
}

fn rings_at(index: u32, local: vec3f, envelope: Envelope) -> RingMix {
  let storm = &storms.list[index];
  let position = local.xy / storm.anvil_radius;
  return ring_mix(&storm.rings, position, envelope.height, motion_mask(&storm.rings, length(position), envelope.height));
}

fn noise_position(index: u32, local: vec3f, at: RingMix, layer: u32, band: u32, tile: f32) -> vec3f {
  let storm = &storms.list[index];
  return vec3f(turned(&storm.rings, at, layer, band, local.xy) * storm.coordinate_scale, local.z) / tile + storm.noise_offset;
}

/** The carrier's channels, about their mean. Weights are normalised so that a blend is as rough as its parts. */
fn carrier_at(index: u32, local: vec3f, at: RingMix) -> vec4f {
  var sum = vec4f(0.0);
  for (var layer = 0u; layer < 3u; layer++) {
    if at.weights[layer] > 0.0 {
      let position = noise_position(index, local, at, layer, CARRIER_BAND, CARRIER_TILE);
      sum += at.weights[layer] * (textureSampleLevel(carrier_noise, tiled, position, 0.0) - 0.5);
    }
  }
  return sum / length(at.weights);
}

/** The erosion's channels, likewise, displaced by up to `swirl` metres. */
fn erosion_at(index: u32, local: vec3f, at: RingMix, swirl: f32) -> vec4f {
  var sum = vec4f(0.0);
  for (var layer = 0u; layer < 3u; layer++) {
    if at.weights[layer] > 0.0 {
      let curl = textureSampleLevel(curl_noise, tiled, noise_position(index, local, at, layer, CURL_BAND, CURL_TILE), 0.0);
      let position = noise_position(index, local, at, layer, EROSION_BAND, EROSION_TILE);
      let displaced = position + (curl.xyz - 0.5) * (2.0 * swirl / EROSION_TILE);
      sum += at.weights[layer] * (textureSampleLevel(erosion_noise, tiled, displaced, 0.0) - 0.5);
    }
  }
  return sum / length(at.weights);
}

/** One storm's cloud. Without `detail`, erosion takes its mean value. */
fn storm_cloud(index: u32, local: vec3f, detail: bool) -> Cloud {
  let storm = &storms.list[index];
  let envelope = envelope_at(index, local);
  if envelope.support <= LEAST_SUPPORT { return Cloud(-2.0 * HARDNESS, storm.extinction, FAR, 1.0); }

  let at = rings_at(index, local, envelope);
  let carrier = carrier_at(index, local, at);
  let billows = dot(carrier, mix(vec4f(0.62, 0.33, 0.16, 0.3), vec4f(0.2, 0.16, 0.08, 0.4), envelope.anvil));
  var coarse = (envelope.support - clamp(0.42 - billows, LEAST_SUPPORT, 1.0)) / SHELL;
  if coarse > 0.0 && coarse < 1.0 { coarse = pow(coarse, storm.gamma); }

  var erosion = vec4f(0.0);
  if detail && coarse > 0.0 && coarse < 1.0 {
    erosion = erosion_at(index, local, at, mix(60.0, 260.0, max(envelope.ragged, envelope.anvil)));
  }
  let bumps = dot(erosion.xyz, vec3f(0.5, 0.25, 0.11));
  let eroded = coarse - storm.erosion * clamp(0.35 - bumps, 0.0, 0.9);
  let gap = max(-coarse, 0.0) * CARRIER_REACH + max(-eroded - max(-coarse, 0.0), 0.0) * EROSION_REACH;
  let openness = saturate(0.6 + dot(carrier.xyz, vec3f(0.35, 0.45, 0.45)) + 1.2 * storm.erosion * bumps);
  return Cloud(eroded * HARDNESS, storm.extinction, gap * storm.feature_scale, openness);
}

/** Metres around a point that surely hold none of a storm's cloud; negative where there may be some. */
fn clearance(index: u32, local: vec3f) -> f32 {
  let storm = &storms.list[index];
  let outside = distance_to_box(storm.grid, local);
  let size = vec3u(textureDimensions(bounds).xy, BOUNDS_LEVELS);
  let cell = min(vec3u(saturate(unit_from_box(storm.grid, local)) * vec3f(size)), size - 1u);
  let inside = textureLoad(bounds, cell + vec3u(0u, 0u, index * BOUNDS_LEVELS), 0).x;
  return select(inside, length(vec2f(outside, max(inside, 0.0))), outside > 0.0);
}

const BOUNDS_LEVELS = 32u;

struct Sample {
  cloud: Cloud,
  /** The storm that the cloud belongs to. */
  storm: u32,
  /** Metres that can be stepped with no fear of passing over cloud. */
  stride: f32,
}

/** The densest cloud at a point among the storms whose bits are set in `among`. */
fn sample_storms(world: vec3f, among: u32) -> Sample {
  var found = Sample(Cloud(-4.0 * HARDNESS, 0.0, FAR, 1.0), 0u, FAR);
  for (var index = 0u; index < frame.storm_count; index++) {
    if extractBits(among, index, 1u) == 0u { continue; }
    let local = local_from_world(&storms.list[index], world);
    let longest = frame.quality.coarse_step * storms.list[index].feature_scale;
    let clear = clearance(index, local);
    if clear >= 0.0 {
      found.stride = min(found.stride, max(clear, longest));
      continue;
    }
    let cloud = storm_cloud(index, local, true);
    found.stride = min(found.stride, min(cloud.gap, longest));
    if cloud.edge > found.cloud.edge {
      found.cloud = cloud;
      found.storm = index;
    }
  }
  return found;
}
