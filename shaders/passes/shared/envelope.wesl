// A storm before any noise: its shape maps, vertical profiles and puffs. Points are in the storm's upright space.
import package::lib::life::{anvil_arrival, fray_at, frayed_support, tower_limit};
import package::lib::math::{ease, ramp};
import package::lib::plates::{plate_flare, plate_share};
import package::lib::puff::{puff_end, puff_side, when_grown};
import package::lib::storm::PUFF_PARTS;
import package::lib::warped_box::unit_from_box;
import package::passes::shared::bindings::{clamped, profiles, shape_maps, storms};

/** The anvil's top fades over this share of the slab, which leaves the noise room to shape it. */
const ANVIL_TOP_FADE = 0.14;
/** `reach` on the body's wall, as a share of its radius, and at a flat base, as a share of the layer. */
const BODY_REACH = 0.65;
const BASE_REACH = 0.035;

struct Envelope {
  /** Coverage × profile: how much of the carrier survives, 0–1. */
  support: f32,
  /** Local height: 0 at the slab's bottom and 1 at its top. */
  height: f32,
  /** 0 at the anvil's centre and 1 on its rim. */
  rim: f32,
  /** How much the point belongs to the anvil, its underside, the plates and a flat base, each 0–1. */
  anvil: f32,
  overhang: f32,
  plates: f32,
  base: f32,
  /** Each 0–1: soft and fibrous; torn. */
  ice: f32,
  ragged: f32,
  /** How far it has dissolved, 0–1. */
  frayed: f32,
  /** The share that turns if its height is in the rings' band, and the share that turns whatever its height. */
  masked: f32,
  turning: f32,
  /** Metres over which the support rises from 0 to 1 hereabouts. */
  reach: f32,
}

fn map_coordinates(index: u32, upright: vec2f) -> vec2f {
  let storm = &storms.list[index];
  let unit = unit_from_box(storm.map, vec3f(upright, 0.0)).xy;
  return min(unit * storm.map_share, vec2f(storm.map_share - 0.5 * storm.map_texel));
}

fn profile_at(index: u32, across: f32, up: f32) -> vec3f {
  return textureSampleLevel(profiles, clamped, (vec2f(across, up) * 127.0 + 0.5) / 128.0, 2u * index, 0.0).rgb;
}

/** The union of two supports. Where they are alike it is a little more than either, which rounds the join. */
fn join(a: f32, b: f32) -> f32 {
  let overlap = max(0.2 - abs(a - b), 0.0);
  return min(max(a, b) + overlap * overlap * 1.25 * saturate(5.0 * min(a, b)), 1.0);
}

/** How much a part's character counts where parts overlap: steeply, so that the one on top prevails. */
fn prevalence(support: f32) -> f32 {
  return support * support * support * support;
}

/** `parts` has a bit set for each puff that may be here. */
fn envelope_at(index: u32, upright: vec3f, parts: u32) -> Envelope {
  let storm = &storms.list[index];
  let uv = map_coordinates(index, upright.xy);
  let body_map = textureSampleLevel(shape_maps, clamped, uv, 2u * index, 0.0);
  let anvil_map = textureSampleLevel(shape_maps, clamped, uv, 2u * index + 1u, 0.0);
  let slab = body_map.w - body_map.z;
  let height = ((upright.z - storm.bottom) * storm.per_height - body_map.z) / max(slab, 1e-4);
  let in_slab = slab > 1e-4 && height > 0.0 && height < 1.0;

  var body = 0.0;
  var base = 0.0;
  if in_slab && body_map.x > 0.0 {
    let bottom = profile_at(index, anvil_map.z, height).b;
    let coverage = saturate(body_map.x * plate_flare(storm.structure.plates, height));
    body = coverage * profile_at(index, body_map.y, height).r * bottom;
    base = ease(2.0 - 2.0 * bottom);
  }
  var anvil = 0.0;
  let roof = (1.0 - height) / ANVIL_TOP_FADE;
  let depth = (1.0 - height) / storm.anvil_depth;
  if in_slab && depth < 1.0 && anvil_map.x + anvil_map.y > 0.0 {
    let fill = mix(anvil_map.x, anvil_map.y, ramp(storm.twist_start, 1.0, 1.0 - depth));
    anvil = min(fill * profile_at(index, body_map.y, depth).g, roof);
  }
  var arrival = 1.0;
  var frayed = 0.0;
  if storm.life.is_changing != 0u {
    body = min(body, tower_limit(&storm.life, upright, BODY_REACH * storm.radius));
    arrival = anvil_arrival(&storm.life, upright.xy);
    frayed = fray_at(&storm.life, upright.z - storm.bottom);
  }
  anvil *= arrival;

  let shares = vec2f(prevalence(body), prevalence(anvil));
  var support = join(body, anvil);
  var total = shares.x + shares.y + 1e-8;
  // The anvil freezes on leaving the updraft, and fully toward its downwind rim.
  let aged = ease(upright.x * storm.per_anvil_radius - 0.2) * ease((anvil_map.w - 0.12) / 0.7);
  let glaciated = mix(0.4, 1.0, aged) * ease(length(upright.xy) * storm.per_radius - 0.35);
  // Ice, ragged, turning and reach.
  var traits = shares.x * vec4f(0.0, anvil_map.z * base, 0.0, BODY_REACH * storm.radius)
    + shares.y * vec4f(glaciated, 0.0, 0.0, 0.2 * storm.height);
  base *= shares.x;
  var plated = shares.x;
  var overhang = shares.y * saturate(3.0 * (roof - anvil));
  var left = parts & PUFF_PARTS;
  if left != 0u {
    loop {
      let puff = storm.structure.puffs[firstTrailingBit(left)];
      let end = puff_end(puff, upright.z);
      // The icy ones hang from the anvil.
      let held = mix(1.0, saturate(1.5 * body_map.x), puff.over_body) * select(1.0, arrival, puff.traits.x > 0.5);
      let own = puff_side(puff, when_grown(puff, upright)) * end * held * saturate(4.0 * puff.grown);
      support = join(support, own);
      total += prevalence(own);
      plated += prevalence(own) * puff.plated;
      traits += prevalence(own) * puff.traits;
      base += prevalence(own) * ease(2.0 - 2.0 * end) * f32(puff.per_radius.z > 0.0);
      overhang += prevalence(own) * end * f32(puff.per_radius.z < 0.0) * saturate(2.0 * puff.traits.x);
      continuing { left &= left - 1u; break if left == 0u; }
    }
  }
  traits /= total;
  let whole = 1.0 - ease(3.0 * frayed);
  base *= whole / total;
  let torn = (1.0 - whole) * saturate(1.0 - 2.5 * traits.x);
  let plates = plated / total * plate_share(storm.structure.plates, height) * storm.life.plated * whole;
  return Envelope(
    frayed_support(support, frayed), height, anvil_map.w,
    shares.y / total, overhang / total, plates, base,
    max(traits.x, 0.86 * ease(1.7 * frayed)), max(max(traits.y, 0.35 * base), torn), frayed,
    (shares.x + shares.y) / total, traits.z,
    max(mix(traits.w, min(traits.w, BASE_REACH * storm.height), base), 1.0),
  );
}
