// Finds what is solid under each pixel: land that is not flat, or what a host has drawn. A ray steps over the land as
// far as the steepest slope allows.
import package::lib::math::ease;
import package::lib::ray::{FAR, Ray, ground_distance, point_on, span_below, span_overlap};
import package::passes::shared::bindings::{HOST_SURFACES, WORLD, frame};
import package::passes::shared::camera::{pixel_angle, pixel_ray};
import package::passes::shared::surface::{OF_HOST, Surface, has_terrain, height_at, pack_surface, stored_surface};

@group(1) @binding(0) var<uniform> slab: u32;
@group(1) @binding(1) var surfaces_out: texture_storage_2d<rg32uint, write>;
@group(1) @binding(2) var ends_out: texture_storage_2d<r32float, write>;
/** Metres along each pixel's ray, or 0 where the host drew nothing. */
@group(1) @binding(3) var host_distances: texture_2d<f32>;

const MOST_STEPS = 160u;

/** The distance of the land, and its cover. A ray that passes within a pixel of a crest takes a share of it. */
fn find_land(ray: Ray) -> vec2f {
  let plain = ground_distance(ray);
  let span = span_overlap(span_below(ray, frame.terrain.highest), vec2f(0.0, plain));
  if span.x >= span.y || !has_terrain() { return vec2f(plain, f32(plain < FAR)); }
  let closing = 0.7 * frame.terrain.steepest * length(ray.direction.xy) + max(-ray.direction.z, 0.0) + 1e-3;
  var grazed = vec2f(FAR, 0.0);
  var t = span.x;
  var before = vec2f(t, 1.0);
  var hit = FAR;
  var steps = 0u;
  loop {
    let p = point_on(ray, t);
    let clearance = p.z - height_at(p.xy);
    if clearance <= 0.0 {
      hit = mix(before.x, t, before.y / (before.y - clearance));
      // Once more between the two, with the near end brought in.
      if t - before.x < 0.004 * t + 0.5 { break; }
      t = mix(before.x, hit, 0.7);
      continue;
    }
    let cover = 1.0 - clearance / (t * pixel_angle() + 1e-3);
    if cover > grazed.y { grazed = vec2f(t, cover); }
    before = vec2f(t, clearance);
    let least = (0.003 + 0.0004 * f32(steps)) * t + 0.4;
    t = min(t + max(clearance / closing, least), min(hit + 0.002 * hit, span.y + 1.0));
    continuing { steps++; break if steps >= MOST_STEPS || before.x >= min(span.y, hit); }
  }
  let nearest = min(hit, plain);
  return select(grazed, vec2f(nearest, 1.0), nearest < FAR);
}

/** Hills cast soft shadows on one another. */
fn sun_past_hills(p: vec3f, cell: f32) -> f32 {
  var least = 1.0;
  var t = 0.8 * cell;
  var i = 0u;
  loop {
    let at = p + frame.key * t;
    least = min(least, (at.z + 0.02 * cell - height_at(at.xy)) / t);
    continuing { i++; t *= 1.5; break if i >= 12u; }
  }
  return ease(0.8 + least / 0.03);
}

fn land_under(pixel: vec2u) -> Surface {
  let ray = pixel_ray(vec2f(pixel) + 0.5);
  let land = find_land(ray);
  var surface = Surface(land.x, vec3f(0.0, 0.0, 1.0), land.y, 1.0);
  if land.y > 0.0 && has_terrain() {
    let p = point_on(ray, land.x).xy;
    let reach = max(0.75 / frame.terrain.per_cell, vec2f(land.x * pixel_angle()));
    let east = height_at(p + vec2f(reach.x, 0.0)) - height_at(p - vec2f(reach.x, 0.0));
    let north = height_at(p + vec2f(0.0, reach.y)) - height_at(p - vec2f(0.0, reach.y));
    surface.normal = normalize(vec3f(-vec2f(east, north) / (2.0 * reach), 1.0));
    surface.sun_share = sun_past_hills(vec3f(p, height_at(p)), reach.x);
  }
  return surface;
}

@compute @workgroup_size(8, 8)
fn find(@builtin(global_invocation_id) id: vec3u) {
  let pixel = id.xy + vec2u(0u, slab * frame.slab_rows);
  if all(pixel < frame.size) { textureStore(surfaces_out, pixel, vec4u(pack_surface(land_under(pixel)), 0u, 0u)); }
}

@compute @workgroup_size(8, 8)
fn find_with_host(@builtin(global_invocation_id) id: vec3u) {
  let pixel = id.xy + vec2u(0u, slab * frame.slab_rows);
  if any(pixel >= frame.size) { return; }
  var surface = land_under(pixel);
  let distance = textureLoad(host_distances, pixel, 0).x;
  // Land that is not drawn hides nothing, and the host's own ground wins where the two lie together.
  let is_in_view = frame.backdrop != WORLD || surface.cover < 1.0 || distance < 1.01 * surface.distance;
  if distance > 0.0 && is_in_view { surface = Surface(min(distance, FAR), vec3f(0.0, 0.0, 1.0), 1.0, OF_HOST); }
  textureStore(surfaces_out, pixel, vec4u(pack_surface(surface), 0u, 0u));
}

/** The furthest surface in each block and those around it. Hills have no gaps, so their corners are enough. */
@compute @workgroup_size(8, 8)
fn end_rays(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(ends_out)) { return; }
  let corner = (vec2f(id.xy) - 1.0) * f32(frame.stride);
  let last = 3u * frame.stride - 1u;
  let step = select(last, 1u, frame.has_surfaces == HOST_SURFACES);
  var furthest = 0.0;
  var at = vec2u(0u);
  loop {
    let surface = stored_surface(corner + vec2f(at));
    furthest = max(furthest, select(FAR, surface.distance, surface.cover >= 1.0));
    continuing {
      at = select(vec2u(at.x + step, at.y), vec2u(0u, at.y + step), at.x >= last);
      break if at.y > last;
    }
  }
  textureStore(ends_out, id.xy, vec4f(furthest));
}
