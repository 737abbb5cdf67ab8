// The radiance of a point in a cloud of the field. A few samples find the shadows of its own billows, and a walk toward
// the sun those of its other turrets and of its neighbours, from their lobes alone.
import package::lib::cumulus::{Cumulus, cross_lobes, depth_of_chord};
import package::lib::false_color::LIGHT_VIEW;
import package::lib::math::ramp;
import package::lib::ray::{Ray, point_on};
import package::passes::shared::bindings::frame;
import package::passes::shared::deck_light::{CloudProbe, lit_cloud};
import package::passes::shared::field_density::{Heap, heap_at, heap_depth};
import package::passes::shared::field_grid::{field, load_cumulus};
import package::passes::shared::field_march::detail_at;
import package::passes::shared::field_walk::{Batch, gather, is_walked, walk_along};
import package::passes::shared::flash_light::CloudLight;

/** Metres within which one cloud shades another, and the optical depth past which more would not show. */
const SHADOW_REACH = 14000.0;
const DEEP_SHADE = 60.0;
const SHADOW_TURNS = 16u;
const SUN_STEPS = 4u;

fn lobes_sun_depth(start: vec3f) -> f32 {
  let ray = Ray(start, frame.key, 0.0);
  var walk = walk_along(vec2f(0.0, min((field.band.y - start.z) / max(frame.key.z, 1e-3), SHADOW_REACH)), SHADOW_TURNS);
  var batch: Batch;
  var depth = 0.0;
  loop {
    gather(&walk, ray, &batch);
    for (var i = 0u; i < batch.count && depth < DEEP_SHADE; i++) {
      var cloud = load_cumulus(batch.records[i]);
      let crossing = cross_lobes(&cloud, -0.3 * cloud.swell, 0.0, start - cloud.foot, frame.key, 0.0);
      depth += depth_of_chord(&cloud, crossing.chord) * ramp(SHADOW_REACH, 0.6 * SHADOW_REACH, crossing.span.x);
    }
    continuing { break if depth >= DEEP_SHADE || is_walked(walk); }
  }
  return depth;
}

/** What the shared lighting leaves out of a lone heap: its dark base, and the blue shade of its creases. */
fn heap_shading(cloud: ptr<function, Cumulus>, altitude: f32, here: Heap, upward: f32) -> vec3f {
  let underside = ramp(0.12 * cloud.size, 0.0, altitude) * ramp(0.3, -0.6, upward);
  let overhead = cloud.extinction * max(here.body, 0.0) * (cloud.size + 2.0 * cloud.height);
  let of_base = mix(vec3f(1.0), vec3f(0.36, 0.4, 0.48), underside * overhead / (overhead + 12.0));
  // Light that has spread through a cloud runs out of its base, which greys the lowest part of even a sunny side.
  let drained = ramp(0.16 * cloud.size, 0.0, altitude) * (1.0 - underside) * (1.0 - cloud.ragged);
  let crease = ramp(0.75, 0.0, here.openness) * (1.0 - underside);
  return of_base * mix(vec3f(1.0), vec3f(0.68, 0.71, 0.76), drained) * mix(vec3f(1.08), vec3f(0.7, 0.75, 0.83), crease);
}

fn field_light(address: u32, ray: Ray, distance: f32) -> CloudLight {
  var cloud = load_cumulus(address);
  let world = point_on(ray, distance);
  let p = world - cloud.foot;
  let detail = detail_at(cloud.size, distance);
  var probe: CloudProbe;
  var here: Heap;
  var previous: Heap;
  // The cosine between the surface and the zenith, roughly.
  var upward = 0.0;
  // One loop takes every sample, so that the density function is compiled into it once. The last looks straight up.
  var i = 0u;
  loop {
    let share = f32(i) / f32(SUN_STEPS);
    let t = 0.3 * cloud.size * share * share * mix(0.5, 1.0, share);
    let offset = select(frame.key * t, vec3f(0.0, 0.0, 0.06 * cloud.size), i > SUN_STEPS);
    let heap = heap_at(&cloud, p + offset, select(detail, 0.0, i >= 3u));
    if i == 0u { here = heap; }
    if i > SUN_STEPS {
      upward = clamp((here.inside - heap.inside) / offset.z, -1.0, 1.0);
    } else {
      if i == 2u { probe.sunward = saturate(0.15 + (here.inside - heap.inside) / t); }
      probe.near_depth += heap_depth(previous, heap, t - probe.marched);
      probe.marched = t;
      previous = heap;
    }
    continuing { i++; break if i > SUN_STEPS + 1u; }
  }
  probe.near_depth += lobes_sun_depth(world + frame.key * probe.marched);
  probe.openness = here.openness;
  probe.height = saturate(0.35 + 0.35 * upward + 0.4 * p.z / cloud.height);
  probe.gloom = 0.5 - 0.3 * here.openness - 0.15 * upward;
  var light = lit_cloud(world, ray.direction, probe);
  if frame.view != LIGHT_VIEW { light.radiance *= heap_shading(&cloud, p.z, here, upward); }
  return light;
}
