// The radiance of a point in the cloudscape. It scatters as a storm does, and lies in the storms' shadows.
import package::lib::cloud_scattering::{octave_phases, sun_scattering};
import package::lib::deck::{DeckLayer, covered, layer_at};
import package::lib::false_color::LIGHT_VIEW;
import package::lib::math::ramp;
import package::passes::shared::bindings::{frame, lightning, sky_light, weather};
import package::passes::shared::deck_density::deck_sun_depth;
import package::passes::shared::flash_light::{CloudLight, lamps_at};
import package::passes::shared::shadow::{openings_at, storm_sun_depth};
import package::passes::shared::sky::sunlight_at;

/** What a few density samples tell of the cloud around a point. */
struct CloudProbe {
  /** Optical depth toward the sun over the first `marched` metres. */
  near_depth: f32,
  marched: f32,
  /** Roughly the cosine between the surface and the sun, 0–1. */
  sunward: f32,
  /** 0 in a crease and 1 on top of a billow. */
  openness: f32,
  /** 0 at the base of its cloud and 1 at the top. */
  height: f32,
  /** The share of the light under a closed deck that is lost here. */
  gloom: f32,
}

/** Far shadows cannot slant as far as a setting sun, which shines in under scattered cloud. */
fn far_shadow_share(layer: DeckLayer) -> f32 {
  return max(ramp(0.0, 0.12, frame.key.z), layer.closed);
}

fn lit_cloud(world: vec3f, direction: vec3f, probe: CloudProbe) -> CloudLight {
  let layer = layer_at(&weather.deck, world.xy);
  let far_depth = deck_sun_depth(world + frame.key * probe.marched) * far_shadow_share(layer);
  let of_storms = storm_sun_depth(world);
  let depth = probe.near_depth + far_depth + of_storms;
  if frame.view == LIGHT_VIEW { return CloudLight(vec3f(1.0 / (1.0 + 0.2 * depth)), vec4f(0.0)); }

  let open = openings_at(world);
  let sunlight = sunlight_at(world);
  let escape = mix(0.55, 1.15, probe.height) * open.sky / (1.0 + 0.02 * of_storms);
  let openness = probe.openness * mix(0.55, 1.3, probe.sunward);
  let direct = sunlight * sun_scattering(octave_phases(dot(direction, frame.key)), depth, openness, escape);
  let sky = sky_light.sky * open.sky * mix(0.5, 1.0, probe.height) + sky_light.ground * (0.5 - 0.3 * probe.height);
  let scattered = direct + sky * mix(0.65, 1.15, probe.openness);
  // Under a closed deck the light has forgotten where it came from.
  let under = sky_light.overcast * max(1.0 - probe.gloom, 0.0) * mix(0.35, 1.0, open.sky);
  // The floor of a hollow in its top is low, and yet open to the sky.
  let is_roofed = max(ramp(0.85, 0.6, probe.height), ramp(0.15, 0.0, (world.z - layer.base) / layer.thickness));
  let is_under = covered(layer, world.z + 0.2 * layer.thickness) * is_roofed;
  let radiance = mix(scattered, under + direct * exp(-0.25 * depth), is_under);

  var response = vec4f(0.0);
  if lightning.count > 0u { response = lamps_at(world).response * (0.1 + 0.75 * probe.openness); }
  return CloudLight(radiance, response);
}
