// Draws a premultiplied picture over a game's colour target.
import package::lib::tone_map::{displayed, linear_from_srgb};

/** Whether the target holds tone-mapped colour and not light, and whether its format applies the sRGB curve itself. */
override DISPLAY: bool = false;
override SRGB_FORMAT: bool = false;

struct HostBlend {
  /** The game's exposure over the scene's. */
  gain: f32,
  /** What the game's depth buffer holds where it drew nothing. */
  empty_depth: f32,
}

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var<uniform> blend: HostBlend;
@group(0) @binding(2) var distances: texture_2d<f32>;
@group(0) @binding(3) var depth_samples: texture_depth_multisampled_2d;

fn shown(color: vec4f, gain: f32, pixel: vec2u) -> vec4f {
  let exposed = vec4f(min(color.rgb * gain, vec3f(6e4)), color.a);
  if !DISPLAY { return exposed; }
  let encoded = displayed(exposed, pixel);
  if !SRGB_FORMAT { return encoded; }
  return vec4f(linear_from_srgb(encoded.rgb / max(encoded.a, 1e-6)), 1.0) * encoded.a;
}

/** One triangle over the whole target. */
@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn over_pixels(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let pixel = vec2u(position.xy);
  return shown(textureLoad(picture, pixel, 0), blend.gain, pixel);
}

/** On the outline of a game's object, the samples that miss it take what the pixels around them show behind it. */
@fragment
fn over_samples(@builtin(position) position: vec4f, @builtin(sample_index) index: u32) -> @location(0) vec4f {
  let pixel = vec2u(position.xy);
  var color = textureLoad(picture, pixel, 0);
  if textureLoad(distances, pixel, 0).x > 0.0 && textureLoad(depth_samples, pixel, index) == blend.empty_depth {
    var sum = vec4f(0.0);
    var weights = 0.0;
    for (var around = 0; around < 25; around++) {
      let offset = vec2i(around % 5, around / 5) - 2;
      let at = clamp(vec2i(pixel) + offset, vec2i(0), vec2i(textureDimensions(picture)) - 1);
      let weight = f32(textureLoad(distances, at, 0).x == 0.0) * exp2(-2.0 * f32(dot(offset, offset)));
      sum += weight * textureLoad(picture, at, 0);
      weights += weight;
    }
    if weights > 0.0 { color = sum / weights; }
  }
  return shown(color, blend.gain, pixel);
}

@fragment
fn opaque(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let pixel = vec2u(position.xy);
  return shown(vec4f(textureLoad(picture, pixel, 0).rgb, 1.0), 1.0, pixel);
}
