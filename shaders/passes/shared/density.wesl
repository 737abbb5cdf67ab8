// The density of one storm: a carrier of billows, cut by the envelope, eroded by smaller ones that curl noise
// displaces. Every pass that needs cloud gets it here. Points are in the storm's upright space.
import package::lib::edge::step_depth;
import package::lib::funnel::{funnel_depth, funnel_dust, funnel_offset};
import package::lib::math::{ease, ramp};
import package::lib::plates::plate_relief;
import package::lib::puff::SURFACE_SUPPORT;
import package::lib::rain::{rain_extinction, rain_source};
import package::lib::ray::FAR;
import package::lib::rings::RingMix;
import package::lib::storm::{CLOUD_PART, FUNNEL_PART, RAIN_PART};
import package::passes::shared::bindings::storms;
import package::passes::shared::envelope::{Envelope, envelope_at};
import package::passes::shared::storm_noise::{
  bands_at, carrier_at, carrier_sample, erosion_at, fibers_at, lobes_at, mask_at, pouches_at, rings_at, vortex_at,
};

/** No carrier survives less support than this. */
const LEAST_SUPPORT = 0.1;
/** The support, beyond the carrier's cut, over which the coarse density rises to 1. */
const SHELL = 0.3;
/** The edge field far from any cloud. */
const CLEAR_EDGE = -30.0;

/** Metres by which each channel moves the surface from its lowest value to its highest. */
const BILLOW_DEPTHS = vec3f(620.0, 290.0, 120.0);
const BUMP_DEPTHS = vec3f(95.0, 48.0, 24.0);

struct Cloud {
  /** Signed: see lib/edge. */
  edge: f32,
  /** Per metre where the density is 1. */
  extinction: f32,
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
  return Cloud(CLEAR_EDGE, 0.0, 0.0, -400.0, FAR, 0.6, 0.0, 0.0, 0.0, 0.0);
}

/** Optical depth over a step between two samples. */
fn depth_between(a: Cloud, b: Cloud, length: f32) -> f32 {
  return step_depth(vec2f(a.edge, a.extinction), vec2f(b.edge, b.extinction), length) + 0.5 * (a.mist + b.mist) * length;
}

/** How far the carrier pushes the surface out, in support, and how open that leaves the point. */
fn relief_at(index: u32, upright: vec3f, envelope: Envelope, at: RingMix) -> vec2f {
  let storm = &storms.list[index];
  let per_metre = min(1.0 / envelope.reach, 1.0 / 1700.0);
  let lobes = lobes_at(index, upright);
  let billowing = saturate(1.0 - 1.05 * envelope.plates) * saturate(1.0 - 1.7 * envelope.ice) * (1.0 - 0.6 * envelope.anvil);
  let lobed = mix(1.0, 0.35, max(envelope.plates, max(envelope.anvil, envelope.ice)));
  var relief = vec2f(dot(lobes, vec4f(0.3, 0.19, 0.0, 0.16)), dot(lobes.xy, vec2f(0.2, 0.3))) * lobed;

  let rough = max(billowing, 0.12 + 0.5 * envelope.base);
  let carrier = carrier_at(index, upright, at);
  relief += rough * vec2f(dot(carrier.xyz, BILLOW_DEPTHS) * per_metre, dot(carrier.xyz, vec3f(0.5, 0.45, 0.3)));

  if envelope.plates > 0.0 {
    let bands = bands_at(index, upright, at);
    let plate = plate_relief(storm.structure.plates, upright.xy, envelope.height, 1.3 * lobes.w + 0.5 * bands.w);
    let wall = 1.0 - envelope.base;
    let layers = dot(bands.xyz, vec3f(0.14, 0.08, 0.04));
    relief += envelope.plates * (vec2f(0.26, 0.7) * plate * wall + vec2f(1.0 + 2.0 * envelope.base, 3.5) * layers);
  }
  if envelope.ice > 0.0 {
    let combed = dot(fibers_at(index, upright), vec4f(0.16, 0.13, 0.09, 0.1)) * envelope.ice;
    relief += vec2f(0.4 + storm.structure.fibers, 1.5) * combed;
  }
  let underside = ease(2.0 * envelope.anvil + envelope.ice - 0.4) * ramp(0.9, 0.85, envelope.height) * ramp(0.55, 0.68, envelope.height) * ramp(0.95, 0.7, envelope.ice);
  if underside > 0.0 {
    let hang = underside * pouches_at(index, upright, lobes);
    relief += vec2f(0.75 * storm.structure.pouches.size * per_metre, 0.5) * hang;
  }
  return relief;
}

