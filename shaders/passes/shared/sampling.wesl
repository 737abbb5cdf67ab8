// Density at points in the world, with the bounds consulted first.
//
// Hot loops here and elsewhere test at the bottom. A software adapter runs the whole body, masked, on the trip in
// which a test at the top fails, so a `for` over one storm would cost as much as two.
import package::lib::math::ramp;
import package::lib::storm::{FUNNEL_PART, RAIN_PART, local_from_world, upright_from_local};
import package::lib::warped_box::{distance_to_box, unit_from_box};
import package::passes::shared::bindings::{bounds, frame, storms};
import package::passes::shared::density::{Cloud, storm_cloud, with_rain};
import package::passes::shared::proxy::{PROXY_RANGE, Proxy, proxy_at, scale_at};

const BOUNDS_SIDE = 64u;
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
  let size = vec3u(BOUNDS_SIDE, BOUNDS_SIDE, BOUNDS_LEVELS);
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
  return frame.quality.coarse_step * storm.remoteness * scale_at(index, upright);
}

/** What the bounds and the proxy say of a point on a ray. */
struct Ahead {
  /** Whether there is no cloud here, but for rain. If so, the next step is `sure` + up to `hoped` metres. */
  is_clear: bool,
  sure: f32,
  hoped: f32,
  /** A step longer than this has come too far, and must be taken back. */
  longest_arrival: f32,
  proxy: Proxy,
}

fn look_ahead(world: vec3f, direction: vec3f, index: u32) -> Ahead {
  let storm = &storms.list[index];
  let upright = upright_from_world(index, world);
  let near = nearby(index, upright);
  let found = proxy_at(index, upright);
  let scale = scale_at(index, upright);
  // The cloud may lie this far beyond the proxy's. Its cells grow outward, and soft ice has nothing that they miss.
  let coarseness = min(1.0 + 0.5 * length(upright.xy) * storm.per_radius, 1.7);
  let hardness = mix(0.4, 1.0, ramp(450.0, 150.0, found.softness));
  let slack = frame.quality.proxy_slack * storm.feature_scale * coarseness * hardness;
  let gap = -found.inside - slack;
  let is_empty = (near.parts & ~RAIN_PART) == 0u;
  // Cloud is thinnest from top to bottom, so level rays can step further.
  let openness = saturate(gap / max(PROXY_RANGE * scale - slack, 1.0));
  let boldest = 1.0 / max(abs(direction.z), 0.45);
  let share = mix(0.4, boldest, openness * (0.5 + 0.5 * openness));
  return Ahead(
    is_empty || (gap > 0.0 && (near.parts & FUNNEL_PART) == 0u),
    clear_along(index, near, direction),
    share * longest_step(index, upright),
    select(1e9, 1.2 * slack * scale / storm.feature_scale, gap < -0.6 * slack),
    found,
  );
}

struct Sample {
  cloud: Cloud,
  /** Metres that can be stepped with little fear of passing over cloud. */
  stride: f32,
}

/** A storm without its rain. */
fn sample_cloud(world: vec3f, index: u32) -> Sample {
  let upright = upright_from_world(index, world);
  let near = nearby(index, upright);
  let cloud = storm_cloud(index, upright, near.parts, true);
  // Thin cloud needs no fine steps.
  let thin = select(0.0, 0.02 * frame.quality.fine_step / cloud.extinction, cloud.extinction > 0.0);
  let clear = near.clear * storms.list[index].unshear;
  return Sample(cloud, max(min(max(cloud.gap, thin), longest_step(index, upright)), clear));
}

/** The whole storm. */
fn sample_storm(world: vec3f, index: u32) -> Sample {
  let upright = upright_from_world(index, world);
  let found = sample_cloud(world, index);
  return Sample(with_rain(found.cloud, index, upright, nearby(index, upright).parts), found.stride);
}

/** One storm's cloud at a point, without its rain. */
fn cloud_of(index: u32, upright: vec3f, detail: bool) -> Cloud {
  return storm_cloud(index, upright, nearby(index, upright).parts, detail);
}
