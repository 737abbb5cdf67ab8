// The density of one storm: a carrier of billows, cut by the envelope, eroded by smaller ones that curl noise
// displaces. Every pass that needs cloud gets it here. Points are in the storm's upright space.
import package::lib::edge::step_depth;
import package::lib::funnel::{funnel_depth, funnel_dust, funnel_offset};
import package::lib::math::{ease, ramp};
import package::lib::puff::SURFACE_SUPPORT;
import package::lib::rain::{rain_extinction, rain_source};
import package::lib::ray::FAR;
import package::lib::storm::{CLOUD_PART, FUNNEL_PART, RAIN_PART};
import package::passes::shared::bindings::storms;
import package::passes::shared::carriage::{drift_at, mask_at, rings_at};
import package::passes::shared::envelope::{Envelope, envelope_at};
import package::passes::shared::relief::{TRACE, billowing, plus, standing_relief, turning_relief, turning_swing};
import package::passes::shared::storm_noise::{carrier_sample, lobes_at, vortex_at};
import package::passes::shared::turning_noise::{Wanted, turning_noise};

/** No carrier survives less support than this. */
const LEAST_SUPPORT = 0.1;
/** The support, beyond the carrier's cut, over which the coarse density rises to 1. */
const SHELL = 0.3;
/** The edge field far from any cloud. */
const CLEAR_EDGE = -30.0;

/** Metres by which each channel of the erosion moves the surface from its lowest value to its highest. */
const BUMP_DEPTHS = vec4f(120.0, 62.0, 31.0, 30.0);
/** Metres that erosion takes off on average. */
const MEAN_EROSION = 85.0;

struct Cloud {
  /** Signed: see lib/edge. */
  edge: f32,
  /** Per metre where the density is 1, and the metres over which it rises to that. */
  extinction: f32,
  softness: f32,
  /** Extinction per metre of rain and dust, which have no edge. */
  mist: f32,
  /** Roughly the metres inside the surface, negative outside, and the metres that can be stepped toward it. */
  inside: f32,
  gap: f32,
  /** 0 in a crease and 1 on top of a billow. */
  openness: f32,
  /** Local height, the rings' mask, and how much the point belongs to the base and to the anvil's brim, 0–1. */
  height: f32,
  mask: f32,
  underside: f32,
  brim: f32,
}

fn clear_air() -> Cloud {
  return Cloud(CLEAR_EDGE, 0.0, 40.0, 0.0, -400.0, FAR, 0.6, 0.0, 0.0, 0.0, 0.0);
}

/** Optical depth over a step between two samples. */
fn depth_between(a: Cloud, b: Cloud, length: f32) -> f32 {
  let cloud = step_depth(vec2f(a.edge, a.extinction), vec2f(b.edge, b.extinction), length);
  return cloud + 0.5 * (a.mist + b.mist) * length;
}

/** The make-up of the last hundred metres or so of cloud. */
struct Skin {
  /** 0 for crisp and 1 for torn. */
  ragged: f32,
  /** A factor on the depths of the erosion's bumps. */
  bite: f32,
  /** Metres over which the density rises from 0 to 1. */
  softness: f32,
}

fn skin_of(index: u32, envelope: Envelope, lobes: vec4f) -> Skin {
  let storm = &storms.list[index];
  // Cloud that juts far out of the envelope is evaporating, and so are patches of the rest.
  let evaporating = max(0.8 * ramp(0.3, 0.16, envelope.support), 0.55 * ramp(0.1, 0.35, -lobes.w));
  let ragged = max(envelope.ragged, billowing(envelope) * evaporating);
  let bumpy = max(sqrt(billowing(envelope)) * (1.0 - 0.6 * envelope.anvil), 1.6 * ragged);
  let softness = 18.0 + 45.0 * envelope.plates + 90.0 * ragged + 800.0 * envelope.ice * envelope.ice * envelope.ice;
  return Skin(ragged, storm.erosion * min(envelope.reach / 420.0, 1.0) * bumpy, softness * storm.feature_scale);
}

