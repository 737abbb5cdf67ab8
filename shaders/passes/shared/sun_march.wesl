// Optical depth toward the sun by marching the storms' full density.
import package::lib::ray::span_in_box;
import package::lib::storm::{local_direction, local_from_world};
import package::passes::shared::bindings::{frame, next_storm, storms};
import package::passes::shared::density::{Cloud, clear_air, depth_between};
import package::passes::shared::sampling::{Sample, sample_storm};

struct SunWalk {
  depth: f32,
  /** Metres to the next sample, from the start and from the previous one, and to the end of the storm. */
  t: f32,
  step: f32,
  end: f32,
  previous: Cloud,
  steps_left: u32,
}

fn start_walk(index: u32, world: vec3f, sun: vec3f) -> SunWalk {
  let storm = &storms.list[index];
  let span = span_in_box(local_from_world(storm, world), local_direction(storm, sun), storm.grid.low, storm.hull_high);
  return SunWalk(0.0, max(span.x, 0.0), 0.0, span.y, clear_air(), frame.quality.sun_steps);
}

fn is_walking(walk: SunWalk) -> bool {
  return walk.steps_left > 0u && walk.t - walk.step < walk.end;
}

/** Steps start short, and lengthen as the light fades. */
fn walked(index: u32, walk: SunWalk, found: Sample) -> SunWalk {
  let depth = walk.depth + depth_between(walk.previous, found.cloud, walk.step);
  let least = min(frame.quality.fine_step + 0.03 * walk.t, 40.0) + min(2.0 * depth, 300.0);
  let step = max(found.stride, least * storms.list[index].feature_scale);
  return SunWalk(depth, walk.t + step, step, walk.end, found.cloud, walk.steps_left - 1u);
}

fn marched_sun_depth(world: vec3f, sun: vec3f) -> f32 {
  var depth = 0.0;
  for (var left = frame.shown; left != 0u; left &= left - 1u) {
    let index = next_storm(left);
    var walk = start_walk(index, world, sun);
    while is_walking(walk) { walk = walked(index, walk, sample_storm(world + sun * walk.t, index)); }
    depth += walk.depth;
  }
  return depth;
}
