// The radiance of a point in cloud: sunlight, sky light, ground bounce, inner glow and lightning.
import package::lib::cloud_scattering::sun_scattering;
import package::lib::deck::{covered, layer_at};
import package::lib::false_color::{LIGHT_VIEW, RINGS_VIEW, ring_color};
import package::lib::hash::hash3;
import package::lib::math::{PI, luminance, rotor};
import package::lib::storm::RAIN_PART;
import package::passes::shared::bindings::{DIRECT_LIGHT, frame, lightning, sky_light, storms, weather};
import package::passes::shared::carriage::rings_at;
import package::passes::shared::deck_density::deck_sun_depth;
import package::passes::shared::density::{Cloud, clear_air, depth_between, with_rain};
import package::passes::shared::flash_light::{CloudLight, Lamps, cloud_response, lamps_at};
import package::passes::shared::sampling::{cloud_of, upright_from_world};
import package::passes::shared::shadow::{DEEP_SHADE, openings_at, stored_depth, sun_depth};
import package::passes::shared::sharp_shadow::sharp_sun_depth;
import package::passes::shared::sky::sunlight_at;
import package::passes::shared::sun_march::marched_sun_depth;

/** Set for the build that marches toward the sun as far as a shadow has an edge. */
override MARCHED_SHADOWS: bool = false;

/** Metres toward the sun at which the surface's slope is measured. It is the first step of the near shadow. */
const SLOPE_PROBE = 105.0;
/** Rain is too thin to build up the multiple scattering of cloud. */
const MIST_GAIN = 0.45;

/** Metres toward the open air or a bolt at which the cloud is sampled to learn which way its surface faces. */
const FACING_PROBE = 170.0;
/** The same toward a flash, whose light has diffused too far to show the small bumps. */
const FLASH_PROBE = 480.0;

/** What a few density samples tell of the cloud around a point. */
struct Probe {
  here: Cloud,
  /** Optical depth toward the sun over the first `marched` metres. */
  sun_depth: f32,
  marched: f32,
  /** 0 if the surface faces away from `open_air`, 1 if toward it. */
  facing: f32,
  /** Roughly the cosine between the surface and the sun, 0–1. */
  sunward: f32,
  /** Roughly the cosines between the surface and the flash and the bolt, -1 to 1. */
  lampward: vec2f,
  /** Whether the light volume will do for the rest of the way to the sun. */
  is_plain: bool,
}

/** Metres to the end of step `k` of the near shadow. */
fn shadow_reach(k: f32) -> f32 {
  return select(0.0, 0.25 * SLOPE_PROBE * (k + 1.0) * (k + 1.0), k > 0.0);
}

/**
 * Marches toward the sun through the billows that the light volume is too coarse to hold. One loop takes every sample,
 * so that the density function is compiled into it once.
 */
fn probe_cloud(index: u32, is_mist: bool, world: vec3f, open_air: vec3f, lamps: Lamps, jitter: f32) -> Probe {
  let storm = &storms.list[index];
  // Out along the plume the light volume's cells are larger, and the march must clear them.
  let scale = storm.feature_scale * clamp(0.9 * upright_from_world(index, world).x * storm.per_radius - 0.8, 1.0, 6.0);
  var probe = Probe(clear_air(), 0.0, 0.0, 0.5, 0.5, vec2f(0.0), false);
  var previous = clear_air();
  // Deep in shade no billow casts a shadow, and the light volume will do.
  let beyond = world + frame.key * scale * shadow_reach(f32(frame.quality.shadow_steps));
  probe.is_plain = !DIRECT_LIGHT && (is_mist || stored_depth(index, beyond) > DEEP_SHADE * (1.0 + jitter));
  let is_brief = MARCHED_SHADOWS || DIRECT_LIGHT || probe.is_plain;
  let first_lamp = select(frame.quality.shadow_steps, 1u, is_brief) + 2u;
  // Mist has no surface, and no shadows that the light volume lacks.
  var i = 0u;
  loop {
    let t = scale * shadow_reach(max(f32(i) - 1.0, 0.0));
    let is_aside = i == 1u || i >= first_lamp;
    let aside = select(select(lamps.to_bolt, lamps.to_flash, i == first_lamp), open_air, i == 1u);
    let probed = scale * select(FACING_PROBE, FLASH_PROBE, i == first_lamp);
    let offset = select(frame.key * t, aside * probed, is_aside);
    let cloud = cloud_of(index, upright_from_world(index, world + offset), true);
    if is_aside {
      let slope = clamp((probe.here.inside - cloud.inside) / probed, -1.0, 1.0);
      probe.facing = select(probe.facing, 0.5 + 0.5 * slope, i == 1u);
      probe.lampward = vec2f(probe.lampward.y, slope);
      continue;
    }
    if i == 0u { probe.here = cloud; }
    if i == 2u { probe.sunward = saturate((probe.here.inside - cloud.inside) / t); }
    probe.sun_depth += depth_between(previous, cloud, t - probe.marched);
    probe.marched = t;
    previous = cloud;
    continuing { i++; break if is_mist || i >= first_lamp + 2u * min(lightning.count, 1u); }
  }
  return probe;
}

