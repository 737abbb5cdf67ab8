// The Earth's atmosphere, with the Rayleigh coefficients of Hillaire 2020, "A Scalable and Production Ready Sky and
// Atmosphere Rendering Technique", and the haze of a summer day on the plains. Ozone takes more red than it does
// there, as it would over the whole band that a camera sees as red, so that twilight is blue and not purple.
import package::lib::phase::{draine, rayleigh_phase};
import package::lib::ray::EARTH_RADIUS;

const AIR_DEPTH = 100000.0;
const GROUND_ALBEDO = vec3f(0.15, 0.15, 0.1);

/** Coefficients per metre. */
struct Air {
  rayleigh: vec3f,
  mie: vec3f,
  extinction: vec3f,
}

/** Multipliers on that atmosphere, and the anisotropy of its haze. */
struct AirMix {
  rayleigh: f32,
  mie_scattering: f32,
  mie_absorption: f32,
  mie_anisotropy: f32,
  multiple_scattering: f32,
  aerial_perspective: f32,
}

fn air_at(altitude: f32, given: AirMix) -> Air {
  let z = max(altitude, 0.0);
  let rayleigh = vec3f(5.802e-6, 13.558e-6, 33.1e-6) * exp(-z / 8000.0) * given.rayleigh;
  let mie = vec3f(1.3e-5, 1.45e-5, 1.65e-5) * exp(-z / 1200.0);
  let ozone = vec3f(1.5e-6, 2.1e-6, 0.085e-6) * saturate(1.0 - abs(z - 25000.0) / 15000.0);
  let scattered = mie * given.mie_scattering;
  return Air(rayleigh, scattered, rayleigh + scattered + 0.05 * mie * given.mie_absorption + ozone);
}

/** Scattering per metre and steradian through an angle whose cosine is `mu`. */
fn air_scattering(air: Air, mu: f32, anisotropy: f32) -> vec3f {
  return air.rayleigh * rayleigh_phase(mu) + air.mie * draine(mu, anisotropy, 1.0);
}

/** Sine of the horizon's elevation: 0 on the ground and negative above it. */
fn horizon_sine(altitude: f32) -> f32 {
  let z = max(altitude, 0.0);
  return -sqrt(z * (2.0 * EARTH_RADIUS + z)) / (EARTH_RADIUS + z);
}

/** Altitude after `t` metres along a ray that starts at `altitude` with an elevation whose sine is `sine`. */
fn altitude_along(altitude: f32, sine: f32, t: f32) -> f32 {
  let r = EARTH_RADIUS + altitude;
  let growth = t * (t + 2.0 * r * sine);
  return altitude + growth / (r + sqrt(r * r + growth));
}

/** Metres to the ground or out of the top of the atmosphere. */
fn air_path_length(altitude: f32, sine: f32) -> f32 {
  let r = EARTH_RADIUS + altitude;
  let b = r * sine;
  if sine < horizon_sine(altitude) {
    return max(-b - sqrt(max(b * b - altitude * (r + EARTH_RADIUS), 0.0)), 0.0);
  }
  return max(-b + sqrt(max(b * b + (AIR_DEPTH - altitude) * (r + EARTH_RADIUS + AIR_DEPTH), 0.0)), 0.0);
}
