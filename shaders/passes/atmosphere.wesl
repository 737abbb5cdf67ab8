// The atmosphere's lookup tables, after Hillaire 2020. `transmittance` and `bounce` follow the weather's air.
// `surround` follows the sun and the moon too; `sky` and `aerial` also the camera's altitude, but not where it looks.
import package::lib::air::{Air, GROUND_ALBEDO, air_at, air_path_length, air_scattering, altitude_along, horizon_sine};
import package::lib::air_tables::{
  AERIAL_RANGE, bounce_point, bounced_light, sky_direction, sun_transmittance, transmittance_ray,
};
import package::lib::deck::{covered, layer_at};
import package::lib::fog::fog_extinction;
import package::lib::math::{PI, luminance, sphere_direction, unturn};
import package::lib::phase::{ISOTROPIC, henyey_greenstein};
import package::lib::ray::EARTH_RADIUS;
import package::lib::snow::SNOW_ALBEDO;
import package::passes::shared::bindings::{Orb, SkyLight, clamped, frame, sky_light, transmittance_table, weather};

@group(1) @binding(0) var bounce_table: texture_2d<f32>;
@group(1) @binding(1) var table_out: texture_storage_2d<rgba16float, write>;
@group(1) @binding(2) var aerial_out: texture_storage_3d<rgba16float, write>;
@group(1) @binding(3) var<storage, read_write> sky_light_out: SkyLight;

/** Altitude at which the light around the clouds is taken, metres. */
const SURROUND_ALTITUDE = 1500.0;

/** Light gathered along a ray so far. */
struct Path {
  radiance: vec3f,
  direct: f32,
  transmittance: vec3f,
}

fn table_unit(texel: vec2u, size: vec2u) -> vec2f {
  return vec2f(texel) / vec2f(size - 1u);
}

/** The ends of step `i` of `count` along a path, in steps that lengthen away from its start. */
fn step_span(i: u32, count: u32, length: f32) -> vec2f {
  let shares = vec2f(f32(i), f32(i + 1u)) / f32(count);
  return shares * shares * length;
}

/** (altitude, sine of the sun's elevation) after `t` metres. */
fn point_along(altitude: f32, direction: vec3f, sun: vec3f, t: f32) -> vec2f {
  let z = altitude_along(altitude, direction.z, t);
  return vec2f(z, ((EARTH_RADIUS + altitude) * sun.z + t * dot(direction, sun)) / (EARTH_RADIUS + z));
}

/** Metres of air that a step is worth once its own extinction is counted: the integral of transmittance over it. */
fn effective_length(extinction: vec3f, length: f32) -> vec3f {
  let depth = extinction * length;
  return length * select((1.0 - exp(-depth)) / max(depth, vec3f(1e-3)), vec3f(1.0), depth < vec3f(1e-3));
}

/** What a path meets besides clear air. */
struct Murk {
  /** A factor on the air. */
  air: f32,
  /** The light under a closed deck, and how fully there is one. */
  overcast: vec3f,
  closed: f32,
  has_fog: bool,
  is_toward_sky: bool,
}

/** Scattering per metre of one light's direct rays, and the radiance of its light that has already scattered. */
fn lit_by(orb: Orb, air: Air, fog: f32, altitude: f32, direction: vec3f, t: f32) -> mat2x3f {
  // The moon by day.
  if orb.illuminance.g < 1e-4 { return mat2x3f(); }
  let toward = vec3f(unturn(orb.direction.xy, frame.sun_bearing), orb.direction.z);
  let at = point_along(altitude, direction, toward, t);
  let mu = dot(direction, toward);
  let scattering = air_scattering(air, mu, weather.air.mie_anisotropy) + fog * henyey_greenstein(mu, 0.45);
  let direct = orb.illuminance * sun_transmittance(transmittance_table, clamped, at.x, at.y) * scattering;
  let bounced = orb.illuminance * bounced_light(bounce_table, clamped, at.x, at.y) * weather.air.multiple_scattering;
  return mat2x3f(direct, bounced);
}

