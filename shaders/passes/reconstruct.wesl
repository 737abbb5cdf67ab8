// Builds a full-size layer from this frame's sparse samples and the previous layer. One invocation handles a block, so
// its pixels share one look at the neighbouring samples, and at the history under them.
import package::lib::math::ramp;
import package::passes::shared::bindings::{clamped, frame};

/** After a cut or an edit, when `settle` upsamples. Otherwise each pixel is the running mean of its own samples. */
const DISCARD_HISTORY = 0u;

/**
 * In motion, a pixel that was not marched takes this share of a fresh sample's weight from those around it: while the
 * camera stands, and once it travels `BRISK` metres a frame. Shafts of light and thin cloud then move unfollowed.
 */
const NEIGHBOUR_WEIGHTS = vec2f(0.1, 0.28);
const BRISK = 15.0;

/** The stride that `follow` is built for, 3 or 4. */
override STRIDE: u32 = 4u;

@group(1) @binding(0) var samples: texture_2d<f32>;
@group(1) @binding(1) var motion: texture_2d<f32>;
@group(1) @binding(2) var history: texture_2d<f32>;
@group(1) @binding(3) var layer_out: texture_storage_2d<rgba16float, write>;
/** 0 for the cloud layer, and 1 for its response to lightning, which has a history of its own. */
@group(1) @binding(4) var<uniform> channel: u32;

fn fresh_weight() -> f32 {
  return select(frame.fresh_weights.x, frame.fresh_weights.y, channel == 1u);
}

/** While nothing moves. */
@compute @workgroup_size(8, 8)
fn settle(@builtin(global_invocation_id) id: vec3u) {
  let blocks = textureDimensions(samples);
  if any(id.xy >= blocks) { return; }
  let own = textureLoad(samples, id.xy, 0);
  let is_cut = select(frame.history_uses.x, frame.history_uses.y, channel == 1u) == DISCARD_HISTORY;
  var cell = vec2u(0u);
  loop {
    let pixel = id.xy * frame.stride + cell;
    let is_fresh = all(cell == frame.cell);
    var result: vec4f;
    if is_cut {
      let position = (vec2f(pixel) - vec2f(frame.cell) - frame.jitter) / f32(frame.stride) + 0.5;
      result = select(textureSampleLevel(samples, clamped, position / vec2f(blocks), 0.0), own, is_fresh);
    } else {
      result = mix(textureLoad(history, pixel, 0), own, select(0.0, fresh_weight(), is_fresh));
    }
    if all(pixel < frame.size) { textureStore(layer_out, pixel, result); }
    continuing {
      cell = select(cell + vec2u(1u, 0u), vec2u(0u, cell.y + 1u), cell.x + 1u >= frame.stride);
      break if cell.y >= frame.stride;
    }
  }
}

/** The samples of a block and of those around it, in rows, and what they have in common. */
struct Surroundings {
  above: mat3x4f,
  level: mat3x4f,
  below: mat3x4f,
  low: vec4f,
  high: vec4f,
  /** Their mean, and how far it stands in for a single sample: most where they differ by little more than noise. */
  mean: vec4f,
  smoothing: f32,
  motion: vec2f,
  /** Of a fresh sample's weight, for the pixels that have none. */
  share: f32,
}

fn texel_at(image: texture_2d<f32>, at: vec2i, last: vec2i) -> vec4f {
  return textureLoad(image, clamp(at, vec2i(0), last), 0);
}

fn sample_row(at: vec2i, last: vec2i) -> mat3x4f {
  let right = vec2i(1, 0);
  return mat3x4f(texel_at(samples, at - right, last), texel_at(samples, at, last), texel_at(samples, at + right, last));
}

fn lowest(row: mat3x4f) -> vec4f {
  return min(row[0], min(row[1], row[2]));
}

fn highest(row: mat3x4f) -> vec4f {
  return max(row[0], max(row[1], row[2]));
}

/** Which of a row, -1 to 1, has this transmittance. */
fn place_in(row: mat3x4f, transmittance: f32) -> i32 {
  return select(select(1, 0, row[1].a == transmittance), -1, row[0].a == transmittance);
}