fn cloud_sun_depth(world: vec3f, probe: Probe) -> f32 {
  if !DIRECT_LIGHT && (!MARCHED_SHADOWS || probe.is_plain) {
    return probe.sun_depth + sun_depth(world + frame.key * probe.marched);
  }
  // Each sample aims at another part of the sun's disc.
  let draw = hash3(bitcast<vec3i>(world), 0u);
  let aside = vec3f(rotor(2.0 * PI * draw.x) * sqrt(draw.y * (1.0 - draw.y)) * 2.0, 2.0 * draw.y - 1.0);
  let sun = normalize(frame.key + frame.key_radius * aside);
  if DIRECT_LIGHT { return marched_sun_depth(world, sun) + deck_sun_depth(world); }
  return sharp_sun_depth(world, sun) + deck_sun_depth(world);
}

/** Emission. The glow has a long tail, which stands for its diffusion out to the surface. */
fn inner_light(index: u32, world: vec3f, cloud: Cloud) -> vec3f {
  let storm = &storms.list[index];
  let position = vec3f((world.xy - storm.center) / storm.radius, (world.z - storm.bottom) / storm.height);
  let offset = (position - storm.lighting.glow_center) / storm.lighting.glow_extent;
  let crease = 1.0 - cloud.openness;
  let glow = 5.0 * pow(1.0 + dot(offset, offset), -1.4) * (0.15 + 1.7 * crease * crease);
  return storm.lighting.glow * glow + storm.lighting.brim * cloud.brim * 2.0 * crease;
}

fn ring_tint(index: u32, upright: vec3f, cloud: Cloud, radiance: vec3f) -> vec3f {
  let at = rings_at(index, upright, cloud.height, cloud.mask);
  let hue = mix(ring_color(at.ring), ring_color(at.ring + 1u), at.across);
  let mask = (1.0 - at.weights.z) * storms.list[index].rings.strength;
  return mix(radiance, hue * (0.15 + luminance(radiance)), mask);
}

fn cloud_light(index: u32, is_mist: bool, world: vec3f, phases: vec4f, jitter: f32) -> CloudLight {
  let storm = &storms.list[index];
  let open = openings_at(world);
  let open_air = normalize(vec3f(open.toward, 0.75 * open.sky - 0.04 * open.ground + 1e-3));
  var lamps: Lamps;
  if lightning.count > 0u { lamps = lamps_at(world); }
  let probe = probe_cloud(index, is_mist, world, open_air, lamps, jitter);
  let upright = upright_from_world(index, world);
  let cloud = with_rain(probe.here, index, upright, select(0u, RAIN_PART, is_mist));
  let depth = cloud_sun_depth(world, probe);
  if frame.view == LIGHT_VIEW { return CloudLight(vec3f(1.0 / (1.0 + 0.2 * depth)), vec4f(0.0)); }

  let sunlight = sunlight_at(world);
  let blue = max(sky_light.sky * open.sky + sky_light.sunward * dot(open.toward, frame.sun_bearing), vec3f(0.0));
  let overcast = covered(layer_at(&weather.deck, world.xy), world.z);
  let sky = mix(blue, 0.8 * sky_light.overcast * open.sky, overcast);
  // Much of the ground that a cloud sees lies in its own shadow.
  let ground = sky_light.ground * open.ground * mix(0.6, 1.0, open.sky);
  // What hides the sky is cloud, some of it sunlit.
  let neighbours = sunlight * 0.035 * open.sky * (1.0 - open.sky) * (1.0 - overcast);
  let relief = mix(0.5, 1.15, cloud.openness) * mix(0.45, 1.3, probe.facing);
  // Light that has diffused through the whole storm is weakest at its foot.
  let gloom = mix(0.55, 1.0, saturate(max(1.4 * cloud.height, 1.6 * open.sky - 0.45)));
  let ambient = ((0.85 * sky + neighbours) * gloom + 0.5 * ground) * relief;
  // Light that has scattered many times leaves most freely on the side of the whole mass that faces the sun.
  let outward = vec3f(open.toward, 0.5 * (open.sky - open.ground));
  let sunny = mix(0.6, 1.2, saturate(0.45 + 0.65 * dot(outward, frame.key) / (length(outward) + 0.05)));
  let openness = cloud.openness * sunny * mix(0.5, 1.35, probe.sunward);
  let escape = gloom * mix(0.3, 1.0, sqrt(open.sky)) * mix(0.6, 1.3, probe.facing);
  let direct = sunlight * sun_scattering(phases, depth, openness, escape);
  let lift = 1.0 + 3.6 * storm.lighting.underside_visibility * cloud.underside * (1.0 - open.sky);
  let scattered = (direct * select(1.0, MIST_GAIN, is_mist) + ambient) * lift * storm.lighting.base_color;
  var radiance = scattered + inner_light(index, world, cloud);
  if frame.view == RINGS_VIEW { radiance = ring_tint(index, upright, cloud, radiance); }
  return CloudLight(radiance, cloud_response(lamps, cloud, is_mist, probe.lampward, open.ground));
}