fn advance(path: Path, altitude: f32, direction: vec3f, span: vec2f, murk: Murk) -> Path {
  let t = 0.5 * (span.x + span.y);
  let z = altitude_along(altitude, direction.z, t);
  let ends = vec2f(altitude_along(altitude, direction.z, span.x), altitude_along(altitude, direction.z, span.y));
  let clear = air_at(z, weather.air);
  let air = Air(clear.rayleigh * murk.air, clear.mie * murk.air, clear.extinction * murk.air);
  let fog = select(0.0, fog_extinction(weather.fog, ends, span, murk.is_toward_sky), murk.has_fog);
  let light = lit_by(frame.sun, air, fog, altitude, direction, t)
    + lit_by(frame.moon, air, fog, altitude, direction, t);
  // A long step that starts under the deck is mostly under it too, for all that the eye can tell.
  let shaded = murk.closed * covered(layer_at(&weather.deck, vec2f(0.0)), min(ends.x, ends.y));
  let direct = light[0] * (1.0 - shaded);
  let around = mix(light[1] + 0.4 * frame.airglow, murk.overcast, shaded);
  let source = direct + around * (air.rayleigh + air.mie + fog) + weather.fog.emission * fog;
  let weight = path.transmittance * effective_length(air.extinction + fog, span.y - span.x);
  let transmittance = path.transmittance * exp(-(air.extinction + fog) * (span.y - span.x));
  return Path(path.radiance + weight * source, path.direct + luminance(weight * direct), transmittance);
}

fn radiance_toward(altitude: f32, direction: vec3f, steps: u32, murk: Murk) -> vec3f {
  let length = air_path_length(altitude, direction.z);
  var path = Path(vec3f(0.0), 0.0, vec3f(1.0));
  for (var i = 0u; i < steps; i++) { path = advance(path, altitude, direction, step_span(i, steps, length), murk); }
  return min(path.radiance + path.transmittance * frame.airglow, vec3f(6e4));
}

@compute @workgroup_size(8, 8)
fn transmittance(@builtin(global_invocation_id) id: vec3u) {
  let ray = transmittance_ray(table_unit(id.xy, textureDimensions(table_out)));
  let length = air_path_length(ray.x, ray.y);
  var depth = vec3f(0.0);
  for (var i = 0u; i < 48u; i++) {
    let span = step_span(i, 48u, length);
    depth += air_at(altitude_along(ray.x, ray.y, 0.5 * (span.x + span.y)), weather.air).extinction * (span.y - span.x);
  }
  textureStore(table_out, id.xy, vec4f(depth, 1.0));
}

/** Second-order light, and the share that each further order keeps, summed as a geometric series (section 5.5). */
@compute @workgroup_size(8, 8)
fn bounce(@builtin(global_invocation_id) id: vec3u) {
  let point = bounce_point(table_unit(id.xy, textureDimensions(table_out)));
  let altitude = max(point.x, 10.0);
  let sun = vec3f(sqrt(saturate(1.0 - point.y * point.y)), 0.0, point.y);
  var second = vec3f(0.0);
  var kept = vec3f(0.0);
  for (var d = 0u; d < 48u; d++) {
    let direction = sphere_direction(d, 48u);
    let length = air_path_length(altitude, direction.z);
    var through = vec3f(1.0);
    for (var i = 0u; i < 12u; i++) {
      let span = step_span(i, 12u, length);
      let at = point_along(altitude, direction, sun, 0.5 * (span.x + span.y));
      let air = air_at(at.x, weather.air);
      let scattered = through * effective_length(air.extinction, span.y - span.x) * (air.rayleigh + air.mie);
      second += scattered * ISOTROPIC * sun_transmittance(transmittance_table, clamped, at.x, at.y);
      kept += scattered;
      through *= exp(-air.extinction * (span.y - span.x));
    }
    if direction.z < horizon_sine(altitude) {
      let on_ground = saturate(sun.z) * sun_transmittance(transmittance_table, clamped, 0.0, sun.z);
      second += through * GROUND_ALBEDO / PI * on_ground;
    }
  }
  textureStore(table_out, id.xy, vec4f(log(max(second / (48.0 - kept), vec3f(1e-12))), 1.0));
}

