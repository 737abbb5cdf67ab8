// Height fog, and the veil of falling rain or snow. Both are part of the atmosphere's tables, so they cost nothing
// for each pixel, and land, cloud and sky all fade to the same colour.
import package::lib::math::ramp;

struct Fog {
  /** Radiance that thick fog gives off. */
  emission: vec3f,
  /** Extinction per metre at altitude 0, and the metres over which it thins by e. */
  density: f32,
  falloff: f32,
  /** Metres from the camera at which it ends. */
  cutoff: f32,
  /** 1 once rain or snow falls: the fog then has no end, and covers the sky too. */
  sealed: f32,
  /** Extinction per metre of rain and snow, and the altitude that they fall from. */
  veil: f32,
  veil_top: f32,
}

/** Mean extinction of a step between two altitudes. `span` is its distances from the camera. */
fn fog_extinction(fog: Fog, altitudes: vec2f, span: vec2f, is_toward_sky: bool) -> f32 {
  let low = max(min(altitudes.x, altitudes.y), 0.0);
  let rise = max(max(altitudes.x, altitudes.y) - low, 1e-3 * fog.falloff);
  let mean = exp(-low / fog.falloff) * (1.0 - exp(-rise / fog.falloff)) * fog.falloff / rise;
  let within = select(ramp(span.x, span.y, fog.cutoff), 0.0, is_toward_sky);
  return fog.density * mean * max(within, fog.sealed) + fog.veil * saturate((fog.veil_top - low) / rise);
}
