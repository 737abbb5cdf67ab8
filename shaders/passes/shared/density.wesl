// The density of one storm: a carrier of billows, cut by the envelope, eroded by smaller ones that curl noise
// displaces. Every pass that needs cloud gets it here. Points are in the storm's upright space.
import package::lib::edge::step_depth;
import package::lib::funnel::{funnel_depth, funnel_dust, funnel_offset};
import package::lib::math::{ease, ramp};
import package::lib::plates::{plate_flare, plate_relief};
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
const BILLOW_DEPTHS = vec3f(1250.0, 600.0, 260.0);
const BUMP_DEPTHS = vec4f(120.0, 62.0, 31.0, 30.0);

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

/** What the noises do to a point: how far they push the surface out, in support, and how open and dense they leave it. */
struct Relief {
  push: f32,
  openness: f32,
  density: f32,
}

/** The noises that stand still: the lobes of the outline, plates, fibres and mammatus. */
fn standing_relief(index: u32, upright: vec3f, envelope: Envelope, lobes: vec4f) -> Relief {
  let storm = &storms.list[index];
  let smoothed = max(envelope.plates, max(envelope.anvil, envelope.ice));
  let lobed = dot(lobes, mix(vec4f(0.34, 0.0, 0.0, 0.2), vec4f(vec2f(0.12, 0.05) * (1.0 - envelope.ice) * (1.0 - envelope.ice), 0.0, 0.17), smoothed));
  // The tallest lobes ease off, which leaves the billows on them room to be round.
  var relief = Relief(lobed - 1.5 * max(lobed, 0.0) * max(lobed, 0.0) - 0.04 * (1.0 - smoothed), (0.8 + 1.5 * smoothed) * lobed, 1.0);
  if envelope.plates > 0.02 {
    let plates = storm.structure.plates;
    let depth = envelope.plates * (1.0 - envelope.base) * saturate(0.75 + 1.3 * lobes.x);
    let plate = depth * plate_relief(plates, upright.xy, envelope.height, 0.9 * lobes.w + 0.12 * lobes.y);
    // The flare steepens the support, so the same cut in metres takes more of it.
    relief.push += (plate - 0.15 * depth) * plate_flare(plates, envelope.height) * mix(0.08, 0.26, pow(envelope.plates, 6.0));
    relief.openness += 0.55 * plate;
  }
  if envelope.ice > 0.02 {
    let combed = dot(fibers_at(index, upright), vec4f(0.4, 0.35, 0.3, 0.35)) * envelope.ice * envelope.ice;
    relief.push += (0.1 + 0.45 * storm.structure.fibers) * combed;
    relief.openness += 1.2 * combed / max(envelope.ice, 0.3) + 0.25 * envelope.ice * lobes.y;
    relief.density = exp2(7.0 * storm.structure.fibers * combed);
  }
  // Gravity waves spread over the top of the anvil from the updraft.
  let out = length(upright.xy) / storm.radius;
  let waves = saturate(envelope.anvil - envelope.overhang) * ramp(2.6, 0.6, out) * sin(15.0 * out + 9.0 * lobes.w) * saturate(0.6 + lobes.x);
  relief.push += 0.045 * waves;
  let underside = ease(1.6 * envelope.overhang - 0.6) * ramp(0.82, 0.62, envelope.ice) * ramp(0.78, 0.6, envelope.rim);
  if underside > 0.0 {
    let hang = underside * pouches_at(index, upright, lobes);
    relief.push += 0.6 * storm.structure.pouches.size / max(envelope.reach, 1700.0) * hang;
    relief.openness += 0.5 * hang;
  }
  return relief;
}

