// The atmosphere's lookup tables, after Hillaire 2020. `transmittance` and `bounce` are baked once. `surround` follows
// the sun; `sky` and `aerial` follow the sun and the camera's altitude, and not where it stands or looks.
import package::lib::air::{GROUND_ALBEDO, air_at, air_path_length, air_scattering, altitude_along, horizon_sine};
import package::lib::air_tables::{
  AERIAL_RANGE, bounce_point, bounced_light, sky_direction, sun_transmittance, transmittance_ray,
};
import package::lib::math::{PI, luminance, sphere_direction};
import package::lib::phase::ISOTROPIC;
import package::lib::ray::EARTH_RADIUS;
import package::passes::shared::bindings::{SkyLight, clamped, frame, transmittance_table};

@group(1) @binding(0) var bounce_table: texture_2d<f32>;
@group(1) @binding(1) var table_out: texture_storage_2d<rgba16float, write>;
@group(1) @binding(2) var aerial_out: texture_storage_3d<rgba16float, write>;
@group(1) @binding(4) var<storage, read_write> sky_light_out: SkyLight;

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

fn advance(path: Path, altitude: f32, direction: vec3f, span: vec2f) -> Path {
  let sun = vec3f(length(frame.sun.xy), 0.0, frame.sun.z);
  let at = point_along(altitude, direction, sun, 0.5 * (span.x + span.y));
  let air = air_at(at.x);
  let weight = path.transmittance * effective_length(air.extinction, span.y - span.x);
  let sunlight = frame.sun_illuminance * sun_transmittance(transmittance_table, clamped, at.x, at.y);
  let direct = sunlight * air_scattering(air, dot(direction, sun));
  let bounced = frame.sun_illuminance * bounced_light(bounce_table, clamped, at.x, at.y);
  let diffuse = (bounced + 0.4 * frame.airglow) * (air.rayleigh + air.mie);
  let transmittance = path.transmittance * exp(-air.extinction * (span.y - span.x));
  return Path(path.radiance + weight * (direct + diffuse), path.direct + luminance(weight * direct), transmittance);
}

fn radiance_toward(altitude: f32, direction: vec3f, steps: u32) -> vec3f {
  let length = air_path_length(altitude, direction.z);
  var path = Path(vec3f(0.0), 0.0, vec3f(1.0));
  for (var i = 0u; i < steps; i++) { path = advance(path, altitude, direction, step_span(i, steps, length)); }
  return min(path.radiance + path.transmittance * frame.airglow, vec3f(6e4));
}

@compute @workgroup_size(8, 8)
fn transmittance(@builtin(global_invocation_id) id: vec3u) {
  let ray = transmittance_ray(table_unit(id.xy, textureDimensions(table_out)));
  let length = air_path_length(ray.x, ray.y);
  var depth = vec3f(0.0);
  for (var i = 0u; i < 48u; i++) {
    let span = step_span(i, 48u, length);
    depth += air_at(altitude_along(ray.x, ray.y, 0.5 * (span.x + span.y))).extinction * (span.y - span.x);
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
      let air = air_at(at.x);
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
  textureStore(table_out, id.xy, vec4f(radiance_toward(frame.altitude, direction, 28u), 1.0));
}

/** Rays that meet the ground carry on through ground-level air, so that the table is smooth across the horizon. */
@compute @workgroup_size(8, 8)
fn aerial(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(aerial_out) / vec3u(1u, 1u, 2u);
  let direction = sky_direction(table_unit(id.xy, size.xy), frame.altitude);
  var path = Path(vec3f(0.0), 0.0, vec3f(1.0));
  for (var slice = 0u; slice < size.z; slice++) {
    let direct_share = saturate(path.direct / max(luminance(path.radiance), 1e-20));
    textureStore(aerial_out, vec3u(id.xy, slice), vec4f(min(path.radiance, vec3f(6e4)), direct_share));
    textureStore(aerial_out, vec3u(id.xy, size.z + slice), vec4f(path.transmittance, 1.0));
    path = advance(path, frame.altitude, direction, step_span(slice, size.z - 1u, AERIAL_RANGE));
  }
}

var<workgroup> surrounding: array<vec3f, 64>;

@compute @workgroup_size(64)
fn surround(@builtin(local_invocation_index) index: u32) {
  surrounding[index] = radiance_toward(SURROUND_ALTITUDE, sphere_direction(index, 128u), 16u);
  workgroupBarrier();
  if index > 0u { return; }
  var mean = vec3f(0.0);
  var sunward = vec3f(0.0);
  for (var d = 0u; d < 64u; d++) {
    mean += surrounding[d] / 64.0;
    sunward += surrounding[d] * sphere_direction(d, 128u).x * 3.0 / 64.0;
  }
  let sunlight = frame.sun_illuminance * sun_transmittance(transmittance_table, clamped, 0.0, frame.sun.z);
  sky_light_out = SkyLight(mean, sunward, GROUND_ALBEDO * (sunlight * saturate(frame.sun.z) / PI + mean));
}
