// Cloud is described by a signed `edge` field: density is its value clamped to 0–1, and it carries on smoothly
// beyond both ends. Two samples of it therefore locate the surface between them, which two densities cannot.

/** Mean density along a step over which the field runs linearly from `a` to `b`. */
fn mean_density(a: f32, b: f32) -> f32 {
  if abs(b - a) < 1e-3 { return saturate(a); }
  return saturate((density_integral(b) - density_integral(a)) / (b - a));
}

fn density_integral(edge: f32) -> f32 {
  let density = saturate(edge);
  return density * (edge - 0.5 * density);
}

/** The part of that step that is in cloud, as shares of its length. */
fn cloudy_part(a: f32, b: f32) -> vec2f {
  let crossing = saturate(a / select(a - b, 1.0, a == b));
  return vec2f(select(crossing, 0.0, a > 0.0), select(crossing, 1.0, b > 0.0));
}

/**
 * Optical depth of the cloud over a step between two samples of (edge, extinction). Extinction means nothing outside
 * the cloud, so it is taken from the deeper end unless both are inside.
 */
fn step_depth(a: vec2f, b: vec2f, length: f32) -> f32 {
  let extinction = select(select(a.y, b.y, b.x > a.x), 0.5 * (a.y + b.y), min(a.x, b.x) > 0.0);
  return length * extinction * mean_density(a.x, b.x);
}
