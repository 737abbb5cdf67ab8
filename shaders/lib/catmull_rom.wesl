/**
 * Catmull-Rom filtering in five bilinear taps: the four corners of the 3 × 3 form carry almost no weight (Jimenez 2016,
 * "Filmic SMAA"). `position` is in pixels. History resampled bilinearly on every frame would blur.
 */
fn sample_catmull_rom(image: texture_2d<f32>, clamped: sampler, position: vec2f) -> vec4f {
  let texel = 1.0 / vec2f(textureDimensions(image));
  let center = floor(position - 0.5) + 0.5;
  let f = position - center;
  let before = -0.5 * f * (1.0 - f) * (1.0 - f);
  let after = -0.5 * f * f * (1.0 - f);
  let middle = 1.0 - before - after;
  let at = (center + f * (0.5 + f * (2.0 - 1.5 * f)) / middle) * texel;
  let low = (center - 1.0) * texel;
  let high = (center + 2.0) * texel;
  let arms = vec4f(before.x * middle.y, after.x * middle.y, before.y * middle.x, after.y * middle.x);
  let sum = textureSampleLevel(image, clamped, at, 0.0) * middle.x * middle.y
    + textureSampleLevel(image, clamped, vec2f(low.x, at.y), 0.0) * arms.x
    + textureSampleLevel(image, clamped, vec2f(high.x, at.y), 0.0) * arms.y
    + textureSampleLevel(image, clamped, vec2f(at.x, low.y), 0.0) * arms.z
    + textureSampleLevel(image, clamped, vec2f(at.x, high.y), 0.0) * arms.w;
  return sum / (middle.x * middle.y + dot(arms, vec4f(1.0)));
}
