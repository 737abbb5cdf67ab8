// How much sky and ground each point of a coarse grid sees past its storm's envelope. It ignores the noise and the
// sun, so it changes only with the envelope. `fill` puts that in a volume, and `gather` looks out through it.
import package::lib::math::{ease, sphere_direction};
import package::lib::warped_box::{box_from_unit, unit_from_box};
import package::passes::shared::bindings::{clamped, storms};
import package::passes::shared::envelope::envelope_at;
import package::passes::shared::sampling::nearby;
import package::passes::shared::shadow::VISIBILITY_LEVELS;

@group(1) @binding(0) var<uniform> storm_index: u32;
@group(1) @binding(1) var solid: texture_3d<f32>;
@group(1) @binding(2) var volume_out: texture_storage_3d<rgba16float, write>;
@group(1) @binding(3) var<uniform> first_level: u32;
@group(1) @binding(4) var solid_out: texture_storage_3d<rgba8unorm, write>;

/** `side` in the engine matches it. */
const SIDE = 48.0;
const DIRECTIONS = 20u;
const STEPS = 7u;
/** Diffuse light gets this many times further into cloud than a direct ray does. */
const DIFFUSION = 30.0;

fn cell_center(cell: vec3u) -> vec3f {
  let size = vec3f(vec2f(SIDE), VISIBILITY_LEVELS);
  return box_from_unit(storms.list[storm_index].grid, (vec3f(cell) + 0.5) / size);
}

@compute @workgroup_size(4, 4, 4)
fn fill(@builtin(global_invocation_id) id: vec3u) {
  let upright = cell_center(id);
  let envelope = envelope_at(storm_index, upright, nearby(storm_index, upright).parts);
  textureStore(solid_out, id, vec4f(ease((envelope.support - 0.35) / 0.5) * exp2(-2.5 * envelope.ice)));
}

@compute @workgroup_size(8, 8)
fn gather(@builtin(global_invocation_id) invocation: vec3u) {
  let id = invocation + vec3u(0u, 0u, first_level);
  let storm = &storms.list[storm_index];
  let origin = cell_center(id);
  let reach = vec3f(vec2f(1.6 * storm.radius), 0.8 * storm.height);
  var seen = vec4f(0.0);
  for (var d = 0u; d < DIRECTIONS; d++) {
    let direction = sphere_direction(d, DIRECTIONS);
    let range = length(direction * reach);
    var depth = 0.0;
    for (var i = 0u; i < STEPS; i++) {
      let share = (f32(i) + 0.7) / f32(STEPS);
      let unit = unit_from_box(storm.grid, origin + direction * range * share * share);
      if all(unit == saturate(unit)) { depth += textureSampleLevel(solid, clamped, unit, 0.0).x * share; }
    }
    let thickness = depth * 2.0 * range / f32(STEPS) * storm.extinction / DIFFUSION;
    let open = mix(exp(-thickness), 1.0 / (1.0 + thickness), 0.3);
    seen += open * select(vec4f(0.0, 1.0, 0.35 * direction.xy), vec4f(1.0, 0.0, direction.xy), direction.z > 0.0);
  }
  textureStore(volume_out, id + vec3u(0u, 0u, storm_index * u32(VISIBILITY_LEVELS)), seen * 2.0 / f32(DIRECTIONS));
}
