// Follows one ray of each block through the storms' density. It skips by the bounds, closes in on a surface by the edge
// field, and integrates each step analytically (Hillaire 2016, "Physically Based Sky, Atmosphere and Cloud Rendering in
// Frostbite"). It does no lighting: it picks two points in proportion to what each step adds to the pixel, by
// stratified reservoir sampling, and the shade pass lights those. It also writes how far what it saw has moved in the
// picture since the previous frame, and its distance in kilometres.
import package::lib::edge::cloudy_part;
import package::lib::math::{rotor, turn, unturn};
import package::lib::ray::{FAR, Ray, ground_distance, point_on, span_below, span_cover, span_in_box, span_overlap};
import package::lib::rings::ring_advance;
import package::lib::storm::{local_direction, local_from_world};
import package::lib::trace::{IN_MIST, Trace, pack_trace};
import package::passes::shared::bindings::{frame, is_spent, next_storm, storm_slot, storms};
import package::passes::shared::camera::{block_noise, block_position, picture_position, pixel_ray, slab_block};
import package::passes::shared::density::{CLEAR_EDGE, clear_air, depth_between};
import package::passes::shared::sampling::{clear_ahead, sample_storms, upright_from_world};
import package::passes::shared::carriage::{flow_reach, rings_at};

@group(1) @binding(0) var<uniform> slab: u32;
@group(1) @binding(1) var traces_out: texture_storage_2d<rgba32uint, write>;
@group(1) @binding(2) var motion_out: texture_storage_2d<rgba16float, write>;

/** A ray stops at this transmittance, and the rest is taken as opaque. */
const OPAQUE = 0.025;
/** Steps through empty cells do not count toward the quality's limit, and have this one. */
const MOST_SKIPS = 256u;

/** The span of a ray that crosses storms, and a bit for each of those. */
struct Crossing {
  span: vec2f,
  among: u32,
}

/** A trace in the making. */
struct Tally {
  trace: Trace,
  /** Each reservoir's random number, stretched back to 0–1 after every choice. */
  choices: vec2f,
  /** The mean of the rings' mask over what was seen. */
  mask: f32,
}

fn crossing_of(ray: Ray, end: f32) -> Crossing {
  var crossing = Crossing(vec2f(FAR, 0.0), 0u);
  var left = frame.shown;
  loop {
    let index = next_storm(left);
    let storm = &storms.list[index];
    let footprint = span_in_box(
      local_from_world(storm, ray.origin), local_direction(storm, ray.direction),
      vec3f(storm.grid.low.xy, -FAR), vec3f(storm.hull_high.xy, FAR),
    );
    let part = span_overlap(span_overlap(footprint, span_below(ray, storm.grid.high.z)), vec2f(0.0, end));
    crossing = Crossing(span_cover(crossing.span, part), crossing.among | (u32(part.x < part.y) << index));
    continuing { left &= left - 1u; break if is_spent(left); }
  }
  return crossing;
}

/** Adds a stretch of cloud, `part` metres along the ray, of optical depth `depth`. */
fn absorb(before: Tally, part: vec2f, depth: f32, owner: u32, mask: f32) -> Tally {
  var trace = before.trace;
  let opacity = 1.0 - exp(-depth);
  let weight = trace.transmittance * opacity;
  trace.transmittance -= weight;
  let share = min(weight / (1.0 - trace.transmittance), 1.0);
  let kept = 1.0 - share;
  let chosen = before.choices >= vec2f(kept);
  let choices = min(select(before.choices / max(kept, 1e-9), (before.choices - kept) / share, chosen), vec2f(0.9999));
  let into = -log(1.0 - choices * opacity) / depth;
  trace.points = select(trace.points, part.x + (part.y - part.x) * into, chosen);
  trace.owners = select(trace.owners, vec2u(owner), chosen);
  trace.distance = mix(trace.distance, mix(part.x, part.y, 0.4), share);
  return Tally(trace, choices, mix(before.mask, mask, share));
}

