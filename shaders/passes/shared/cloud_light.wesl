// The radiance of a point in cloud: sunlight, sky light, ground bounce and inner glow.
import package::lib::cloud_scattering::sun_scattering;
import package::lib::edge::mean_density;
import package::lib::false_color::{LIGHT_VIEW, RINGS_VIEW, ring_color};
import package::lib::math::{ease, luminance};
import package::lib::storm::local_from_world;
import package::passes::shared::bindings::{DIRECT_LIGHT, frame, sky_light, storms};
import package::passes::shared::density::{Cloud, rings_at, storm_cloud};
import package::passes::shared::envelope::{Envelope, envelope_at};
import package::passes::shared::shadow::{openings_at, sun_depth};
import package::passes::shared::sky::sunlight_at;

/** Metres toward the sun that are marched in full detail before the light volume takes over. */
const NEAR_SHADOW = 420.0;

/** Optical depth to the sun: a few steps for the billows that the light volume is too coarse to hold, then that. */
fn cloud_sun_depth(index: u32, world: vec3f, here: Cloud) -> f32 {
  if DIRECT_LIGHT { return sun_depth(world); }
  let storm = &storms.list[index];
  var depth = 0.0;
  var t = 0.0;
  var previous = here.edge;
  for (var i = 1u; i <= frame.quality.shadow_steps; i++) {
    let share = f32(i) / f32(frame.quality.shadow_steps);
    let next = NEAR_SHADOW * storm.feature_scale * share * share;
    let cloud = storm_cloud(index, local_from_world(storm, world + frame.sun * next), true);
    depth += (next - t) * cloud.extinction * mean_density(previous, cloud.edge);
    previous = cloud.edge;
    t = next;
  }
  return depth + sun_depth(world + frame.sun * t);
}

/** Emission. The glow has a long tail, which stands for its diffusion out to the surface. */
fn inner_light(index: u32, world: vec3f, envelope: Envelope, openness: f32) -> vec3f {
  let storm = &storms.list[index];
  let position = vec3f((world.xy - storm.center) / storm.radius, (world.z - storm.bottom) / storm.height);
  let offset = (position - storm.lighting.glow_center) / storm.lighting.glow_extent;
  let glow = 5.0 / (1.0 + dot(offset, offset)) * mix(1.5, 0.3, openness);
  let brim = envelope.anvil * ease((envelope.rim - 0.55) / 0.35);
  return storm.lighting.glow * glow + storm.lighting.brim * brim;
}

fn ring_tint(index: u32, local: vec3f, envelope: Envelope, radiance: vec3f) -> vec3f {
  let at = rings_at(index, local, envelope);
  let hue = mix(ring_color(at.ring), ring_color(at.ring + 1u), at.across);
  let mask = (1.0 - at.weights.z) * storms.list[index].rings.strength;
  return mix(radiance, hue * (0.15 + luminance(radiance)), mask);
}

fn cloud_radiance(index: u32, world: vec3f, phases: vec4f) -> vec3f {
  let storm = &storms.list[index];
  let local = local_from_world(storm, world);
  let envelope = envelope_at(index, local);
  let cloud = storm_cloud(index, local, true);
  let depth = cloud_sun_depth(index, world, cloud);
  if frame.view == LIGHT_VIEW { return vec3f(1.0 / (1.0 + 0.2 * depth)); }

  let sunlight = sunlight_at(world);
  let open = openings_at(world);
  let sky = max(sky_light.sky * open.sky + sky_light.sunward * dot(open.toward, frame.sun_bearing), vec3f(0.0));
  // Much of the ground that a cloud sees lies in its own shadow.
  let ground = sky_light.ground * open.ground * mix(0.3, 1.0, open.sky);
  let ambient = (0.9 * sky + 0.5 * ground) * mix(0.4, 1.15, cloud.openness);
  let lift = 1.0 + 3.0 * storm.lighting.underside_visibility * ease(1.0 - envelope.height / 0.12) * (1.0 - open.sky);
  let scattered = (sunlight * sun_scattering(phases, depth, cloud.openness) + ambient) * lift * storm.lighting.base_color;
  let radiance = scattered + inner_light(index, world, envelope, cloud.openness);
  if frame.view == RINGS_VIEW { return ring_tint(index, local, envelope, radiance); }
  return radiance;
}
