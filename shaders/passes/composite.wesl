// Writes the picture. `display` tone-maps and dithers it, and `linear` and `half_float` leave it as light. Alpha is
// under 1 where a host's scene shows through or the backdrop is left out. It is straight in `display`, and
// premultiplied in the others.
import package::lib::tone_map::{carrying_alpha, for_screen};
import package::passes::shared::bindings::frame;
import package::passes::shared::camera::whole_pixel;
import package::passes::shared::picture::{picture, shows_data};

@group(1) @binding(0) var<uniform> slab: u32;
@group(1) @binding(1) var display_out: texture_storage_2d<rgba8unorm, write>;
@group(1) @binding(2) var linear_out: texture_storage_2d<rgba32float, write>;
@group(1) @binding(3) var half_float_out: texture_storage_2d<rgba16float, write>;

/** Rows count up from the bottom, so that the land, which takes longest, starts first. Past the top they wrap. */
fn slab_pixel(invocation: vec2u) -> vec2u {
  return vec2u(invocation.x, frame.size.y - 1u - invocation.y - slab * frame.slab_rows);
}

@compute @workgroup_size(16, 8)
fn display(@builtin(global_invocation_id) id: vec3u) {
  let pixel = slab_pixel(id.xy);
  if any(pixel >= frame.size) { return; }
  var color = picture(pixel);
  if !shows_data() {
    let alpha = carrying_alpha(color);
    color = vec4f(for_screen(color.rgb / max(alpha, 1e-6), whole_pixel(pixel)) * f32(alpha > 0.5 / 255.0), alpha);
  }
  textureStore(display_out, pixel, color);
}

@compute @workgroup_size(16, 8)
fn linear(@builtin(global_invocation_id) id: vec3u) {
  let pixel = slab_pixel(id.xy);
  if all(pixel < frame.size) { textureStore(linear_out, pixel, picture(pixel)); }
}

@compute @workgroup_size(16, 8)
fn half_float(@builtin(global_invocation_id) id: vec3u) {
  let pixel = slab_pixel(id.xy);
  if all(pixel < frame.size) { textureStore(half_float_out, pixel, picture(pixel)); }
}
