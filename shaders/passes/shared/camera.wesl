import package::lib::ray::{Ray, view_ray};
import package::passes::shared::bindings::{CameraAxes, blue_noise, frame};

/** The ray through a position in the picture, in pixels from its top left corner. */
fn pixel_ray(position: vec2f) -> Ray {
  let screen = position / vec2f(frame.size) * 2.0 - 1.0;
  let direction = frame.camera.forward + frame.camera.right * screen.x - frame.camera.up * screen.y;
  return view_ray(frame.altitude, normalize(direction));
}

/** Where a point, given in metres from a camera, lies in its picture; far off it if behind the camera. */
fn picture_position(axes: CameraAxes, v: vec3f) -> vec2f {
  let depth = dot(v, axes.forward);
  if depth <= 1e-3 { return vec2f(-3e4); }
  let screen = vec2f(dot(v, axes.right) / dot(axes.right, axes.right), -dot(v, axes.up) / dot(axes.up, axes.up));
  return (clamp(screen / depth, vec2f(-3.0), vec2f(3.0)) * 0.5 + 0.5) * vec2f(frame.size);
}

/** The angle across one pixel, radians. */
fn pixel_angle() -> f32 {
  return 2.0 * length(frame.camera.up) / f32(frame.size.y);
}

/**
 * The block of an invocation in a slab of rows. Rows count up from the bottom, so the long rays at the horizon start
 * first and the GPU is not left waiting on them. Past the top, the row wraps to a number that is out of range.
 */
fn slab_block(invocation: vec2u, slab: u32) -> vec2u {
  return vec2u(invocation.x, (frame.size.y - 1u) / frame.stride - invocation.y - slab * frame.slab_rows / frame.stride);
}

/** Where in the picture this frame samples a block. */
fn block_position(block_id: vec2u) -> vec2f {
  return vec2f(block_id * frame.stride + frame.cell) + 0.5 + frame.jitter;
}

/** Four values in 0–1, each blue noise over the blocks, that differ on each visit to a pixel. */
fn block_noise(block_id: vec2u) -> vec4f {
  return fract(textureLoad(blue_noise, (block_id + frame.cell * vec2u(23u, 37u)) & vec2u(63u), 0) + frame.noise_shift);
}
