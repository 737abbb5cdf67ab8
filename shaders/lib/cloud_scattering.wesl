// Light scattered toward the eye by thick cloud, from the optical depth toward the sun alone.
import package::lib::phase::{ISOTROPIC, droplet_phase, henyey_greenstein};

/** Single scattering, then three octaves that stand for ever higher orders. */
fn octave_phases(mu: f32) -> vec4f {
  return vec4f(
    droplet_phase(mu),
    0.8 * mix(henyey_greenstein(mu, 0.6), henyey_greenstein(mu, -0.25), 0.35),
    1.7 * henyey_greenstein(mu, 0.1),
    0.55 * ISOTROPIC,
  );
}

/**
 * Radiance per unit of sunlight. Each octave sees a thinner cloud and a rounder phase function (Wrenninge et al. 2013,
 * "Oz: The Great and Volumetric"). The last falls off as diffusion through a slab does, so shade never goes black.
 * `openness`, 0–1, dims the higher orders in creases, and `enclosure` the last one where little sky is seen.
 */
fn sun_scattering(phases: vec4f, depth: f32, openness: f32, enclosure: f32) -> f32 {
  let reach = vec4f(exp(-depth * vec3f(1.0, 0.38, 0.13)), enclosure / (1.0 + 0.05 * depth));
  return dot(phases * reach, vec4f(1.0, mix(vec3f(0.55, 0.2, 0.4), vec3f(1.0), openness)));
}

/** Share of sunlight that comes through cloud of this optical depth, directly or diffused. */
fn sun_through(depth: f32) -> f32 {
  return mix(exp(-depth), 1.0 / (1.0 + 0.11 * depth), 0.5);
}

// The light volume stores depth as 1 / (1 + k × depth). That filters like a transmittance, so shadows do not swell
// by a cell, and it keeps its precision in the deepest cloud.
const DEPTH_SCALE = 0.05;

fn encode_depth(depth: f32) -> f32 {
  return 1.0 / (1.0 + DEPTH_SCALE * min(depth, 1e5));
}

fn decode_depth(stored: f32) -> f32 {
  return max(1.0 / max(stored, 1e-5) - 1.0, 0.0) / DEPTH_SCALE;
}
