// What carries a storm's noise along: its rings, its flow map and its growth. A noise is the blend of up to six taps,
// one for each of the rings' three noises (lib/rings) and each of the flow's two copies (lib/flow). Points are in the
// storm's upright space.
import package::lib::flow::{Drift, drift_of, flow_level};
import package::lib::math::{ramp, turn};
import package::lib::rings::{RingMix, layer_weight, motion_mask, ring_mix};
import package::lib::storm::local_direction;
import package::passes::shared::bindings::{clamped, flow_layers, storms};
import package::passes::shared::envelope::Envelope;

/** How fully a point turns with its ring, 0–1. */
fn mask_at(index: u32, upright: vec3f, envelope: Envelope) -> f32 {
  let storm = &storms.list[index];
  let height = mix(envelope.height, 0.5 * (storm.rings.height_min + storm.rings.height_max), envelope.turning);
  let mask = motion_mask(&storm.rings, length(upright.xy) * storm.per_anvil_radius, height)
    * (envelope.masked + envelope.turning);
  // A trace of either noise would cost a sample and not show.
  return saturate(1.02 * mask - 0.01);
}

fn rings_at(index: u32, upright: vec3f, height: f32, mask: f32) -> RingMix {
  return ring_mix(&storms.list[index].rings, upright.xy * storms.list[index].per_anvil_radius, height, mask);
}

/** The painted direction × speed along the world's axes. It dies away beyond the edge of the map. */
fn painted_flow(index: u32, position: vec2f, level: f32) -> vec3f {
  let storm = &storms.list[index];
  let unit = 0.5 * turn(position, storm.downwind) / storm.anvil_radius;
  let uv = min((unit + 0.5) * storm.flow.share, vec2f(storm.flow.share - 0.5 * storm.flow.texel));
  let slice = (storm.flow.first_layer + level + 0.5) / f32(textureDimensions(flow_layers).z);
  let velocity = textureSampleLevel(flow_layers, clamped, vec3f(uv, slice), 0.0).xyz;
  return velocity * ramp(0.7, 0.5, max(abs(unit.x), abs(unit.y))) * f32(storm.flow.is_painted);
}

/** The furthest that the flow displaces the noise at a point, metres. */
fn flow_reach(index: u32, upright: vec3f) -> vec3f {
  let storm = &storms.list[index];
  let level = flow_level(storm.flow, (upright.z - storm.bottom) / storm.height);
  return local_direction(storm, painted_flow(index, upright.xy, level) * storm.flow.strength);
}

/** `lobes` puts each region at its own place in the cycle, so that no two fade together. */
fn drift_at(index: u32, upright: vec3f, lobes: vec4f) -> Drift {
  let storm = &storms.list[index];
  var drift: Drift;
  if storm.flow.is_painted != 0u { drift = drift_of(flow_reach(index, upright), storm.flow.phase + 0.9 * lobes.w); }
  drift.offset.z -= storm.life.sunk;
  return drift;
}

/** A bit for each tap that counts, given a bit for each of the rings' noises that does. */
fn taps_of(layers: u32, drift: Drift) -> u32 {
  return layers | select(0u, layers << 4u, drift.weight > 0.0);
}

struct Tap {
  /** Which of the rings' noises it is. */
  layer: u32,
  weight: f32,
  /** Where the noise came from, before the rings turn it. The painted direction therefore does not turn with them. */
  position: vec3f,
}

fn first_tap(taps: u32, at: RingMix, drift: Drift, upright: vec3f) -> Tap {
  let bit = firstTrailingBit(taps);
  let copy = f32(bit >> 2u);
  let weight = layer_weight(at, bit & 3u) * mix(1.0 - drift.weight, drift.weight, copy);
  return Tap(bit & 3u, weight, upright - drift.offset - copy * drift.lead);
}