fn cloud_in(index: u32, upright: vec3f, envelope: Envelope, detail: bool) -> Cloud {
  let storm = &storms.list[index];
  if envelope.support <= LEAST_SUPPORT { return clear_air(); }
  let mask = mask_at(index, upright, envelope);
  let at = rings_at(index, upright, envelope.height, mask);
  let relief = relief_at(index, upright, envelope, at);
  // The cut eases toward the least support, so that the tallest billows are not sliced flat.
  let lowest = SURFACE_SUPPORT - LEAST_SUPPORT;
  let push = select(relief.x, relief.x * lowest * inverseSqrt(lowest * lowest + relief.x * relief.x), relief.x > 0.0);
  var coarse = (envelope.support - SURFACE_SUPPORT + push) / SHELL;
  if coarse > 0.0 && coarse < 1.0 { coarse = pow(coarse, storm.gamma); }
  var metres = coarse * SHELL * envelope.reach;

  let bite = storm.erosion * min(envelope.reach / 700.0, 1.0) * mix(1.0 - 0.85 * max(envelope.plates, saturate(1.6 * envelope.ice)), 1.6, envelope.ragged);
  let deepest = 0.4 * dot(BUMP_DEPTHS, vec3f(1.0));
  let softness = (14.0 + 35.0 * envelope.plates + 130.0 * envelope.ragged + 700.0 * envelope.ice * envelope.ice * envelope.ice) * storm.feature_scale;
  var bumps = 0.0;
  if detail && metres > 0.0 && metres < 2.0 * deepest * bite + softness && bite > 0.0 {
    bumps = max(dot(erosion_at(index, upright, at, mix(35.0, 170.0, envelope.ragged)).xyz, BUMP_DEPTHS), -deepest);
  }
  let gap = -0.6 * min(metres, 0.0);
  metres -= bite * max(deepest - bumps, 0.0);
  let extinction = storm.extinction * exp2(-5.5 * envelope.ice * envelope.ice - 1.5 * envelope.ragged);
  let openness = saturate(0.55 + relief.y + 0.5 * bite * bumps / deepest);
  let underside = max(envelope.base, ease(-envelope.height / 0.01));
  let brim = envelope.anvil * ease((envelope.rim - 0.55) / 0.3);
  return Cloud(max(metres / softness, CLEAR_EDGE), extinction, 0.0, metres, gap, openness, envelope.height, mask, underside, brim);
}

fn with_funnel(cloud: Cloud, index: u32, upright: vec3f) -> Cloud {
  let storm = &storms.list[index];
  let funnel = storm.structure.funnel;
  let noise = vortex_at(index, funnel_offset(funnel, upright), upright.z);
  let metres = funnel_depth(funnel, upright) + funnel.radius * dot(noise, vec4f(0.2, 0.14, 0.1, 0.2));
  let edge = metres / (0.3 * funnel.radius);
  var joined = cloud;
  joined.mist += 0.12 * storm.extinction * funnel_dust(funnel, upright, dot(noise, vec4f(0.5, 0.4, 0.3, 0.4)));
  joined.gap = min(cloud.gap, max(-0.5 * metres, 0.0));
  if edge > cloud.edge {
    joined.edge = edge;
    joined.inside = metres;
    joined.extinction = 0.5 * storm.extinction;
    joined.openness = 0.35 + 0.5 * noise.y;
  }
  return joined;
}

fn rain_at(index: u32, upright: vec3f) -> f32 {
  let rain = storms.list[index].structure.rain;
  let noise = carrier_sample(index, vec3f(rain_source(rain, upright) * 0.36, 0.03 * upright.z / rain.top));
  return rain_extinction(rain, upright, 0.7 * noise.w + 0.3 * noise.x, 0.5 * (noise.y + noise.z));
}

/** The `parts` of one storm. Without `detail`, erosion takes its mean value. */
fn storm_cloud(index: u32, upright: vec3f, parts: u32, detail: bool) -> Cloud {
  var cloud = clear_air();
  if has(parts, CLOUD_PART) { cloud = cloud_in(index, upright, envelope_at(index, upright, parts), detail); }
  if has(parts, FUNNEL_PART) { cloud = with_funnel(cloud, index, upright); }
  if has(parts, RAIN_PART) { cloud.mist += rain_at(index, upright); }
  return cloud;
}

fn has(parts: u32, part: u32) -> bool {
  return (parts & part) != 0u;
}
