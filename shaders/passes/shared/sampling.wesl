// Density at points in the world, with the bounds consulted first.
//
// Hot loops here and elsewhere test at the bottom. A software adapter runs the whole body, masked, on the trip in
// which a test at the top fails, so a `for` over one storm would cost as much as two.
import package::lib::storm::{local_from_world, upright_from_local};
import package::lib::warped_box::{distance_to_box, unit_from_box};
import package::passes::shared::bindings::{bounds, frame, storms};
import package::passes::shared::density::{Cloud, storm_cloud};

const BOUNDS_LEVELS = 32u;

/**
 * What the bounds know of a point: the storm's parts that may be there or, if none, the metres that are surely clear,
 * in any direction and sideways within the level of the grid that the point is `up_level` of the way up.
 */
struct Nearby {
  parts: u32,
  clear: f32,
  clear_sideways: f32,
  up_level: f32,
}

fn nearby(index: u32, upright: vec3f) -> Nearby {
  let storm = &storms.list[index];
  let outside = distance_to_box(storm.grid, upright);
  let size = vec3u(textureDimensions(bounds).xy, BOUNDS_LEVELS);
  let place = saturate(unit_from_box(storm.grid, upright)) * vec3f(size);
  let cell = min(vec3u(place), size - 1u);
  // An occupied cell holds its parts, negated.
  let stored = textureLoad(bounds, cell + vec3u(0u, 0u, index * BOUNDS_LEVELS), 0).xy;
  let parts = select(u32(max(-stored.x, 0.0)), 0u, outside > 0.0);
  return Nearby(parts, length(vec2f(outside, max(stored.x, 0.0))), max(stored.y, 0.0), place.z - f32(cell.z));
}

/** Metres that are surely clear along a unit direction. Level rays go far under an anvil that is close above them. */
fn clear_along(index: u32, near: Nearby, direction: vec3f) -> f32 {
  let storm = &storms.list[index];
  let level = (storm.grid.high.z - storm.grid.low.z) / f32(BOUNDS_LEVELS);
  // The margin allows for the Earth curving away under a long step.
  let rise = abs(direction.z) + 0.003;
  let in_level = level * select(near.up_level, 1.0 - near.up_level, direction.z > -0.003) / rise;
  return max(near.clear * storm.unshear, min(in_level, min(near.clear_sideways * storm.unshear, 30000.0)));
}

fn upright_from_world(index: u32, world: vec3f) -> vec3f {
  return upright_from_local(&storms.list[index], local_from_world(&storms.list[index], world));
}

/** The longest step near a storm's cloud. The soft, far plume takes longer ones, and so does a distant storm. */
fn longest_step(index: u32, upright: vec3f) -> f32 {
  let storm = &storms.list[index];
  let remote = clamp(length(storm.center) / 45000.0, 1.0, 2.5);
  return frame.quality.coarse_step * storm.feature_scale * remote * clamp(upright.x / (2.0 * storm.radius), 1.0, 3.0);
}

/** By the bounds: the metres ahead that are surely clear, negative if cloud may be here, and the longest step. */
fn clear_ahead(world: vec3f, direction: vec3f, index: u32) -> vec2f {
  let upright = upright_from_world(index, world);
  let near = nearby(index, upright);
  return vec2f(select(-1.0, clear_along(index, near, direction), near.parts == 0u), longest_step(index, upright));
}

struct Sample {
  cloud: Cloud,
  /** Metres that can be stepped with little fear of passing over cloud. */
  stride: f32,
}

fn sample_storm(world: vec3f, index: u32) -> Sample {
  let upright = upright_from_world(index, world);
  let near = nearby(index, upright);
  let cloud = storm_cloud(index, upright, near.parts, true);
  // Thin cloud needs no fine steps.
  let thin = select(0.0, 0.02 * frame.quality.fine_step / cloud.extinction, cloud.extinction > 0.0);
  let clear = near.clear * storms.list[index].unshear;
  return Sample(cloud, max(min(max(cloud.gap, thin), longest_step(index, upright)), clear));
}

/** One storm's cloud at a point. */
fn cloud_of(index: u32, upright: vec3f, detail: bool) -> Cloud {
  return storm_cloud(index, upright, nearby(index, upright).parts, detail);
}
