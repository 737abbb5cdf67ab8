// A storm's cloud without its erosion, kept in a volume over its grid. It costs one sample where the density costs a
// dozen. Rays cross it until they are near the surface, and the light volume is summed from it.
import package::lib::warped_box::unit_from_box;
import package::passes::shared::bindings::{clamped, frame, proxies, storms};
import package::passes::shared::density::Cloud;

/** Metres either side of the surface that it can tell apart, by the tower of a typical storm. */
const PROXY_RANGE = 420.0;
/** It holds extinctions from 4 times the storm's down by this many halvings. */
const HALVINGS = 16.0;
/** The heaviest rain that it holds, in multiples of the rain's extinction. */
const HEAVIEST = 6.0;

struct Proxy {
  /** As in `Cloud`. */
  inside: f32,
  softness: f32,
  extinction: f32,
  mist: f32,
}

/** The size of a storm's features at a point, against those of a typical tower. The far plume's are larger. */
fn scale_at(index: u32, upright: vec3f) -> f32 {
  let storm = &storms.list[index];
  return storm.feature_scale * clamp(0.5 * upright.x * storm.per_radius, 1.0, 3.0);
}

/** A coordinate in one storm's part of a stacked volume, kept clear of its neighbours' texels. */
fn stacked(unit: vec3f, index: u32, levels: f32, all_levels: u32) -> vec3f {
  return vec3f(unit.xy, (clamp(unit.z * levels, 0.5, levels - 0.5) + f32(index) * levels) / f32(all_levels));
}

fn encode_proxy(index: u32, upright: vec3f, cloud: Cloud) -> vec4f {
  let storm = &storms.list[index];
  let range = PROXY_RANGE * scale_at(index, upright);
  let is_clear = cloud.extinction <= 0.0;
  return saturate(vec4f(
    0.5 - 0.5 * cloud.inside / range,
    sqrt(0.5 * cloud.softness / range),
    select(1.0 + log2(0.25 * cloud.extinction / storm.extinction) / HALVINGS, 0.4, is_clear),
    sqrt(cloud.mist / max(HEAVIEST * storm.structure.rain.extinction, 1e-9)),
  ));
}

fn proxy_at(index: u32, upright: vec3f) -> Proxy {
  let storm = &storms.list[index];
  let at = stacked(unit_from_box(storm.grid, upright), index, frame.proxy_levels, textureDimensions(proxies).z);
  let texel = textureSampleLevel(proxies, clamped, at, 0.0);
  let range = PROXY_RANGE * scale_at(index, upright);
  return Proxy(
    range * (1.0 - 2.0 * texel.x),
    range * 2.0 * texel.y * texel.y,
    4.0 * storm.extinction * exp2(HALVINGS * (texel.z - 1.0)),
    HEAVIEST * storm.structure.rain.extinction * texel.w * texel.w,
  );
}
