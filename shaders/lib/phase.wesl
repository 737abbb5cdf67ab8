// Phase functions, per steradian. `mu` is the cosine of the scattering angle.
import package::lib::math::PI;

const ISOTROPIC = 1.0 / (4.0 * PI);

fn rayleigh_phase(mu: f32) -> f32 {
  return ISOTROPIC * 0.75 * (1.0 + mu * mu);
}

fn henyey_greenstein(mu: f32, g: f32) -> f32 {
  let d = 1.0 + g * g - 2.0 * g * mu;
  return ISOTROPIC * (1.0 - g * g) / (d * sqrt(d));
}

/** Draine 2003; with alpha = 1 it is the Cornette-Shanks function. */
fn draine(mu: f32, g: f32, alpha: f32) -> f32 {
  return henyey_greenstein(mu, g) * (1.0 + alpha * mu * mu) / (1.0 + alpha * (1.0 + 2.0 * g * g) / 3.0);
}

/**
 * Water droplets 20 µm across: Jendersie and d'Eon 2023, "An Approximate Mie Scattering Function for Fog and Cloud
 * Rendering". Their peak (g = 0.995) is narrower than the sun, so it is widened here.
 */
fn droplet_phase(mu: f32) -> f32 {
  return mix(henyey_greenstein(mu, 0.92), draine(mu, 0.594, 27.1), 0.498);
}
