// A storm before any noise: its shape maps and vertical profiles. Points are in the storm's local space.
import package::lib::math::{ease, ramp};
import package::lib::warped_box::unit_from_box;
import package::passes::shared::bindings::{anvil_maps, body_maps, clamped, profiles, storms};

/** The anvil's top fades over this share of the slab, which leaves the noise room to shape it. */
const ANVIL_TOP_FADE = 0.05;

struct Envelope {
  /** Coverage × profile: how much of the carrier survives, 0–1. */
  support: f32,
  /** Local height: 0 at the slab's bottom and 1 at its top. */
  height: f32,
  /** 0 in the body and 1 in the anvil. */
  anvil: f32,
  /** 0 at the anvil's centre and 1 on its rim. */
  rim: f32,
  /** 0 for firm billows and 1 for rags. */
  ragged: f32,
}

fn map_coordinates(index: u32, local: vec2f) -> vec2f {
  let storm = &storms.list[index];
  let unit = unit_from_box(storm.map, vec3f(local, 0.0)).xy;
  return min(unit * storm.map_share, vec2f(storm.map_share - 0.5 * storm.map_texel));
}

fn profile_at(index: u32, across: f32, up: f32) -> vec3f {
  return textureSampleLevel(profiles, clamped, (vec2f(across, up) * 127.0 + 0.5) / 128.0, index, 0.0).rgb;
}

fn envelope_at(index: u32, local: vec3f) -> Envelope {
  let storm = &storms.list[index];
  let uv = map_coordinates(index, local.xy);
  let body_map = textureSampleLevel(body_maps, clamped, uv, index, 0.0);
  let anvil_map = textureSampleLevel(anvil_maps, clamped, uv, index, 0.0);
  let slab = body_map.w - body_map.z;
  let height = ((local.z - storm.bottom) / storm.height - body_map.z) / max(slab, 1e-4);
  if slab <= 1e-4 || height <= 0.0 || height >= 1.0 { return Envelope(0.0, height, 0.0, 0.0, 0.0); }

  var body = 0.0;
  var base = 1.0;
  if body_map.x > 0.0 {
    base = profile_at(index, anvil_map.z, height).b;
    body = body_map.x * profile_at(index, body_map.y, height).r * base;
  }
  var anvil = 0.0;
  let depth = (1.0 - height) / storm.anvil_depth;
  if depth < 1.0 && anvil_map.x + anvil_map.y > 0.0 {
    let fill = mix(anvil_map.x, anvil_map.y, ramp(storm.twist_start, 1.0, 1.0 - depth));
    anvil = fill * profile_at(index, body_map.y, depth).g * saturate((1.0 - height) / ANVIL_TOP_FADE);
  }
  let support = body + anvil - body * anvil;
  return Envelope(support, height, anvil * (1.0 - body) / max(support, 1e-4), anvil_map.w, anvil_map.z * (1.0 - base));
}
