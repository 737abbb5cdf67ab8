// The full-size cloud layer, and how it is cut where something solid stands in front of it.
import package::lib::math::ramp;
import package::lib::ray::{FAR, Ray};
import package::passes::shared::bindings::frame;
import package::passes::shared::surface::{OF_HOST, PLAIN_LAND, Surface, block_at, ray_end};

@group(1) @binding(10) var cloud_layer: texture_2d<f32>;
@group(1) @binding(11) var motion: texture_2d<f32>;

/** The share of the cloud in a pixel that lies nearer than `distance`. */
fn cloud_share_before(pixel: vec2u, distance: f32) -> f32 {
  let cloud_distance = 1000.0 * textureLoad(motion, block_at(vec2f(pixel)), 0).z;
  return ramp(0.6, 1.3, distance / select(cloud_distance, FAR, cloud_distance <= 0.0));
}

/**
 * The cloud in front of a surface. Near its outline the marched rays looked past it, so unless the cloud is nearer it
 * takes the layer from further in, or none where it is too thin for that.
 */
fn layer_before(ray: Ray, pixel: vec2u, layer: vec4f, land: Surface) -> vec4f {
  if PLAIN_LAND || frame.has_surfaces == 0u { return layer; }
  let position = vec2f(pixel) + 0.5;
  let stride = f32(frame.stride);
  let furthest = select(1.5 * land.distance + 500.0, 1.2 * land.distance + 20.0, land.sun_share == OF_HOST);
  var is_outline = land.cover < 1.0;
  var inner = vec4f(0.0, 0.0, 0.0, 1.0);
  var aside = vec2f(0.0, -stride);
  var turns = 0u;
  loop {
    is_outline = is_outline || ray_end(ray, position + aside) > furthest;
    let at = clamp(position + 4.0 * aside, vec2f(0.0), vec2f(frame.size - 1u));
    let end = max(ray_end(ray, at - aside), ray_end(ray, at + aside));
    // The layer is blended across blocks, so there it may hold only the cloud of the rays around.
    let has_cloud = textureLoad(motion, block_at(at), 0).z > 0.0;
    if has_cloud && end <= furthest && end > 0.3 * land.distance { inner = textureLoad(cloud_layer, vec2u(at), 0); }
    // Up, right, left and last down, which then wins.
    aside = select(-aside.yx, -aside, turns == 1u);
    continuing { turns++; break if turns >= 4u; }
  }
  let cut = mix(inner, layer, cloud_share_before(pixel, land.distance));
  return select(layer, cut, is_outline && inner.a > layer.a - 0.05);
}
