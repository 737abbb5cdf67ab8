// Density at points in the world, with the bounds consulted first.
//
// Hot loops here and elsewhere test at the bottom. A software adapter runs the whole body, masked, on the trip in
// which a test at the top fails, so a `for` over one storm would cost as much as two.
import package::lib::ray::FAR;
import package::lib::storm::{local_from_world, upright_from_local};
import package::lib::warped_box::{distance_to_box, unit_from_box};
import package::passes::shared::bindings::{bounds, frame, is_spent, next_storm, storms};
import package::passes::shared::density::{Cloud, clear_air, storm_cloud};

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

/** The longest step near a storm's cloud. The far plume is smooth and soft, and takes longer ones. */
fn longest_step(index: u32, upright: vec3f) -> f32 {
  let storm = &storms.list[index];
  return frame.quality.coarse_step * storm.feature_scale * clamp(upright.x / (2.0 * storm.radius), 1.0, 3.0);
}

/**
 * By the bounds alone: the metres ahead that are surely clear of the storms whose bits are set in `among`, negative if
 * there may be cloud here, and the longest step beyond them.
 */
fn clear_ahead(world: vec3f, direction: vec3f, among: u32) -> vec2f {
  var ahead = vec2f(FAR);
  var left = among;
  loop {
    let index = next_storm(left);
    let upright = upright_from_world(index, world);
    let near = nearby(index, upright);
    let clear = select(-1.0, clear_along(index, near, direction), near.parts == 0u);
    ahead = min(ahead, vec2f(clear, longest_step(index, upright)));
    continuing { left &= left - 1u; break if is_spent(left); }
  }
  return ahead;
}

struct Sample {
  cloud: Cloud,
  /** The storm that the cloud belongs to. */
  storm: u32,
  /** Metres that can be stepped with little fear of passing over cloud. */
  stride: f32,
}

/** The densest cloud at a point, and all the mist, among the storms whose bits are set in `among`. */
fn sample_storms(world: vec3f, among: u32) -> Sample {
  var found = Sample(clear_air(), firstTrailingBit(among), FAR);
  var mist = 0.0;
  var left = among;
  loop {
    let index = next_storm(left);
    let upright = upright_from_world(index, world);
    let near = nearby(index, upright);
    let cloud = storm_cloud(index, upright, near.parts, true);
    // Thin cloud needs no fine steps.
    let thin = select(0.0, 0.02 * frame.quality.fine_step / cloud.extinction, cloud.extinction > 0.0);
    let stride = max(min(max(cloud.gap, thin), longest_step(index, upright)), near.clear * storms.list[index].unshear);
    found.stride = min(found.stride, stride);
    mist += cloud.mist;
    if cloud.edge > found.cloud.edge || (cloud.mist > 0.0 && found.cloud.edge <= 0.0) {
      found.cloud = cloud;
      found.storm = index;
    }
    continuing { left &= left - 1u; break if is_spent(left); }
  }
  found.cloud.mist = mist;
  return found;
}

/** One storm's cloud at a point. */
fn cloud_of(index: u32, upright: vec3f, detail: bool) -> Cloud {
  return storm_cloud(index, upright, nearby(index, upright).parts, detail);
}
