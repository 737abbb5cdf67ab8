// Light scattered toward the eye by thick cloud, from the optical depth toward the sun alone.
import package::lib::phase::{ISOTROPIC, droplet_phase, henyey_greenstein};

/** Single scattering, then three octaves that stand for ever higher orders. */
fn octave_phases(mu: f32) -> vec4f {
  return vec4f(
    droplet_phase(mu),
    0.8 * mix(henyey_greenstein(mu, 0.6), henyey_greenstein(mu, -0.25), 0.35),
    1.35 * henyey_greenstein(mu, 0.1),
    0.85 * ISOTROPIC,
  );
}

/**
 * Radiance per unit of sunlight. Each octave sees a thinner cloud and a rounder phase function (Wrenninge et al. 2013,
 * "Oz: The Great and Volumetric"). The last falls off as diffusion through a slab does, so shade never goes black.
 * `openness`, 0–1, dims the higher orders in creases, and `escape` the last one where little sky is seen.
 */
fn sun_scattering(phases: vec4f, depth: f32, openness: f32, escape: f32) -> vec3f {
  let reach = vec4f(exp(-depth * vec3f(1.0, 0.38, 0.13)), escape / (1.0 + 0.075 * depth));
  let octaves = phases * reach * vec4f(1.0, mix(vec3f(0.55, 0.2, 0.4), vec3f(1.0), openness));
  // Water absorbs red, which tells over the long paths of light from deep inside.
  return octaves.x + octaves.y + octaves.z + octaves.w * mix(vec3f(0.62, 0.9, 1.15), vec3f(1.0), exp(-0.015 * depth));
}

/** Share of sunlight that comes through cloud of this optical depth, directly or diffused. */
fn sun_through(depth: f32) -> f32 {
  return mix(exp(-depth), 1.0 / (1.0 + 0.11 * depth), 0.5);
}

// Light volumes store depth as d / (d + half). That filters almost linearly where light still gets through, and deep
// cloud does not swell its shadow by a whole cell. The deck's cells are as wide as its clouds, and need the lower half.
const STORM_HALF_DEPTH = 40.0;
const DECK_HALF_DEPTH = 2.0;

fn encode_depth(depth: f32, half: f32) -> f32 {
  return min(depth / (depth + half), 0.999);
}

fn decode_depth(stored: f32, half: f32) -> f32 {
  return half * stored / (1.0 - stored);
}
