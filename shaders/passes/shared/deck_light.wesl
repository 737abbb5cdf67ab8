// The radiance of a point in the deck. It scatters as a storm does, and lies in the storms' shadows.
import package::lib::cloud_scattering::{octave_phases, sun_scattering};
import package::lib::deck::{column_top, covered};
import package::lib::false_color::LIGHT_VIEW;
import package::lib::math::ramp;
import package::passes::shared::bindings::{frame, lightning, sky_light, weather};
import package::passes::shared::deck_density::{DeckCloud, column_at, deck_at, deck_depth_between, deck_sun_depth};
import package::passes::shared::flash_light::{CloudLight, lamps_at};
import package::passes::shared::shadow::{openings_at, storm_sun_depth};
import package::passes::shared::sky::sunlight_at;

const SHADOW_STEPS = 3u;

fn deck_light(world: vec3f, direction: vec3f) -> CloudLight {
  // One loop takes every sample, so that the density function is compiled into it once.
  var here: DeckCloud;
  var previous = 0.0;
  var near_depth = 0.0;
  var sunward = 0.5;
  var marched = 0.0;
  var i = 0u;
  loop {
    let t = 42.0 * f32(i * i);
    let cloud = deck_at(world + frame.key * t, true);
    if i == 0u { here = cloud; }
    if i == 2u { sunward = saturate(0.15 + (here.inside - cloud.inside) / t); }
    near_depth += deck_depth_between(previous, cloud.edge, t - marched);
    previous = cloud.edge;
    marched = t;
    continuing { i++; break if i > SHADOW_STEPS; }
  }
  let column = column_at(world.xy);
  let closed = column.layer.closed;
  // The cascades cannot slant as far as a setting sun, which shines in under scattered cloud.
  let far_depth = deck_sun_depth(world + frame.key * marched) * max(ramp(0.0, 0.12, frame.key.z), closed);
  let of_storms = storm_sun_depth(world);
  let depth = near_depth + far_depth + of_storms;
  if frame.view == LIGHT_VIEW { return CloudLight(vec3f(1.0 / (1.0 + 0.2 * depth)), vec4f(0.0)); }

  let open = openings_at(world);
  let sunlight = sunlight_at(world);
  let escape = mix(0.55, 1.15, here.height) * open.sky / (1.0 + 0.02 * of_storms);
  let openness = here.openness * mix(0.55, 1.3, sunward);
  let direct = sunlight * sun_scattering(octave_phases(dot(direction, frame.key)), depth, openness, escape);
  let sky = sky_light.sky * open.sky * mix(0.5, 1.0, here.height) + 0.5 * sky_light.ground * (1.0 - 0.6 * here.height);
  let scattered = direct + sky * mix(0.65, 1.15, here.openness);
  // Under a closed deck the light has forgotten where it came from. It is darkest where the most cloud hangs.
  let load = exp2(-0.36 * column.field - 2.0 * (here.openness - 0.56)) * ramp(0.0, 0.5, column_top(column.depth));
  let under = sky_light.overcast * mix(load, 2.2, ramp(1.6, 0.2, column.depth)) * mix(0.35, 1.0, open.sky);
  let is_under = covered(column.layer, world.z + 0.2 * column.layer.thickness);
  let radiance = mix(scattered, under + direct * exp(-0.25 * depth), is_under);

  var response = vec4f(0.0);
  if lightning.count > 0u { response = lamps_at(world).response * (0.1 + 0.75 * here.openness); }
  return CloudLight(radiance, response);
}
