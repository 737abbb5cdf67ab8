// Adds lightning to a copy of the cloud layer, so that none of it enters the history: the accumulated response times
// the pulse, then the bolts with their bloom. The bloom is worked out from the bolts' lines and not by blurring pixels,
// so it has the same size at any resolution. `project` puts the lines in the picture, `glare` sums their wide bloom
// for each small cell and lists the strands that pass near it, and `apply` draws those.
import package::lib::deck::NO_DECK;
import package::lib::lightning::light_of;
import package::lib::math::{ease, luminance, ramp};
import package::lib::ray::EARTH_RADIUS;
import package::lib::trace::unpack_trace;
import package::passes::shared::bindings::{clamped, frame, lightning, weather};
import package::passes::shared::camera::{nearest_copy, pixel_angle, pixel_ray, seen_position};
import package::passes::shared::sky::{haze_transmittance, sky_place};
import package::passes::shared::surface::surface_at;

/** `strandsPerBolt` and `pointsPerStrand` in the engine match these. */
const STRANDS = 128u;
const POINTS = 9u;
/** Pixels. `glareCell` in the engine matches it. */
const CELL = 4u;
/** As shares of the picture's height: how far the tight glow reaches, and the least width of the wide one. */
const GLOW_REACH = 0.014;
const GLARE_WIDTH = 0.006;
/** Metres across the luminous channel. */
const CHANNEL_WIDTH = 1.6;

struct Bolt {
  foot: vec3f,
  /** Radiance × width in metres of the main channel, and how bright the branches are beside it. */
  light: vec3f,
  branches: f32,
}

struct Bolts {
  list: array<Bolt, 8>,
  count: u32,
  /** A tile cannot see all of a bolt, so it keeps what a picture of the whole found to be in view. */
  is_tile: u32,
}

/** A run of points in the picture, as (x, y, metres away, light), and the light of it that is not hidden. */
struct Strand {
  points: array<vec4f, 9>,
  tint: vec3f,
  seen: f32,
  /** Pixels by which it strays from the line between its ends. */
  stray: f32,
}

struct Projected {
  strands: array<Strand, 1024>,
  /** For each point of each strand. */
  in_view: array<f32, 9216>,
}

@group(1) @binding(0) var<uniform> bolts: Bolts;
/** Metres from a bolt's foot, and the share of its light: 1 in the main channel. */
@group(1) @binding(1) var<storage> bolt_points: array<vec4f>;
@group(1) @binding(2) var<storage, read_write> projected: Projected;
@group(1) @binding(3) var traces: texture_2d<u32>;
@group(1) @binding(4) var cloud_layer: texture_2d<f32>;
@group(1) @binding(5) var response: texture_2d<f32>;
@group(1) @binding(6) var wide_glare: texture_2d<f32>;
@group(1) @binding(7) var near_strands: texture_2d<u32>;
@group(1) @binding(8) var glare_out: texture_storage_2d<rgba16float, write>;
@group(1) @binding(9) var near_out: texture_storage_2d<rgba32uint, write>;
@group(1) @binding(10) var layer_out: texture_storage_2d<rgba16float, write>;
@group(1) @binding(11) var motion: texture_2d<f32>;

/**
 * The share of a light `distance` metres away that reaches a pixel. The march chose its points in proportion to
 * opacity, so those that lie beyond the light tell how much of the cloud is behind it.
 */
fn visibility(position: vec2f, distance: f32) -> f32 {
  let pixel = vec2i(clamp(position, vec2f(0.0), vec2f(frame.size - 1u)));
  let last = vec2i(textureDimensions(traces)) - 1;
  var behind = vec2f(1e-6);
  for (var i = 0; i < 9; i++) {
    let at = clamp(pixel / i32(frame.stride) + vec2i(i % 3, i / 3) - 1, vec2i(0), last);
    let trace = unpack_trace(textureLoad(traces, at, 0));
    let beyond = saturate(0.75 + (trace.points - distance) / (150.0 + 0.01 * distance));
    behind += (1.0 - trace.transmittance) * vec2f(beyond.x + beyond.y, 2.0);
  }
  // The deck leaves no points, only the mean distance of all that was seen.
  let seen_at = 1000.0 * textureLoad(motion, pixel / i32(frame.stride), 0).z;
  let past_deck = select(1.0, ramp(0.6, 0.85, seen_at / distance), seen_at > 0.0 && weather.deck.mode != NO_DECK);
  let above_ground = f32(distance < 1.02 * surface_at(pixel_ray(position), position).distance + 60.0);
  return above_ground * mix(past_deck * behind.x / behind.y, 1.0, textureLoad(cloud_layer, pixel, 0).a);
}

/** Where along the segment from `a` to `b` a position is nearest, 0–1, and its distance from there. */
fn nearest_on(a: vec2f, b: vec2f, position: vec2f) -> vec2f {
  let along = saturate(dot(position - a, b - a) / max(dot(b - a, b - a), 1e-6));
  return vec2f(along, distance(position, mix(a, b, along)));
}

fn glow_reach() -> f32 {
  return max(GLOW_REACH * frame.lens_height, 4.0);
}

