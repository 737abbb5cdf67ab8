// Builds the full-size cloud layer from this frame's sparse samples and the previous layer. One invocation handles a
// block, so its pixels share one look at the neighbouring samples.
import package::lib::catmull_rom::sample_catmull_rom;
import package::lib::math::ramp;
import package::passes::shared::bindings::{clamped, frame};

/** After a cut or an edit: upsample. */
const DISCARD_HISTORY = 0u;
/** While things move: follow them, and hold the history within what the fresh samples around it show. */
const REPROJECT_HISTORY = 1u;
/** While nothing moves: each pixel is the running mean of its own samples. */
const AVERAGE_HISTORY = 2u;

/** In motion, a pixel that was not marched takes this share of a fresh sample's weight from those around it. */
const NEIGHBOUR_WEIGHT = 0.1;

@group(1) @binding(0) var samples: texture_2d<f32>;
@group(1) @binding(1) var motion: texture_2d<f32>;
@group(1) @binding(2) var history: texture_2d<f32>;
@group(1) @binding(3) var layer_out: texture_storage_2d<rgba16float, write>;
/** 0 for the cloud layer, and 1 for its response to lightning, which has a history of its own. */
@group(1) @binding(4) var<uniform> channel: u32;

struct Surroundings {
  low: vec4f,
  high: vec4f,
  /** Their mean, and how far it stands in for a single sample: fully where they differ by little more than noise. */
  mean: vec4f,
  smoothing: f32,
  motion: vec2f,
}

fn surroundings_of(block_id: vec2u, own: vec4f) -> Surroundings {
  let last = vec2i(textureDimensions(samples)) - 1;
  var low = own;
  var high = own;
  var sum = vec4f(0.0);
  // A block on a cloud's edge moves with the cloud.
  var leader = vec2i(block_id);
  var leader_transmittance = own.a - 0.3;
  for (var y = -1; y <= 1; y++) {
    for (var x = -1; x <= 1; x++) {
      let at = clamp(vec2i(block_id) + vec2i(x, y), vec2i(0), last);
      let sample = textureLoad(samples, at, 0);
      low = min(low, sample);
      high = max(high, sample);
      sum += sample;
      if sample.a < leader_transmittance {
        leader = at;
        leader_transmittance = sample.a;
      }
    }
  }
  let mean = sum / 9.0;
  let contrast = (high.g - low.g) / (abs(mean.g) + 0.5 * mean.a + 1e-3) + (high.a - low.a);
  return Surroundings(low, high, mean, ramp(0.55, 0.2, contrast), textureLoad(motion, leader, 0).xy);
}

fn upsampled(pixel: vec2u) -> vec4f {
  let position = (vec2f(pixel) - vec2f(frame.cell) - frame.jitter) / f32(frame.stride) + 0.5;
  return textureSampleLevel(samples, clamped, position / vec2f(textureDimensions(samples)), 0.0);
}

fn reprojected(pixel: vec2u, fresh: bool, own: vec4f, around: Surroundings) -> vec4f {
  if all(around.low == around.high) { return own; }
  let source = vec2f(pixel) + 0.5 + around.motion;
  if any(source < vec2f(0.0)) || any(source > vec2f(frame.size)) { return upsampled(pixel); }
  let old = clamp(sample_catmull_rom(history, clamped, source), around.low, around.high);
  let sample = mix(select(upsampled(pixel), own, fresh), around.mean, 0.85 * around.smoothing);
  return mix(old, sample, frame.fresh_weights[channel] * select(NEIGHBOUR_WEIGHT, 1.0, fresh));
}

@compute @workgroup_size(8, 8)
fn reconstruct(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(samples)) { return; }
  let own = textureLoad(samples, id.xy, 0);
  var around: Surroundings;
  if frame.history_uses[channel] == REPROJECT_HISTORY { around = surroundings_of(id.xy, own); }
  for (var y = 0u; y < frame.stride; y++) {
    for (var x = 0u; x < frame.stride; x++) {
      let pixel = id.xy * frame.stride + vec2u(x, y);
      if any(pixel >= frame.size) { continue; }
      let fresh = all(vec2u(x, y) == frame.cell);
      var result: vec4f;
      if frame.history_uses[channel] == DISCARD_HISTORY {
        result = select(upsampled(pixel), own, fresh);
      } else if frame.history_uses[channel] == AVERAGE_HISTORY {
        result = mix(textureLoad(history, pixel, 0), own, select(0.0, frame.fresh_weights[channel], fresh));
      } else {
        result = reprojected(pixel, fresh, own, around);
      }
      textureStore(layer_out, pixel, result);
    }
  }
}
