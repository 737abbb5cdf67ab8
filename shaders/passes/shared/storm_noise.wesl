// The noises that the rings do not carry, each with its mean at 0. Points are in the storm's upright space.
import package::lib::flow::{Drift, mixed_contrast};
import package::lib::math::{ease, turn};
import package::lib::rings::CARRIER_BAND;
import package::passes::shared::bindings::storms;
import package::passes::shared::noise_tiles::{detail_noise, shape_cells, shape_noise};

fn carrier_sample(index: u32, tiles: vec3f) -> vec4f {
  let storm = &storms.list[index];
  let position = tiles * vec3f(vec2f(storm.coordinate_scale), 1.0) + storm.noise_offset;
  return shape_noise(index, position) - 0.5;
}

/** The great lobes of the outline. They stand still and grow with the storm. */
fn lobes_at(index: u32, upright: vec3f) -> vec4f {
  return carrier_sample(index, upright.yxz * (storms.list[index].per_radius / 2.3) + 0.37);
}

/** Ice is combed out along the wind, fanning from a point upwind of the storm. */
fn fiber_tiles(index: u32, upright: vec3f) -> vec3f {
  let storm = &storms.list[index];
  let p = upright * storm.per_radius;
  let fan = p.y / (max(p.x, 0.0) + 3.0);
  let up = upright.z * storm.per_height;
  return vec3f(0.055 * length(p.xy), 1.7 * fan + 0.3 * up, 0.55 * up + 0.03 * p.x);
}

/** The flow carries the fibres, and the rings do not. */
fn fibers_at(index: u32, upright: vec3f, drift: Drift) -> vec4f {
  var sum = vec4f(0.0);
  var apart = vec3f(0.0);
  var copy = 0.0;
  loop {
    let tiles = fiber_tiles(index, upright - drift.offset - copy * drift.lead);
    sum += mix(1.0 - drift.weight, drift.weight, copy) * carrier_sample(index, tiles);
    apart = tiles - apart;
    continuing { copy += 1.0; break if copy > 1.0 || drift.weight <= 0.0; }
  }
  if drift.weight > 0.0 { sum /= mixed_contrast(drift, length(apart) * shape_cells(index)); }
  return sum;
}

/** How far mammatus hang at a place, as a share of their size. `lobes` decides where the patches are. */
fn pouches_at(index: u32, upright: vec3f, lobes: vec4f) -> f32 {
  let storm = &storms.list[index];
  let pouches = storm.structure.pouches;
  let downwind = clamp(upright.x * storm.per_radius, -1.0, 1.0) * 0.9 * pouches.coverage * (1.0 - pouches.coverage);
  let patch_share = ease((pouches.coverage - 0.5 + downwind + 1.3 * lobes.w) / 0.25 + 0.5);
  if patch_share * pouches.strength <= 0.0 { return 0.0; }
  // The first channel has four cells to a tile. A slow drift through the volume hides the repeat.
  let position = vec3f(upright.xy + 900.0 * lobes.xw, dot(upright, vec3f(0.13, 0.21, 0.32))) / (4.0 * pouches.size);
  let cell = detail_noise(index, position).x;
  return pouches.strength * patch_share * sqrt(saturate(1.35 * cell - 0.3) + 0.004);
}

/** For the funnel and its dust, which spin with the innermost ring. */
fn vortex_at(index: u32, offset: vec2f, altitude: f32) -> vec4f {
  let storm = &storms.list[index];
  let phase = storm.rings.list[0].bands[CARRIER_BAND].xy;
  let doubled = turn(phase, phase);
  let spun = turn(offset, turn(doubled, doubled) * vec2f(1.0, -1.0));
  return carrier_sample(index, vec3f(spun, 1.3 * altitude) / (9.0 * storm.structure.funnel.radius));
}
