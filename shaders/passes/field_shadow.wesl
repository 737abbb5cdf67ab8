// Adds the field to one cascade of the deck's shadow, by a walk up each slanting column.
import package::lib::cloud_scattering::{DECK_HALF_DEPTH, decode_depth, encode_depth};
import package::lib::cumulus::cross_lobes;
import package::lib::ray::Ray;
import package::passes::shared::bindings::weather;
import package::passes::shared::field_density::heap_at;
import package::passes::shared::field_grid::{field, load_cumulus, next_cumulus, presence_of, walk_along};

@group(1) @binding(0) var<uniform> level: u32;
@group(1) @binding(1) var of_deck: texture_2d_array<f32>;
@group(1) @binding(2) var shadow_out: texture_storage_2d_array<rgba16float, write>;

const STEPS = 6u;
const TURNS = 96u;
const MOST_CLOUDS = 4u;

/** The optical depth of a cloud above each of four places on a ray. */
fn depths_above(address: u32, ray: Ray, places: vec4f) -> vec4f {
  var cloud = load_cumulus(address);
  let origin = ray.origin - cloud.foot;
  let span = cross_lobes(&cloud, 0.5 * cloud.swell, 0.0, origin, ray.direction, 0.0).span;
  var depths = vec4f(0.0);
  if span.x >= span.y { return depths; }
  let step = (span.y - span.x) / f32(STEPS);
  var i = 0u;
  loop {
    let t = span.x + step * (f32(i) + 0.5);
    let heap = heap_at(&cloud, origin + ray.direction * t, 0.0);
    depths += step * heap.extinction * saturate(heap.edge) * saturate((t - places) / step + 0.5);
    continuing { i++; break if i >= STEPS; }
  }
  return depths * presence_of(cloud.foot);
}

@compute @workgroup_size(8, 8)
fn bake(@builtin(global_invocation_id) id: vec3u) {
  let cascade = weather.deck.cascades[level];
  let foot = ((vec2f(id.xy) + 0.5) / vec2f(textureDimensions(shadow_out)) - 0.5) / cascade.per_side - cascade.offset;
  let rise = vec3f(cascade.slant, 1.0);
  let ray = Ray(vec3f(foot, cascade.bottom), normalize(rise), 0.0);
  let reach = (cascade.top - cascade.bottom) * length(rise);
  var walk = walk_along(vec2f(0.0, (field.band.y - cascade.bottom) * length(rise)), TURNS);
  var depths = vec4f(0.0);
  var clouds = 0u;
  loop {
    if !next_cumulus(&walk, ray) { break; }
    let own = depths_above(walk.found, ray, reach * vec4f(0.0, 0.25, 0.5, 0.75));
    depths += own;
    clouds += u32(own.x > 1.0);
    continuing { break if clouds >= MOST_CLOUDS; }
  }
  var stored = textureLoad(of_deck, min(id.xy, textureDimensions(of_deck) - 1u), level, 0);
  for (var i = 0; i < 4; i++) {
    stored[i] = encode_depth(depths[i] + decode_depth(stored[i], DECK_HALF_DEPTH), DECK_HALF_DEPTH);
  }
  textureStore(shadow_out, id.xy, level, stored);
}
