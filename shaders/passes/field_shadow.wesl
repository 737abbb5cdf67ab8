// Adds the field to one cascade of the deck's shadow, by a walk up each slanting column.
import package::lib::cloud_scattering::{DECK_HALF_DEPTH, decode_depth, encode_depth};
import package::lib::cumulus::{cross_lobes, depth_of_chord};
import package::lib::ray::Ray;
import package::passes::shared::bindings::weather;
import package::passes::shared::field_density::heap_at;
import package::passes::shared::field_grid::{field, load_cumulus, presence_of};
import package::passes::shared::field_walk::{Batch, gather, is_walked, walk_along};

@group(1) @binding(0) var<uniform> level: u32;
@group(1) @binding(1) var of_deck: texture_2d_array<f32>;
@group(1) @binding(2) var shadow_out: texture_storage_2d_array<rgba16float, write>;

const STEPS = 5u;
const TURNS = 48u;
/** An optical depth past which more would not show on the ground. */
const DEEP_SHADE = 200.0;

/** The optical depth of a cloud above each of four places on a ray. */
fn depths_above(address: u32, ray: Ray, places: vec4f) -> vec4f {
  var cloud = load_cumulus(address);
  let origin = ray.origin - cloud.foot;
  let is_fine = level == 0u;
  let crossing = cross_lobes(&cloud, select(0.0, 0.5 * cloud.swell, is_fine), 0.0, origin, ray.direction, 0.0);
  let span = crossing.span;
  if span.x >= span.y { return vec4f(0.0); }
  // Only the finest cascade can show the billows.
  var depth = depth_of_chord(&cloud, crossing.chord);
  if is_fine {
    let step = (span.y - span.x) / f32(STEPS);
    depth = 0.0;
    for (var i = 0u; i < STEPS; i++) {
      let heap = heap_at(&cloud, origin + ray.direction * (span.x + step * (f32(i) + 0.5)), 0.0);
      depth += step * heap.extinction * saturate(heap.edge);
    }
  }
  return depth * presence_of(cloud.foot) * saturate((span.y - places) / (span.y - span.x));
}

@compute @workgroup_size(8, 8)
fn bake(@builtin(global_invocation_id) id: vec3u) {
  let cascade = weather.deck.cascades[level];
  let foot = ((vec2f(id.xy) + 0.5) / vec2f(textureDimensions(shadow_out)) - 0.5) / cascade.per_side - cascade.offset;
  let rise = vec3f(cascade.slant, 1.0);
  let ray = Ray(vec3f(foot, cascade.bottom), normalize(rise), 0.0);
  let reach = (cascade.top - cascade.bottom) * length(rise);
  var walk = walk_along(vec2f(0.0, (field.band.y - cascade.bottom) * length(rise)), TURNS);
  var batch: Batch;
  var depths = vec4f(0.0);
  loop {
    gather(&walk, ray, &batch);
    for (var i = 0u; i < batch.count; i++) {
      depths += depths_above(batch.records[i], ray, reach * vec4f(0.0, 0.25, 0.5, 0.75));
    }
    continuing { break if depths.x > DEEP_SHADE || is_walked(walk); }
  }
  var stored = textureLoad(of_deck, min(id.xy, textureDimensions(of_deck) - 1u), level, 0);
  for (var i = 0; i < 4; i++) {
    stored[i] = encode_depth(depths[i] + decode_depth(stored[i], DECK_HALF_DEPTH), DECK_HALF_DEPTH);
  }
  textureStore(shadow_out, id.xy, level, stored);
}