fn cloud_in(index: u32, upright: vec3f, envelope: Envelope, lobes: vec4f, detail: bool) -> Cloud {
  let storm = &storms.list[index];
  if envelope.support <= LEAST_SUPPORT { return clear_air(); }
  let drift = drift_at(index, upright, lobes);
  var relief = standing_relief(index, upright, envelope, lobes, drift);
  let mask = mask_at(index, upright, envelope);

  // The turning noises are the costly ones, and are left out where they could not bring the surface this far.
  let swing = turning_swing(envelope);
  let margin = envelope.support - SURFACE_SUPPORT + relief.push;
  let is_near = swing > 0.0 && margin > -swing && margin < swing + SHELL;
  let skin = skin_of(index, envelope, lobes);
  var bumps = 0.0;
  if is_near {
    let has_bands = envelope.plates > TRACE;
    let wanted = Wanted(has_bands, has_bands && detail, detail && skin.bite > 0.05, mix(45.0, 200.0, skin.ragged));
    let noise = turning_noise(index, upright, rings_at(index, upright, envelope.height, mask), drift, wanted);
    relief = plus(relief, turning_relief(envelope, noise));
    bumps = max(dot(noise.erosion, BUMP_DEPTHS), -MEAN_EROSION);
  }
  var coarse = (envelope.support - max(SURFACE_SUPPORT - relief.push, LEAST_SUPPORT)) / SHELL;
  if storm.gamma != 1.0 && coarse > 0.0 && coarse < 1.0 { coarse = pow(coarse, storm.gamma); }
  var metres = coarse * SHELL * envelope.reach;
  let is_in_skin = metres > -30.0 && metres < 2.0 * MEAN_EROSION * skin.bite + skin.softness;
  bumps = select(0.0, bumps, is_in_skin);
  metres -= skin.bite * max(MEAN_EROSION - bumps, 0.0);

  var cloud = clear_air();
  cloud.edge = max(metres / skin.softness, CLEAR_EDGE);
  cloud.extinction = storm.extinction * exp2(relief.thickening - 7.5 * envelope.ice * envelope.ice - 1.5 * skin.ragged);
  cloud.softness = skin.softness;
  cloud.inside = metres;
  // A smooth surface holds no surprises, and most rays meet it at a slant.
  let unknown = select(0.5 * swing * envelope.reach, 0.0, is_near);
  cloud.gap = mix(2.2, 0.9, billowing(envelope)) * max(-metres - unknown, 0.0);
  let bumped = 0.45 * min(skin.bite, 1.0) * (1.0 - 0.6 * skin.ragged) * bumps / MEAN_EROSION;
  cloud.openness = saturate(0.58 - 0.3 * envelope.turning + relief.openness + bumped);
  cloud.height = envelope.height;
  cloud.mask = mask;
  cloud.underside = max(envelope.base, ease(-envelope.height / 0.01));
  cloud.brim = envelope.anvil * ease((envelope.rim - 0.55) / 0.3);
  return cloud;
}

fn with_funnel(cloud: Cloud, index: u32, upright: vec3f) -> Cloud {
  let storm = &storms.list[index];
  let funnel = storm.structure.funnel;
  let noise = vortex_at(index, funnel_offset(funnel, upright), upright.z);
  let metres = funnel_depth(funnel, upright) + funnel.radius * dot(noise, vec4f(0.2, 0.14, 0.1, 0.2));
  let edge = metres / (0.3 * funnel.radius);
  var joined = cloud;
  joined.mist += 0.2 * storm.extinction * funnel_dust(funnel, upright, dot(noise, vec4f(0.5, 0.4, 0.3, 0.4)));
  joined.gap = min(cloud.gap, max(-0.5 * metres, 0.0));
  if edge > cloud.edge {
    joined.edge = edge;
    joined.inside = metres;
    joined.extinction = 0.5 * storm.extinction;
    joined.openness = 0.35 + 0.5 * noise.y;
  }
  return joined;
}

fn with_rain(cloud: Cloud, index: u32, upright: vec3f, parts: u32) -> Cloud {
  if !has(parts, RAIN_PART) { return cloud; }
  let rain = storms.list[index].structure.rain;
  let noise = carrier_sample(index, vec3f(rain_source(rain, upright) * 0.6, 0.03 * upright.z / rain.top));
  let shafts = 0.7 * noise.w + 0.4 * noise.x;
  let streaks = 0.5 * noise.y + 0.6 * noise.z;
  var joined = cloud;
  joined.mist += rain_extinction(rain, upright, shafts, streaks);
  // The heaviest shafts are the darkest.
  if cloud.inside < -150.0 { joined.openness = saturate(0.5 - 1.6 * (shafts + streaks)); }
  return joined;
}

/** The `parts` of one storm, but for its rain. Without `detail`, erosion takes its mean value. */
fn storm_cloud(index: u32, upright: vec3f, parts: u32, detail: bool) -> Cloud {
  var cloud = clear_air();
  if has(parts, CLOUD_PART) {
    // Asked for first, so that it comes while the envelope is worked out.
    let lobes = lobes_at(index, upright);
    cloud = cloud_in(index, upright, envelope_at(index, upright, parts), lobes, detail);
  }
  if has(parts, FUNNEL_PART) { cloud = with_funnel(cloud, index, upright); }
  return cloud;
}

fn has(parts: u32, part: u32) -> bool {
  return (parts & part) != 0u;
}
