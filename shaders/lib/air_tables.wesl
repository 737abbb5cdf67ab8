// How the atmosphere's lookup tables are addressed. Each mapping spends its texels near the horizon and the sun.
import package::lib::air::{AIR_DEPTH, horizon_sine};
import package::lib::math::{PI, rotor, unturn};

/** Depth of the aerial perspective table, metres. */
const AERIAL_RANGE = 500000.0;

/** Texels, which are slow to ask a GPU for. The atmosphere pass matches them. The aerial table has two such halves. */
const TRANSMITTANCE_SIZE = vec2u(128u, 64u);
const SKY_SIZE = vec2u(96u, 48u);
const AERIAL_SIZE = vec3u(48u, 48u, 48u);

/** Texture coordinates that put 0 and 1 on the centres of the edge texels. */
fn inset(unit: vec2f, size: vec2u) -> vec2f {
  return (saturate(unit) * vec2f(size - 1u) + 0.5) / vec2f(size);
}

/** (altitude, sine of elevation) for a point of the transmittance table, which holds only rays above the horizon. */
fn transmittance_ray(unit: vec2f) -> vec2f {
  let altitude = unit.y * unit.y * AIR_DEPTH;
  return vec2f(altitude, mix(horizon_sine(altitude) + 1e-5, 1.0, unit.x * unit.x));
}

/** Share of sunlight that reaches `altitude`. It fades out as the horizon crosses the sun's disc. */
fn sun_transmittance(table: texture_2d<f32>, clamped: sampler, altitude: f32, sun_sine: f32) -> vec3f {
  let horizon = horizon_sine(altitude);
  let unit = sqrt(saturate(vec2f((sun_sine - horizon) / (1.0 - horizon), altitude / AIR_DEPTH)));
  let depth = textureSampleLevel(table, clamped, inset(unit, TRANSMITTANCE_SIZE), 0.0).rgb;
  return exp(-depth) * smoothstep(-0.005, 0.005, sun_sine - horizon);
}

/** (altitude, sine of the sun's elevation) for a point of the multiple scattering table. */
fn bounce_point(unit: vec2f) -> vec2f {
  let x = unit.x * 2.0 - 1.0;
  return vec2f(unit.y * unit.y * AIR_DEPTH, x * abs(x));
}

/** Radiance scattered more than once, per unit of sunlight. Stored as a logarithm, to last through twilight. */
fn bounced_light(table: texture_2d<f32>, clamped: sampler, altitude: f32, sun_sine: f32) -> vec3f {
  let unit = vec2f(0.5 + 0.5 * sign(sun_sine) * sqrt(abs(sun_sine)), sqrt(saturate(altitude / AIR_DEPTH)));
  return exp(textureSampleLevel(table, clamped, inset(unit, textureDimensions(table)), 0.0).rgb);
}

/** The direction for a point of the sky or aerial table, in a frame whose x axis is the sun's bearing. */
fn sky_direction(unit: vec2f, altitude: f32) -> vec3f {
  let horizon = horizon_sine(altitude);
  let y = unit.y * 2.0 - 1.0;
  let sine = mix(horizon, select(-1.0, 1.0, y > 0.0), y * y);
  let x = unit.x * 2.0 - 1.0;
  return vec3f(rotor(PI * x * (0.5 + 0.5 * abs(x))) * sqrt(saturate(1.0 - sine * sine)), sine);
}

/** The inverse of `sky_direction`, from a world direction. `sun_bearing` is a horizontal unit vector. */
fn sky_unit(direction: vec3f, sun_bearing: vec2f, altitude: f32) -> vec2f {
  let horizon = horizon_sine(altitude);
  let side = select(-1.0, 1.0, direction.z > horizon);
  let level = unturn(direction.xy, sun_bearing);
  let turned = atan2(level.y, level.x + 1e-9) / PI;
  let x = sign(turned) * (sqrt(0.25 + 2.0 * abs(turned)) - 0.5);
  return 0.5 + 0.5 * vec2f(x, side * sqrt((direction.z - horizon) / (side - horizon)));
}