@compute @workgroup_size(32)
fn project(@builtin(global_invocation_id) id: vec3u) {
  let bolt = bolts.list[id.x / STRANDS];
  var strand: Strand;
  var offset: vec3f;
  for (var i = 0u; i < POINTS; i++) {
    let point = bolt_points[id.x * POINTS + i];
    let world = bolt.foot + point.xyz;
    offset = vec3f(world.xy, world.z - frame.altitude - dot(world.xy, world.xy) / (2.0 * EARTH_RADIUS));
    let is_ahead = frame.is_panorama != 0u || dot(offset, frame.camera.forward) > 0.1 * length(offset);
    let light = point.w * select(bolt.branches, 1.0, point.w >= 1.0) * f32(is_ahead);
    // A lens shows a distant bolt brighter than its width alone would make it.
    let metres_per_pixel = pixel_angle() * sqrt(5000.0 * max(length(offset), 300.0));
    let seen = seen_position(offset);
    let position = nearest_copy(seen, select(strand.points[0].xy, seen, i == 0u));
    strand.points[i] = vec4f(position, length(offset), light / metres_per_pixel);
  }
  strand.tint = bolt.light * haze_transmittance(sky_place(normalize(offset)), length(offset));
  for (var i = 0u; i < POINTS; i++) {
    let point = strand.points[i];
    strand.stray = max(strand.stray, nearest_on(strand.points[0].xy, strand.points[POINTS - 1u].xy, point.xy).y);
    if bolts.is_tile == 0u {
      let at = nearest_copy(point.xy, frame.camera.center);
      let inside = min(at, frame.whole_size - at) / frame.lens_height;
      projected.in_view[id.x * POINTS + i] = visibility(at, point.z) * ramp(-0.1, 0.0, min(inside.x, inside.y));
    }
    strand.seen += point.w * projected.in_view[id.x * POINTS + i] / f32(POINTS);
  }
  projected.strands[id.x] = strand;
}

/** A line's light, spread over the picture by a kernel of this width that falls with the cube of the distance. */
fn spread_line(span: vec2f, aside: f32, width: f32) -> f32 {
  let miss = aside * aside + width * width;
  let ends = span * inverseSqrt(span * span + miss);
  return width * (ends.y - ends.x) / (6.2832 * miss);
}

@compute @workgroup_size(8, 8)
fn glare(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(glare_out)) { return; }
  let middle = (vec2f(id.xy) + 0.5) * f32(CELL);
  let width = max(GLARE_WIDTH * frame.lens_height, f32(CELL));
  var sum = vec3f(0.0);
  var near = vec4u(0u);
  for (var index = 0u; index < bolts.count * STRANDS; index++) {
    let strand = &projected.strands[index];
    let start = strand.points[0];
    let end = strand.points[POINTS - 1u];
    let position = nearest_copy(middle, start.xy);
    let size = max(distance(start.xy, end.xy), 1e-3);
    let heading = (end.xy - start.xy) / size;
    let span = vec2f(0.0, size) - dot(position - start.xy, heading);
    let aside = dot(position - start.xy, vec2f(-heading.y, heading.x));
    let bloom = 0.45 * spread_line(span, aside, width + strand.stray) + 0.9 * spread_line(span, aside, 7.0 * width);
    sum += strand.tint * strand.seen * bloom;
    let gap = nearest_on(start.xy, end.xy, position).y - strand.stray - f32(CELL);
    near[index % STRANDS / 32u] |= u32(gap < glow_reach() && start.w + end.w > 0.0) << (index % 32u);
  }
  textureStore(glare_out, id.xy, vec4f(min(sum, vec3f(6e4)), 0.0));
  textureStore(near_out, id.xy, near);
}

/** The brightest that a strand's channel and tight glow are at a position, and how far away that part is. */
fn strand_at(index: u32, position: vec2f) -> vec2f {
  var brightest = vec2f(0.0);
  for (var i = 0u; i + 1u < POINTS; i++) {
    let start = projected.strands[index].points[i];
    let end = projected.strands[index].points[i + 1u];
    let nearest = nearest_on(start.xy, end.xy, nearest_copy(position, start.xy));
    let point = mix(start, end, nearest.x);
    let width = max(0.5 * CHANNEL_WIDTH / (point.z * pixel_angle()), 0.5);
    let channel = 0.4 / width * exp(-0.5 * nearest.y * nearest.y / (width * width));
    let out = nearest.y / glow_reach();
    let glow = 0.7 / glow_reach() * ease(1.0 - out) / (1.0 + 40.0 * out * out);
    let light = select(0.0, point.w * (channel + glow), start.w * end.w > 0.0);
    if light > brightest.x { brightest = vec2f(light, point.z); }
  }
  return brightest;
}

fn bolts_at(pixel: vec2u) -> vec3f {
  let position = vec2f(pixel) + 0.5;
  let near = textureLoad(near_strands, pixel / CELL, 0);
  var brightest = vec2f(0.0);
  var tint = vec3f(0.0);
  for (var word = 0u; word < bolts.count * 4u; word++) {
    for (var left = near[word % 4u]; left != 0u; left &= left - 1u) {
      let index = 32u * word + firstTrailingBit(left);
      let found = strand_at(index, position);
      if found.x * luminance(projected.strands[index].tint) > brightest.x * luminance(tint) {
        brightest = found;
        tint = projected.strands[index].tint;
      }
    }
  }
  var light = textureSampleLevel(wide_glare, clamped, position / vec2f(CELL * textureDimensions(wide_glare)), 0.0).rgb;
  if brightest.x > 0.0 { light += tint * brightest.x * visibility(position, brightest.y); }
  return light;
}

@compute @workgroup_size(8, 8)
fn apply(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= frame.size) { return; }
  let layer = textureLoad(cloud_layer, id.xy, 0);
  var light = light_of(&lightning, textureLoad(response, id.xy, 0));
  if bolts.count > 0u { light += bolts_at(id.xy); }
  textureStore(layer_out, id.xy, vec4f(min(layer.rgb + light, vec3f(6e4)), layer.a));
}
