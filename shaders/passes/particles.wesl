// Rain or snow near the camera. Each particle has a fixed place in one of three boxes that repeat through the world and
// fall, so it is a function of time. It is lit from the light volumes, and drawn as its path over one exposure.
import package::lib::cloud_scattering::sun_through;
import package::lib::hash::hash3;
import package::lib::math::ramp;
import package::lib::phase::{ISOTROPIC, henyey_greenstein};
import package::passes::shared::bindings::frame;
import package::passes::shared::camera::{picture_position, pixel_angle};
import package::passes::shared::drops::pack_drops;
import package::passes::shared::shadow::{openings_at, sun_depth};
import package::passes::shared::surface::height_at;

struct Fall {
  /** For each box and speed: how far it has moved against the camera, in sides, and its side in metres. */
  boxes: array<vec4f, 12>,
  /** Metres moved in one exposure. */
  streak: vec3f,
  /** Metres across a particle, and by which it flutters aside. */
  size: f32,
  flutter: f32,
  /** Seconds, wrapped to a whole number of flutters. */
  clock: f32,
  opacity: f32,
  /** How much of the light goes on forward: high for a drop, which is a lens. */
  forward: f32,
  /** The last one fades in. */
  count: f32,
}

struct Falls {
  list: array<Fall, 2>,
}

@group(1) @binding(0) var<uniform> falls: Falls;
@group(1) @binding(1) var<uniform> fall_index: u32;
@group(1) @binding(2) var<storage, read_write> drops_out: array<atomic<u32>>;

/** As shares of the picture's height, which bound the work for one particle. */
const LONGEST_STREAK = 0.09;
const WIDEST_RADIUS = 0.008;

/** Invocations that share a particle, so that no long streak holds the GPU up. `lanes` in the engine matches it. */
const LANES = 8.0;

/** One lane's share of a soft line from `start` to `end`, a row or a column at a time along its longer axis. */
fn draw_streak(start: vec2f, end: vec2f, radius: f32, sums: vec3f, lane: f32) {
  let span = end - start;
  let is_tall = abs(span.y) >= abs(span.x);
  let a = select(start, start.yx, is_tall);
  let line = select(span, span.yx, is_tall);
  let reach = ceil(radius + 0.5);
  let last = min(max(a.x, a.x + line.x) + reach, f32(select(frame.size.x, frame.size.y, is_tall)));
  for (var along = max(floor(min(a.x, a.x + line.x) - reach), 0.0) + lane; along <= last; along += LANES) {
    let middle = a.y + line.y * saturate((along + 0.5 - a.x) / (line.x + 1e-6));
    for (var across = floor(middle - reach); across <= middle + reach; across += 1.0) {
      let offset = vec2f(along, across) + 0.5 - a;
      let share = saturate(dot(offset, line) / max(dot(line, line), 1e-6));
      let miss = length(offset - line * share) / (radius + 0.5);
      let pixel = select(vec2f(along, across), vec2f(across, along), is_tall);
      let index = u32(pixel.y) * frame.size.x + u32(pixel.x);
      if miss < 1.0 && all(pixel >= vec2f(0.0)) && all(pixel < vec2f(frame.size)) && index < arrayLength(&drops_out) {
        let cover = (1.0 - miss * miss) * (0.4 + 2.4 * share * (1.0 - share));
        atomicAdd(&drops_out[index], pack_drops(sums * cover));
      }
    }
  }
}

@compute @workgroup_size(8, 8)
fn splat(@builtin(global_invocation_id) invocation: vec3u) {
  let id = invocation.y;
  let fall = &falls.list[fall_index];
  let box = fall.boxes[id % 12u];
  let draw = hash3(vec3i(i32(id), 1, 0), fall_index);
  // The box is kept ahead of the camera, where its particles show.
  let ahead = 0.42 * frame.camera.forward;
  let unit = fract(hash3(vec3i(i32(id), 0, 0), fall_index) + box.xyz - ahead) - 0.5;
  let flutter = fall.flutter * sin(6.2832 * (draw.yz + fall.clock * vec2f(0.4, 0.6)));
  let offset = (unit + ahead) * box.w + vec3f(flutter, 0.0);
  let depth = dot(offset, frame.camera.forward);
  let start = picture_position(frame.camera, offset);
  let height = frame.lens_height;
  let margin = LONGEST_STREAK * height;
  let reach = margin + WIDEST_RADIUS * height + 1.0;
  if depth < 0.35 || any(start < vec2f(-reach)) || any(start > vec2f(frame.size) + reach) { return; }
  let world = vec3f(offset.xy, offset.z + frame.altitude);
  if world.z < height_at(world.xy) { return; }

  var path = picture_position(frame.camera, offset - fall.streak * (0.7 + 0.6 * draw.y)) - start;
  path *= min(1.0, margin / max(length(path), 1e-3));
  let radius = 0.5 * fall.size * (0.55 + 0.9 * draw.x * draw.x) / (depth * pixel_angle());
  // What is thinner than a pixel or out of focus is as much fainter as it is drawn wider.
  let drawn = min(max(radius, 0.5) + 0.0012 * height / depth, max(WIDEST_RADIUS * height, 0.5));
  let faded = ramp(0.5, 0.4, max(abs(unit.x), max(abs(unit.y), abs(unit.z)))) * ramp(0.35, 0.7, depth);
  let cover = fall.opacity * min(radius / drawn, 1.0) * faded * saturate(fall.count - f32(id));
  let phase = mix(ISOTROPIC, henyey_greenstein(dot(normalize(offset), frame.key), 0.6), fall.forward);
  let through = sun_through(sun_depth(world));
  let light = vec3f(1.0, mix(0.45, 1.0, openings_at(world).sky), min(4.0 * phase * through * through, 2.0));
  draw_streak(start, start + path, drawn, cover * light, f32(invocation.x));
}
