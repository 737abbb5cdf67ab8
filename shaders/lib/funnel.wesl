// A tornado: a bent cone that flares into the cloud above it, and the dust at its foot.
import package::lib::math::{ease, ramp};

struct Funnel {
  low: vec3f,
  high: vec3f,
  center: vec2f,
  radius: f32,
  /** Altitudes of its two ends. The tip is below the ground once it has touched down. */
  top: f32,
  tip: f32,
  /** Metres that its foot trails upwind. */
  trail: f32,
  dust: f32,
}

/** Metres from its axis at a point's altitude. */
fn funnel_offset(funnel: Funnel, p: vec3f) -> vec2f {
  let down = saturate(1.0 - p.z / funnel.top);
  return p.xy - funnel.center + funnel.trail * vec2f(ease(down), 0.25 * sin(5.0 * down));
}

/** Roughly the metres inside its surface; negative outside. */
fn funnel_depth(funnel: Funnel, p: vec3f) -> f32 {
  let up = ramp(funnel.tip, funnel.top, p.z);
  let radius = funnel.radius * (1.1 * sqrt(up) + 3.2 * up * up * up * up);
  return min(radius - length(funnel_offset(funnel, p)), min(p.z - funnel.tip, funnel.top - p.z));
}

/** Density of the bowl of dust, 0–1. `noise` is about -0.5 to 0.5. */
fn funnel_dust(funnel: Funnel, p: vec3f, noise: f32) -> f32 {
  let up = p.z / min(2.2 * funnel.radius, 0.6 * funnel.top);
  let out = length(funnel_offset(funnel, p)) / (funnel.radius * (1.6 + 1.8 * saturate(up)));
  return funnel.dust * ease(1.0 - out + 0.8 * noise) * ease(1.0 - up + noise);
}
