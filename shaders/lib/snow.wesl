const SNOW_ALBEDO = vec3f(0.76, 0.78, 0.82);

/** How fully snow covers any surface. It settles on faces that look up, and spreads from the peaks of `noise`, 0–1. */
fn snow_on(normal_z: f32, noise: f32, amount: f32) -> f32 {
  let up = saturate(normal_z);
  return saturate(2.2 * up * up * up) * saturate(noise + 2.0 * amount - 1.0);
}
