// The light on the land and on what stands on it.
import package::lib::cloud_scattering::sun_through;
import package::lib::deck::{covered, layer_at};
import package::lib::math::{PI, luminance};
import package::passes::shared::bindings::{frame, lightning, sky_light, weather};
import package::passes::shared::flash_light::lightning_on_land;
import package::passes::shared::shadow::{openings_at, sun_depth};
import package::passes::shared::sky::sunlight_at;
import package::passes::shared::surface::PLAIN_LAND;

struct LandLight {
  /** Illuminance of the sun that casts shadows, and the radiance of a white, level surface under all other light. */
  sun: vec3f,
  sky: vec3f,
  /** The shares of the sun that get by directly and in all, and of the sky. */
  direct_share: f32,
  sun_share: f32,
  sky_share: f32,
  /** How fully a closed deck lies overhead. */
  overcast: f32,
}

fn land_light(world: vec3f) -> LandLight {
  let through = sun_through(sun_depth(world));
  let direct = through * through;
  let sky_share = openings_at(world).sky;
  let overcast = covered(layer_at(&weather.deck, world.xy), world.z);
  // Diffused light comes from the cloud all around, and a lone storm's base shuts that out.
  let diffused = weather.sun_through * (1.0 - direct) * max(sky_share, overcast);
  let sunlight = sunlight_at(world);
  // The cloud that hides the sky sends down a little of the sun that falls on it.
  let open = sky_light.sky * mix(0.75, 1.5, sky_share) + sunlight * 0.008 * (1.0 - sky_share);
  let gray = weather.sun_through * mix(open, vec3f(luminance(open)), 0.35);
  let whitened = mix(sunlight, luminance(sunlight) * vec3f(0.94, 1.0, 1.12), 0.7);
  var sky = mix(open, gray, overcast) + whitened * diffused * sun_on(vec3f(0.0, 0.0, 1.0));
  if !PLAIN_LAND && lightning.count > 0u { sky += lightning_on_land(world); }
  return LandLight(sunlight * direct, sky, direct, direct + diffused, sky_share, overcast);
}

/** Radiance of a white surface for each unit of sunlight. Crops and grass stand up, and so catch a low sun. */
fn sun_on(normal: vec3f) -> f32 {
  return saturate(dot(normal, frame.key) * 0.9 + 0.13) / PI;
}