@compute @workgroup_size(8, 8)
fn sky(@builtin(global_invocation_id) id: vec3u) {
  let unit = table_unit(id.xy, textureDimensions(table_out));
  let direction = sky_direction(vec2f(unit.x, 0.503 + 0.497 * unit.y), frame.altitude);
  let murk = Murk(1.0, sky_light.overcast, 1.0, true, true);
  textureStore(table_out, id.xy, vec4f(radiance_toward(frame.altitude, direction, 28u, murk), 1.0));
}

/** Rays that meet the ground carry on through ground-level air, so that the table is smooth across the horizon. */
@compute @workgroup_size(8, 8)
fn aerial(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(aerial_out) / vec3u(1u, 1u, 2u);
  let direction = sky_direction(table_unit(id.xy, size.xy), frame.altitude);
  let murk = Murk(weather.air.aerial_perspective, sky_light.overcast, 1.0, true, false);
  var path = Path(vec3f(0.0), 0.0, vec3f(1.0));
  for (var slice = 0u; slice < size.z; slice++) {
    let direct_share = saturate(path.direct / max(luminance(path.radiance), 1e-20));
    textureStore(aerial_out, vec3u(id.xy, slice), vec4f(min(path.radiance, vec3f(6e4)), direct_share));
    textureStore(aerial_out, vec3u(id.xy, size.z + slice), vec4f(path.transmittance, 1.0));
    path = advance(path, frame.altitude, direction, step_span(slice, size.z - 1u, AERIAL_RANGE), murk);
  }
}

var<workgroup> surrounding: array<vec3f, 64>;

@compute @workgroup_size(64)
fn surround(@builtin(local_invocation_index) index: u32) {
  let clear = Murk(1.0, vec3f(0.0), 0.0, false, true);
  surrounding[index] = radiance_toward(SURROUND_ALTITUDE, sphere_direction(index, 128u), 16u, clear);
  workgroupBarrier();
  if index > 0u { return; }
  var mean = vec3f(0.0);
  var sunward = vec3f(0.0);
  for (var d = 0u; d < 64u; d++) {
    mean += surrounding[d] / 64.0;
    sunward += surrounding[d] * sphere_direction(d, 128u).x * 3.0 / 64.0;
  }
  let albedo = mix(GROUND_ALBEDO, 0.8 * SNOW_ALBEDO, weather.snow_cover);
  let layer = layer_at(&weather.deck, vec2f(0.0));
  let on_ground = falling_on(frame.sun, 0.0) + falling_on(frame.moon, 0.0) + mean;
  let on_deck = falling_on(frame.sun, weather.deck.slab.y) + falling_on(frame.moon, weather.deck.slab.y) + mean;
  // The underside is darker than the light that it passes would make it, as storm skies look beside the land.
  let passed = mix(on_deck, vec3f(luminance(on_deck)), 0.6) * vec3f(0.84, 0.98, 1.2) * weather.sun_through;
  let depth = weather.deck.extinction * max(layer.thickness, weather.deck.behind.thickness);
  let overcast = passed * (1.0 + 0.15 * weather.snow_cover) / (1.0 + 0.028 * depth);
  let ground = albedo * on_ground * mix(1.0, weather.sun_through, layer.closed);
  sky_light_out = SkyLight(mean * weather.sky_gain, sunward * weather.sky_gain, ground, overcast);
}

/** Radiance of a white, level surface in one light's direct rays. */
fn falling_on(orb: Orb, altitude: f32) -> vec3f {
  let sine = orb.direction.z;
  return orb.illuminance * sun_transmittance(transmittance_table, clamped, altitude, sine) * saturate(sine) / PI;
}