fn trace_storms(ray: Ray, end: f32, jitter: vec2f) -> Tally {
  let crossing = crossing_of(ray, end);
  let quality = frame.quality;
  // Shortening the steps by a different amount in each pixel turns what they miss into noise that averages out.
  let shortening = 1.0 - 0.35 * jitter.x;
  var tally = Tally(Trace(1.0, 0.0, vec2f(0.0), vec2u(0u), 0u), 0.49995 * (vec2f(0.0, 1.0) + jitter.y), 0.0);
  var t = crossing.span.x;
  var step = 0.0;
  var fine = quality.fine_step;
  var previous = clear_air();
  var previous_storm = 0u;
  var inside_at = FAR;
  var steps = 0u;
  var skips = 0u;
  if frame.shown == 0u || t >= crossing.span.y { return tally; }
  loop {
    // Empty cells have a small loop of their own, which is far cheaper than a turn of this one.
    var may_skip = previous.edge <= 0.0 && previous.mist <= 0.0 && inside_at == FAR;
    loop {
      let heading = ray.direction + vec3f(0.0, 0.0, 2.0 * ray.bend * t);
      let ahead = clear_ahead(point_on(ray, t + step), heading, crossing.among);
      may_skip = may_skip && ahead.x >= 0.0 && t + step < crossing.span.y && skips < MOST_SKIPS;
      if may_skip {
        t += step;
        step = min(ahead.x + ahead.y * shortening, crossing.span.y - t + 1.0);
        previous.edge = CLEAR_EDGE;
        skips++;
      }
      continuing { break if !may_skip; }
    }

    let found = sample_storms(point_on(ray, t + step), crossing.among);
    let cloud = found.cloud;
    // A long step that lands in thick cloud is halved until it places the surface as well as a fine one.
    if cloud.edge > 0.0 && previous.edge <= 0.0 && step > 1.5 * fine && step * cloud.extinction > 1.0 {
      inside_at = t + step;
      step *= 0.5;
      continue;
    }

    let depth = depth_between(previous, cloud, step);
    if depth > 1e-5 {
      let is_mist = (previous.mist + cloud.mist) * step > depth;
      let part = select(cloudy_part(previous.edge, cloud.edge), vec2f(0.0, 1.0), is_mist);
      let owner = select(previous_storm, found.storm, cloud.edge > previous.edge || cloud.mist > 0.0);
      let mask = max(previous.mask, cloud.mask);
      tally = absorb(tally, t + step * part, depth, owner + select(0u, IN_MIST, is_mist), mask);
      if tally.trace.transmittance < OPAQUE { break; }
    }

    t += step;
    previous = cloud;
    previous_storm = found.storm;
    // Past half its steps a ray lengthens them, as far as it must to reach its end.
    let haste = saturate(2.0 * f32(steps) / f32(quality.max_steps) - 1.0);
    let hurried = haste * haste * (crossing.span.y - t) / f32(quality.max_steps - steps);
    let scale = storms.list[storm_slot(found.storm)].feature_scale;
    fine = max(quality.fine_step * scale + quality.step_growth * t, hurried);
    if inside_at <= t { inside_at = FAR; }
    step = max(min(found.stride * shortening, 0.5 * (inside_at - t)), fine * shortening);
    step = min(step, crossing.span.y - t + 1.0);
    continuing { steps++; break if steps >= quality.max_steps || t >= crossing.span.y; }
  }
  tally.trace.steps = steps + skips;
  tally.trace.transmittance = max(tally.trace.transmittance - OPAQUE, 0.0) / (1.0 - OPAQUE);
  return tally;
}

/** Where what a ray saw lay in the previous frame, from the camera: back along its ring, flow and storm's track. */
fn previous_offset(ray: Ray, tally: Tally, end: f32) -> vec3f {
  let trace = tally.trace;
  if trace.transmittance >= 1.0 { return ray.direction * min(end, max(length(storms.list[0].center), 1e4)); }
  let index = storm_slot(trace.owners.x % IN_MIST);
  let storm = &storms.list[index];
  let upright = upright_from_world(index, point_on(ray, trace.distance));
  let advance = ring_advance(&storm.rings, rings_at(index, upright, 0.0, tally.mask));
  // A flat base stays put while billows rise through it.
  let risen = storm.life.risen * saturate((upright.z - storm.bottom) / (0.1 * storm.height));
  let carried = 2.0 * storm.flow.advance * flow_reach(index, upright) + vec3f(0.0, 0.0, risen);
  let moved = turn(unturn(upright.xy, rotor(advance)) - upright.xy - carried.xy, storm.downwind) - storm.travel;
  return ray.direction * trace.distance + vec3f(moved, -carried.z);
}

@compute @workgroup_size(8, 4)
fn march(@builtin(global_invocation_id) id: vec3u) {
  let block_id = slab_block(id.xy, slab);
  if any(block_id >= textureDimensions(traces_out)) { return; }
  let position = block_position(block_id);
  let ray = pixel_ray(position);
  let end = ground_distance(ray);
  let tally = trace_storms(ray, end, block_noise(block_id).xy);
  textureStore(traces_out, block_id, pack_trace(tally.trace));
  let before = previous_offset(ray, tally, end) + frame.camera_travel;
  let motion = picture_position(frame.previous_camera, before) - position;
  textureStore(motion_out, block_id, vec4f(motion, tally.trace.distance / 1000.0, 0.0));
}
