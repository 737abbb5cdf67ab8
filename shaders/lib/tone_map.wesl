// From exposed linear light to the screen.
import package::lib::math::luminance;

/** A filmic curve with a toe and a long shoulder. Bright colours lose saturation on the way to white, as on film. */
fn tone_map(color: vec3f) -> vec3f {
  // The toe would otherwise deepen the colour of shadows.
  let gray = luminance(color);
  let mixed = mix(color, vec3f(gray), 0.04 + 0.004 / (gray + 0.02)) + 0.005 * gray / (gray + 0.004);
  let x = pow(max(mixed, vec3f(1e-9)), vec3f(1.4));
  let curved = x / (x + 0.315);
  return saturate(1.05 * curved);
}

/** The sRGB transfer function, IEC 61966-2-1. */
fn srgb_from_linear(color: vec3f) -> vec3f {
  let curved = 1.055 * pow(max(color, vec3f(1e-9)), vec3f(1.0 / 2.4)) - 0.055;
  return select(curved, 12.92 * color, color < vec3f(0.0031308));
}
