// Refreshes one cascade of the deck's shadow: the optical depth toward the light, summed down each slanting column.
import package::lib::cloud_scattering::{DECK_HALF_DEPTH, encode_depth};
import package::lib::edge::step_depth;
import package::passes::shared::bindings::weather;
import package::passes::shared::deck_sampling::{deck_at, deck_edge};
import package::passes::shared::material_guard::report_run_away;

@group(1) @binding(0) var<uniform> level: u32;
@group(1) @binding(1) var shadow_out: texture_storage_2d_array<rgba16float, write>;

const STEPS = 12u;

@compute @workgroup_size(8, 8)
fn bake(@builtin(global_invocation_id) id: vec3u) {
  let cascade = weather.deck.cascades[level];
  let foot = ((vec2f(id.xy) + 0.5) / vec2f(textureDimensions(shadow_out)) - 0.5) / cascade.per_side - cascade.offset;
  let step = (cascade.top - cascade.bottom) / f32(STEPS);
  var stored = vec4f(0.0);
  var depth = 0.0;
  var previous = vec2f(-30.0, 0.0);
  var i = STEPS;
  loop {
    i--;
    let up = step * f32(i);
    let edge = deck_edge(deck_at(vec3f(foot + cascade.slant * up, cascade.bottom + up), false));
    depth += step_depth(previous, edge, step * cascade.stretch);
    previous = edge;
    let is_stored = vec4u(0u, 1u, 2u, 3u) * (STEPS / 4u) == vec4u(i);
    stored = select(stored, vec4f(encode_depth(depth, DECK_HALF_DEPTH)), is_stored);
    continuing { break if i == 0u; }
  }
  textureStore(shadow_out, id.xy, level, stored);
  report_run_away();
}
