// How the larger noises shape a storm's envelope. Points are in its upright space. The weights are set by eye.
import package::lib::flow::Drift;
import package::lib::math::{ease, ramp};
import package::lib::plates::{plate_flare, plate_relief};
import package::passes::shared::bindings::storms;
import package::passes::shared::envelope::Envelope;
import package::passes::shared::storm_noise::{fibers_at, pouches_at};
import package::passes::shared::turning_noise::TurningNoise;

/** Metres by which each channel of the carrier moves the surface, from its lowest value to its highest. */
const BILLOW_DEPTHS = vec3f(1250.0, 600.0, 260.0);
/** A share too small to be worth a sample. */
const TRACE = 0.02;

/** What noise does to a point. Reliefs add. */
struct Relief {
  /** How far it pushes the surface out, in support. */
  push: f32,
  /** Positive on a bump and negative in a crease. */
  openness: f32,
  /** Doublings of the density. */
  thickening: f32,
}

fn plus(a: Relief, b: Relief) -> Relief {
  return Relief(a.push + b.push, a.openness + b.openness, a.thickening + b.thickening);
}

fn lobe_relief(envelope: Envelope, lobes: vec4f) -> Relief {
  let smoothed = max(envelope.plates, max(envelope.anvil, envelope.ice));
  let liquid = (1.0 - envelope.ice) * (1.0 - envelope.ice);
  let lobed = dot(lobes, mix(vec4f(0.34, 0.0, 0.0, 0.2), vec4f(0.12 * liquid, 0.05 * liquid, 0.0, 0.17), smoothed));
  // The tallest lobes ease off, which leaves the billows on them room to be round.
  let out = max(lobed, 0.0);
  return Relief(lobed - 1.5 * out * out - 0.04 * (1.0 - smoothed), (0.8 + 1.5 * smoothed) * lobed, 0.0);
}

fn stack_relief(index: u32, upright: vec3f, envelope: Envelope, lobes: vec4f) -> Relief {
  let plates = storms.list[index].structure.plates;
  let depth = envelope.plates * (1.0 - envelope.base) * saturate(0.75 + 1.3 * lobes.x);
  let plate = depth * plate_relief(plates, upright.xy, envelope.height, 0.9 * lobes.w + 0.12 * lobes.y);
  // The flare steepens the support, so the same cut in metres takes more of it.
  let cubed = envelope.plates * envelope.plates * envelope.plates;
  let gain = plate_flare(plates, envelope.height) * mix(0.08, 0.26, cubed * cubed);
  return Relief((plate - 0.15 * depth) * gain, 0.55 * plate, 0.0);
}

fn ice_relief(index: u32, upright: vec3f, envelope: Envelope, lobes: vec4f, drift: Drift) -> Relief {
  let ice = envelope.ice;
  let fibers = max(storms.list[index].structure.fibers, saturate(2.0 * envelope.frayed));
  let combed = dot(fibers_at(index, upright, drift), vec4f(0.4, 0.35, 0.3, 0.35)) * ice * ice;
  let openness = 1.2 * combed / max(ice, 0.3) + 0.25 * ice * lobes.y;
  return Relief((0.1 + 0.45 * fibers) * combed, openness, 7.0 * fibers * combed);
}

/** Gravity waves spread over the top of the anvil from the updraft, and mammatus hang under it. */
fn anvil_relief(index: u32, upright: vec3f, envelope: Envelope, lobes: vec4f) -> Relief {
  let storm = &storms.list[index];
  let out = length(upright.xy) * storm.per_radius;
  let waves = ramp(2.6, 0.6, out) * sin(15.0 * out + 9.0 * lobes.w) * saturate(0.6 + lobes.x);
  var hang = ease(1.6 * envelope.overhang - 0.6) * ramp(0.82, 0.62, envelope.ice) * ramp(0.78, 0.6, envelope.rim);
  if hang > 0.0 { hang *= pouches_at(index, upright, lobes); }
  let pouch = 0.6 * storm.structure.pouches.size / max(envelope.reach, 1700.0);
  return Relief(0.045 * saturate(envelope.anvil - envelope.overhang) * waves + pouch * hang, 0.5 * hang, 0.0);
}

/** The noises that the rings do not turn. */
fn standing_relief(index: u32, upright: vec3f, envelope: Envelope, lobes: vec4f, drift: Drift) -> Relief {
  var relief = plus(lobe_relief(envelope, lobes), anvil_relief(index, upright, envelope, lobes));
  if envelope.plates > TRACE { relief = plus(relief, stack_relief(index, upright, envelope, lobes)); }
  if envelope.ice > TRACE { relief = plus(relief, ice_relief(index, upright, envelope, lobes, drift)); }
  return relief;
}

/** How fully the cloud is cauliflower, 0–1. */
fn billowing(envelope: Envelope) -> f32 {
  return saturate(1.0 - 1.05 * envelope.plates) * saturate(1.0 - 1.9 * envelope.ice) * (1.0 - 0.5 * envelope.anvil);
}

/** The weight of the carrier. Bases, the wall cloud and dying cloud are lumpy even where the wall is smooth. */
fn roughness(envelope: Envelope) -> f32 {
  let lumpy = max(billowing(envelope), 0.85 * envelope.base * (1.0 - envelope.ice)) + 0.6 * envelope.turning;
  return max(lumpy, saturate(2.5 * envelope.frayed) * mix(1.1, 0.2, max(envelope.anvil, envelope.overhang)));
}

/** The carrier's depths in support. A small part has shallower billows, which would otherwise tear it up. */
fn billow_pushes(envelope: Envelope) -> vec3f {
  return BILLOW_DEPTHS / max(envelope.reach, 2900.0);
}

/** How far `turning_relief` can push the surface either way, in support. */
fn turning_swing(envelope: Envelope) -> f32 {
  let billows = 0.4 * roughness(envelope) * dot(billow_pushes(envelope), vec3f(1.0));
  return billows + 0.12 * envelope.plates * (1.0 + 2.0 * envelope.base);
}

/** The noises that the rings carry: billows, and the bands of the plates. */
fn turning_relief(envelope: Envelope, noise: TurningNoise) -> Relief {
  let carrier = roughness(envelope) * noise.carrier;
  let layers = dot(noise.bands, vec3f(0.11, 0.085, 0.055));
  let banded = (3.0 + 2.0 * envelope.base) * (layers + 0.05 * noise.bands.z) - 0.2 * (1.0 - envelope.base);
  let plates = select(0.0, envelope.plates, envelope.plates > TRACE);
  let push = dot(carrier, billow_pushes(envelope)) + plates * (0.85 + 2.0 * envelope.base) * layers;
  return Relief(push, dot(carrier, vec3f(0.65, 0.5, 0.3)) + plates * banded, 0.0);
}
