// What is solid: the land's heights, and what the terrain pass found for each pixel.
import package::lib::heights::cell_at;
import package::lib::ray::{FAR, Ray, ground_distance};
import package::passes::shared::bindings::{frame, height_samples, ray_ends, surfaces};

struct Surface {
  /** Metres along the ray, or FAR. */
  distance: f32,
  normal: vec3f,
  /** The share of the pixel that is land and not sky, and the share of the sun that other hills let by. */
  cover: f32,
  sun_share: f32,
}

/** Set for a build of the composite that has no terrain, no host's depth and no lightning. */
override PLAIN_LAND: bool = false;

/** The `sun_share` of a pixel that a host, such as a game, has drawn and lit itself. */
const OF_HOST = -1.0;

fn has_terrain() -> bool {
  return !PLAIN_LAND && frame.terrain.highest > 0.0;
}

fn height_at(p: vec2f) -> f32 {
  let cell = cell_at(frame.terrain, p);
  let at = cell.corners;
  let corners = vec4f(height_samples[at.x], height_samples[at.y], height_samples[at.z], height_samples[at.w]);
  let sides = mix(corners.xz, corners.yw, cell.across.x);
  return select(0.0, mix(sides.x, sides.y, cell.across.y), cell.is_inside);
}

fn pack_surface(surface: Surface) -> vec2u {
  let small = vec4f(surface.normal.xy, surface.cover, surface.sun_share);
  return vec2u(bitcast<u32>(surface.distance), pack4x8snorm(small));
}

fn stored_surface(position: vec2f) -> Surface {
  let pixel = vec2u(clamp(position, vec2f(0.0), vec2f(frame.size - 1u)));
  let texel = textureLoad(surfaces, pixel);
  let small = unpack4x8snorm(texel.y);
  let normal = vec3f(small.xy, sqrt(saturate(1.0 - dot(small.xy, small.xy))));
  return Surface(bitcast<f32>(texel.x), normal, small.z, small.w);
}

fn surface_at(ray: Ray, position: vec2f) -> Surface {
  if !PLAIN_LAND && frame.has_surfaces != 0u { return stored_surface(position); }
  let distance = ground_distance(ray);
  return Surface(distance, vec3f(0.0, 0.0, 1.0), f32(distance < FAR), 1.0);
}

/** The block that holds a position, or else the nearest one. */
fn block_at(position: vec2f) -> vec2u {
  return vec2u((clamp(floor(position), vec2f(0.0), vec2f(frame.size - 1u)) + 0.5) / f32(frame.stride));
}

/**
 * Where cloud ends for a marched ray. Near an outline it looks past what is solid, so that what lies beyond is whole
 * right up to the edge. The composite pass cuts it there, at full size.
 */
fn ray_end(ray: Ray, position: vec2f) -> f32 {
  if frame.has_surfaces == 0u { return ground_distance(ray); }
  return textureLoad(ray_ends, block_at(position)).x;
}