fn surroundings_of(at: vec2i) -> Surroundings {
  let last = vec2i(textureDimensions(samples)) - 1;
  let above = sample_row(at - vec2i(0, 1), last);
  let level = sample_row(at, last);
  let below = sample_row(at + vec2i(0, 1), last);
  let lows = mat3x4f(lowest(above), lowest(level), lowest(below));
  let low = lowest(lows);
  let high = highest(mat3x4f(highest(above), highest(level), highest(below)));
  let mean = (above + level + below) * vec3f(1.0 / 9.0);
  let contrast = (high.g - low.g) / (abs(mean.g) + 0.5 * mean.a + 1e-3) + (high.a - low.a);
  // A block on a cloud's edge moves with the cloud.
  let y = place_in(lows, low.a);
  let x = select(select(place_in(below, low.a), place_in(level, low.a), y == 0), place_in(above, low.a), y < 0);
  let leader = at + select(vec2i(0), vec2i(x, y), low.a < level[1].a - 0.3);
  let smoothing = 0.85 * ramp(0.55, 0.2, contrast);
  let share = mix(NEIGHBOUR_WEIGHTS.x, NEIGHBOUR_WEIGHTS.y, saturate(length(frame.camera_travel) / BRISK));
  return Surroundings(above, level, below, low, high, mean, smoothing, texel_at(motion, leader, last).xy, share);
}

/** History resampled bilinearly on every frame would blur. These weigh four texels, `f` past the second. */
fn catmull_rom(f: f32) -> vec4f {
  return vec4f(0.0, 1.0, 0.0, 0.0)
    + f * (vec4f(-0.5, 0.0, 0.5, 0.0) + f * (vec4f(1.0, -2.5, 2.0, -0.5) + f * vec4f(-0.5, 1.5, -1.5, 0.5)));
}

/** One row of history, filtered along it, for each of a block's columns. */
fn history_row(start: vec2i, weights: vec4f) -> mat4x4f {
  let last = vec2i(frame.size) - 1;
  let a = texel_at(history, start, last);
  let b = texel_at(history, start + vec2i(1, 0), last);
  let c = texel_at(history, start + vec2i(2, 0), last);
  let d = texel_at(history, start + vec2i(3, 0), last);
  let e = texel_at(history, start + vec2i(4, 0), last);
  let f = texel_at(history, start + vec2i(5, 0), last);
  var g = f;
  if STRIDE > 3u { g = texel_at(history, start + vec2i(6, 0), last); }
  return mat4x4f(
    mat4x4f(a, b, c, d) * weights, mat4x4f(b, c, d, e) * weights,
    mat4x4f(c, d, e, f) * weights, mat4x4f(d, e, f, g) * weights,
  );
}

/** The weights of three samples in a line for a pixel that lies `offset` pixels from the middle one. */
fn tent(offset: f32) -> vec3f {
  let blocks = offset / f32(STRIDE);
  return vec3f(0.5 * (abs(blocks) - blocks), 1.0 - abs(blocks), 0.5 * (abs(blocks) + blocks));
}

/** `row` is the samples, blended to the height of this pixel. */
fn follow_pixel(corner: vec2u, cell: vec2u, old: vec4f, row: mat3x4f, around: Surroundings) {
  let pixel = corner + cell;
  let is_fresh = all(cell == frame.cell);
  let upsampled = row * tent(f32(cell.x) - f32(frame.cell.x) - frame.jitter.x);
  let sample = mix(select(upsampled, around.level[1], is_fresh), around.mean, around.smoothing);
  let weight = fresh_weight() * select(around.share, 1.0, is_fresh);
  let source = vec2f(pixel) + 0.5 + around.motion;
  let is_new = any((source < vec2f(0.0)) | (source > vec2f(frame.size)));
  // With no history, single samples would show as grain.
  let blurred = mix(upsampled, around.mean, 0.5 + 0.5 * around.smoothing);
  let result = select(mix(clamp(old, around.low, around.high), sample, weight), blurred, is_new);
  if cell.x < STRIDE && all(pixel < frame.size) { textureStore(layer_out, pixel, result); }
}

/** While things move: follows them, and holds the history within what the fresh samples around it show. */
@compute @workgroup_size(4, 8)
fn follow(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(samples)) { return; }
  let around = surroundings_of(vec2i(id.xy));
  let corner = id.xy * STRIDE;
  let across = catmull_rom(fract(around.motion.x));
  let down = catmull_rom(fract(around.motion.y));
  let start = vec2i(corner) + vec2i(floor(around.motion)) - 1;
  var a = history_row(start, across);
  var b = history_row(start + vec2i(0, 1), across);
  var c = history_row(start + vec2i(0, 2), across);
  var y = 0u;
  loop {
    let d = history_row(start + vec2i(0, i32(y) + 3), across);
    let old = a * down.x + b * down.y + c * down.z + d * down.w;
    let shares = tent(f32(y) - f32(frame.cell.y) - frame.jitter.y);
    let row = around.above * shares.x + around.level * shares.y + around.below * shares.z;
    follow_pixel(corner, vec2u(0u, y), old[0], row, around);
    follow_pixel(corner, vec2u(1u, y), old[1], row, around);
    follow_pixel(corner, vec2u(2u, y), old[2], row, around);
    follow_pixel(corner, vec2u(3u, y), old[3], row, around);
    a = b;
    b = c;
    c = d;
    continuing { y++; break if y >= STRIDE; }
  }
}
