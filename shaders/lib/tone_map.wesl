// From exposed linear light to the screen.
import package::lib::math::luminance;

/** A filmic curve with a toe and a long shoulder. Bright colours lose saturation on the way to white, as on film. */
fn tone_map(color: vec3f) -> vec3f {
  // The toe would otherwise deepen the colour of shadows.
  let gray = luminance(color);
  let mixed = mix(color, vec3f(gray), 0.04 + 0.004 / (gray + 0.02)) + 0.005 * gray / (gray + 0.004);
  // A glow past white is held back in its own hue, so that it keeps its colour and only its core burns out.
  let past = max(gray - 1.0, 0.0);
  let held = (1.0 + past * mix(1.0 / (1.0 + 0.7 * past), 1.0, 0.04)) / (1.0 + past);
  let x = pow(max(mixed * held, vec3f(1e-9)), vec3f(1.4));
  let curved = x / (x + 0.315);
  return saturate(1.05 * curved);
}

/** The sRGB transfer function, IEC 61966-2-1. */
fn srgb_from_linear(color: vec3f) -> vec3f {
  let curved = 1.055 * pow(max(color, vec3f(1e-9)), vec3f(1.0 / 2.4)) - 0.055;
  return select(curved, 12.92 * color, color < vec3f(0.0031308));
}

fn linear_from_srgb(color: vec3f) -> vec3f {
  return select(pow((max(color, vec3f(0.0)) + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color < vec3f(0.04045));
}

/** Light as sRGB: tone-mapped, and dithered by Roberts's R2 sequence over the picture. */
fn for_screen(color: vec3f, pixel: vec2u) -> vec3f {
  let dither = fract(dot(vec2f(pixel & vec2u(255u)), vec2f(0.7548777, 0.5698403)) + vec3f(0.0, 0.33, 0.67)) - 0.5;
  return srgb_from_linear(tone_map(color)) + dither / 255.0;
}

/** The alpha of premultiplied light on a screen. Light that comes with no cloud, as a bolt's does, needs some too. */
fn carrying_alpha(color: vec4f) -> f32 {
  return max(color.a, saturate(luminance(color.rgb) - 4.0 * color.a));
}

/** Premultiplied light as premultiplied sRGB. */
fn displayed(color: vec4f, pixel: vec2u) -> vec4f {
  let alpha = carrying_alpha(color);
  return vec4f(saturate(for_screen(color.rgb / max(alpha, 1e-6), pixel)), 1.0) * alpha;
}
