import package::lib::math::PI;
import package::lib::ray::{Ray, view_ray};
import package::passes::shared::bindings::{CameraAxes, blue_noise, cell_noise, frame};

/** The ray through a position in the picture, in pixels from its top left corner. */
fn pixel_ray(position: vec2f) -> Ray {
  let screen = (position - frame.camera.center) * 2.0 / frame.whole_size;
  var along = vec3f(screen, 1.0);
  if frame.is_panorama != 0u {
    let angles = screen * vec2f(PI, 0.5 * PI);
    along = vec3f(sin(angles.x) * cos(angles.y), sin(angles.y), cos(angles.x) * cos(angles.y));
  }
  let direction = frame.camera.right * along.x - frame.camera.up * along.y + frame.camera.forward * along.z;
  return view_ray(frame.altitude, normalize(direction));
}

/** Where a point, given in metres from a camera, lies in its perspective; far off it if behind the camera. */
fn picture_position(axes: CameraAxes, v: vec3f) -> vec2f {
  let depth = dot(v, axes.forward);
  if depth <= 1e-3 { return vec2f(-3e4); }
  let screen = vec2f(dot(v, axes.right) / dot(axes.right, axes.right), -dot(v, axes.up) / dot(axes.up, axes.up));
  return clamp(screen / depth, vec2f(-3.0), vec2f(3.0)) * 0.5 * frame.whole_size + axes.center;
}

/** The same for this frame's camera, whether or not it takes a panorama. */
fn seen_position(v: vec3f) -> vec2f {
  if frame.is_panorama == 0u { return picture_position(frame.camera, v); }
  let level = vec2f(dot(v, frame.camera.right), dot(v, frame.camera.forward));
  let angles = vec2f(atan2(level.x, level.y), atan2(-dot(v, frame.camera.up), length(level)));
  return angles / frame.pixel_angle + frame.camera.center;
}

/** A panorama repeats from side to side. This is the copy of a position that lies nearest to another. */
fn nearest_copy(position: vec2f, to: vec2f) -> vec2f {
  let period = frame.whole_size.x;
  return position - vec2f(f32(frame.is_panorama) * period * round((position.x - to.x) / period), 0.0);
}

/** The angle across one pixel, radians. */
fn pixel_angle() -> f32 {
  return frame.pixel_angle;
}

/** A pixel's place in the whole picture, for patterns that must run on from tile to tile. */
fn whole_pixel(pixel: vec2u) -> vec2u {
  return pixel + frame.corner;
}

/** The `cell_noise` from which a cell of a still needs more samples. */
const NOISY = 65536u;

/** Cells are 8 pixels on a side, as a tile's apron is, so they lie in the same places however a picture is cut. */
fn cell_of(pixel: vec2u) -> u32 {
  return (pixel.y >> 3u) * ((frame.size.x + 7u) >> 3u) + (pixel.x >> 3u);
}

fn is_settled(pixel: vec2u) -> bool {
  return cell_noise[min(cell_of(pixel), arrayLength(&cell_noise) - 1u)] < NOISY;
}

/**
 * The block of an invocation in a slab of rows. Rows count up from the bottom, so the long rays at the horizon start
 * first and the GPU is not left waiting on them. It is out of range past the top, and where a still has settled.
 */
fn slab_block(invocation: vec2u, slab: u32) -> vec2u {
  let row = (frame.size.y - 1u) / frame.stride - invocation.y - slab * frame.slab_rows / frame.stride;
  return vec2u(invocation.x, select(row, 0xffffffffu, is_settled(vec2u(invocation.x, row))));
}

/** Where in the picture this frame samples a block. */
fn block_position(block_id: vec2u) -> vec2f {
  return vec2f(block_id * frame.stride + frame.cell) + 0.5 + frame.jitter;
}

/** Four values in 0–1, each blue noise over the blocks, that differ on each visit to a pixel. */
fn block_noise(block_id: vec2u) -> vec4f {
  // In a tile every block is one pixel.
  let texel = whole_pixel(block_id) + frame.cell * vec2u(23u, 37u);
  return fract(textureLoad(blue_noise, texel & vec2u(63u), 0) + frame.noise_shift);
}