fn cloud_in(index: u32, upright: vec3f, envelope: Envelope, detail: bool) -> Cloud {
  let storm = &storms.list[index];
  if envelope.support <= LEAST_SUPPORT { return clear_air(); }
  let lobes = lobes_at(index, upright);
  var relief = standing_relief(index, upright, envelope, lobes);
  let billowing = saturate(1.0 - 1.05 * envelope.plates) * saturate(1.0 - 1.9 * envelope.ice) * (1.0 - 0.5 * envelope.anvil);
  let rough = max(billowing, 0.85 * envelope.base * (1.0 - envelope.ice)) + 0.6 * envelope.turning;
  let per_metre = 1.0 / max(envelope.reach, 2900.0);
  let mask = mask_at(index, upright, envelope);

  // The turning noises are the costly ones, and are left out where they could not bring the surface this far.
  let swing = 0.4 * rough * dot(BILLOW_DEPTHS, vec3f(per_metre)) + 0.12 * envelope.plates * (1.0 + 2.0 * envelope.base);
  let margin = envelope.support - SURFACE_SUPPORT + relief.push;
  let is_near = swing > 0.0 && margin > -swing && margin < swing + SHELL;
  var at: RingMix;
  if is_near {
    at = rings_at(index, upright, envelope.height, mask);
    if rough > 0.0 {
      let carrier = rough * carrier_at(index, upright, at).xyz;
      relief.push += dot(carrier, BILLOW_DEPTHS) * per_metre;
      relief.openness += dot(carrier, vec3f(0.65, 0.5, 0.3));
    }
    if envelope.plates > 0.02 {
      let bands = bands_at(index, upright, at, detail);
      let layers = dot(bands.xyz, vec3f(0.11, 0.085, 0.055));
      relief.push += envelope.plates * (0.85 + 2.0 * envelope.base) * layers;
      relief.openness += envelope.plates * ((3.0 + 2.0 * envelope.base) * (layers + 0.05 * bands.z) - 0.2 * (1.0 - envelope.base));
    }
  }
  let push = min(relief.push, SURFACE_SUPPORT - LEAST_SUPPORT);
  var coarse = (envelope.support - SURFACE_SUPPORT + push) / SHELL;
  if coarse > 0.0 && coarse < 1.0 { coarse = pow(coarse, storm.gamma); }
  var metres = coarse * SHELL * envelope.reach;

  // Cloud that juts far out of the envelope is evaporating, and so are patches of the rest.
  let ragged = max(envelope.ragged, billowing * max(0.8 * ramp(0.3, 0.16, envelope.support), 0.55 * ramp(0.1, 0.35, -lobes.w)));
  let bite = storm.erosion * min(envelope.reach / 420.0, 1.0) * max(sqrt(billowing) * (1.0 - 0.6 * envelope.anvil), 1.6 * ragged);
  let deepest = 0.4 * dot(BUMP_DEPTHS.xyz, vec3f(1.0));
  let softness = (18.0 + 45.0 * envelope.plates + 90.0 * ragged + 800.0 * envelope.ice * envelope.ice * envelope.ice) * storm.feature_scale;
  var bumps = 0.0;
  if detail && is_near && metres > -30.0 && metres < 2.0 * deepest * bite + softness && bite > 0.05 {
    bumps = max(dot(erosion_at(index, upright, at, mix(45.0, 200.0, ragged)), BUMP_DEPTHS), -deepest);
  }
  metres -= bite * max(deepest - bumps, 0.0);
  // A smooth surface holds no surprises, and most rays meet it at a slant.
  let gap = mix(2.2, 0.9, billowing) * max(-metres - select(0.5 * swing * envelope.reach, 0.0, is_near), 0.0);
  let extinction = storm.extinction * relief.density * exp2(-7.5 * envelope.ice * envelope.ice - 1.5 * ragged);
  let openness = saturate(0.58 - 0.3 * envelope.turning + relief.openness + 0.45 * min(bite, 1.0) * (1.0 - 0.6 * ragged) * bumps / deepest);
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

fn with_rain(cloud: Cloud, index: u32, upright: vec3f) -> Cloud {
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

/** The `parts` of one storm. Without `detail`, erosion takes its mean value. */
fn storm_cloud(index: u32, upright: vec3f, parts: u32, detail: bool) -> Cloud {
  var cloud = clear_air();
  if has(parts, CLOUD_PART) { cloud = cloud_in(index, upright, envelope_at(index, upright, parts), detail); }
  if has(parts, FUNNEL_PART) { cloud = with_funnel(cloud, index, upright); }
  if has(parts, RAIN_PART) { cloud = with_rain(cloud, index, upright); }
  return cloud;
}

fn has(parts: u32, part: u32) -> bool {
  return (parts & part) != 0u;
}
