// Follows one ray of each block through one storm's density. It skips by the bounds, closes in on a surface by the edge
// field, and integrates each step analytically (Hillaire 2016, "Physically Based Sky, Atmosphere and Cloud Rendering in
// Frostbite"). It does no lighting: it picks two points in proportion to what each step adds to the pixel, by
// stratified reservoir sampling, and the shade pass lights those. It also writes how far what it saw has moved in the
// picture since the previous frame.
import package::lib::edge::cloudy_part;
import package::lib::math::{rotor, turn, unturn};
import package::lib::ray::{FAR, Ray, point_on, span_below, span_in_box, span_overlap};
import package::lib::rings::ring_advance;
import package::lib::storm::{local_direction, local_from_world};
import package::lib::trace::{IN_MIST, OPAQUE, Tally, absorb, empty_tally, finished, pack_trace};
import package::passes::shared::bindings::{frame, storm_slot, storms};
import package::passes::shared::camera::{block_noise, block_position, picture_position, pixel_ray, slab_block};
import package::passes::shared::density::{CLEAR_EDGE, clear_air, depth_between};
import package::passes::shared::sampling::{clear_ahead, sample_storm, upright_from_world};
import package::passes::shared::carriage::{flow_reach, rings_at};
import package::passes::shared::surface::ray_end;

@group(1) @binding(0) var<uniform> slab: u32;
@group(1) @binding(1) var traces_out: texture_storage_2d_array<rgba32uint, write>;
@group(1) @binding(2) var motion_out: texture_storage_2d_array<rgba16float, write>;

/** Steps through empty cells do not count toward the quality's limit, and have this one. */
const MOST_SKIPS = 256u;

fn span_in_storm(index: u32, ray: Ray, end: f32) -> vec2f {
  let storm = &storms.list[index];
  let footprint = span_in_box(
    local_from_world(storm, ray.origin), local_direction(storm, ray.direction),
    vec3f(storm.grid.low.xy, -FAR), vec3f(storm.hull_high.xy, FAR),
  );
  let wanted = vec2f(0.0, end * f32(extractBits(frame.shown, index, 1u)));
  return span_overlap(span_overlap(footprint, span_below(ray, storm.grid.high.z)), wanted);
}

fn trace_storm(index: u32, ray: Ray, end: f32, jitter: vec2f) -> Tally {
  let span = span_in_storm(index, ray, end);
  let quality = frame.quality;
  // Shortening the steps by a different amount in each pixel turns what they miss into noise that averages out.
  let shortening = 1.0 - 0.35 * jitter.x;
  var tally = empty_tally(jitter.y);
  var t = span.x;
  var step = 0.0;
  var fine = quality.fine_step;
  var previous = clear_air();
  var inside_at = FAR;
  var steps = 0u;
  var skips = 0u;
  if t >= span.y { return tally; }
  loop {
    // Empty cells have a small loop of their own, which is far cheaper than a turn of this one.
    var may_skip = previous.edge <= 0.0 && previous.mist <= 0.0 && inside_at == FAR;
    loop {
      let heading = ray.direction + vec3f(0.0, 0.0, 2.0 * ray.bend * t);
      let ahead = clear_ahead(point_on(ray, t + step), heading, index);
      may_skip = may_skip && ahead.x >= 0.0 && t + step < span.y && skips < MOST_SKIPS;
      if may_skip {
        t += step;
        step = min(ahead.x + ahead.y * shortening, span.y - t + 1.0);
        previous.edge = CLEAR_EDGE;
        skips++;
      }
      continuing { break if !may_skip; }
    }

    let found = sample_storm(point_on(ray, t + step), index);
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
      let mask = max(previous.mask, cloud.mask);
      tally = absorb(tally, t + step * part, depth, index + select(0u, IN_MIST, is_mist), mask);
      if tally.trace.transmittance < OPAQUE { break; }
    }

    t += step;
    previous = cloud;
    // Past half its steps a ray lengthens them, as far as it must to reach its end.
    let haste = saturate(2.0 * f32(steps) / f32(quality.max_steps) - 1.0);
    let hurried = haste * haste * (span.y - t) / f32(quality.max_steps - steps);
    let scale = storms.list[index].feature_scale;
    fine = max(quality.fine_step * scale + quality.step_growth * t, hurried);
    if inside_at <= t { inside_at = FAR; }
    step = max(min(found.stride * shortening, 0.5 * (inside_at - t)), fine * shortening);
    step = min(step, span.y - t + 1.0);
    continuing { steps++; break if steps >= quality.max_steps || t >= span.y; }
  }
  tally.trace = finished(tally, steps + skips);
  return tally;
}

/** Where what a ray saw lay in the previous frame, from the camera: back along its ring, flow and storm's track. */
fn previous_offset(index: u32, ray: Ray, tally: Tally, end: f32) -> vec3f {
  let trace = tally.trace;
  if trace.transmittance >= 1.0 { return ray.direction * min(end, max(length(storms.list[index].center), 1e4)); }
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
fn march(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
  let index = storm_slot(group.z);
  let block_id = slab_block(id.xy, slab);
  if any(block_id >= textureDimensions(traces_out)) { return; }
  let position = block_position(block_id);
  let ray = pixel_ray(position);
  let end = ray_end(ray, position);
  let tally = trace_storm(index, ray, end, block_noise(block_id).xy);
  textureStore(traces_out, block_id, index, pack_trace(tally.trace));
  let before = previous_offset(index, ray, tally, end) + frame.camera_travel;
  let motion = picture_position(frame.previous_camera, before) - position;
  textureStore(motion_out, block_id, index, vec4f(motion, 0.0, 0.0));
}
