// Sums a still's samples, in full precision, and writes their mean. Now and then it also finds how noisy each cell of
// pixels still is, from how far the mean has moved since the last look (after Dammertz, Hanika, Keller and Lensch 2010,
// "A Hierarchical Automatic Stopping Condition for Monte Carlo Global Illumination"). A quiet cell gets no more rays.
import package::lib::false_color::FINAL_VIEW;
import package::lib::lightning::light_of;
import package::lib::math::luminance;
import package::passes::shared::bindings::{frame, lightning, sky_light};
import package::passes::shared::camera::{NOISY, cell_of, is_settled};

struct StillSample {
  /** Samples so far, this one included. */
  count: f32,
  /** Turns the square of the mean's move into its variance, as a share of what is tolerated. 0 only takes a look. */
  strictness: f32,
  is_looking: u32,
}

@group(1) @binding(0) var<uniform> still: StillSample;
@group(1) @binding(1) var samples: texture_2d<f32>;
@group(1) @binding(2) var responses: texture_2d<f32>;
@group(1) @binding(3) var<storage, read_write> cloud_sums: array<vec4f>;
@group(1) @binding(4) var<storage, read_write> response_sums: array<vec4f>;
/** Each pixel's brightness and transmittance at the last look. */
@group(1) @binding(5) var<storage, read_write> looks: array<vec2f>;
@group(1) @binding(6) var<storage, read_write> noise_out: array<atomic<u32>>;
@group(1) @binding(7) var cloud_out: texture_storage_2d<rgba16float, write>;
@group(1) @binding(8) var response_out: texture_storage_2d<rgba16float, write>;

/** A picture value below which noise is no longer judged in proportion. */
const DARKEST = 0.03;

fn look_at(pixel: vec2u, index: u32, layer: vec4f, flash: vec3f) {
  let behind = select(vec3f(0.0), sky_light.sky, frame.view == FINAL_VIEW);
  let now = vec2f(luminance(layer.rgb + flash + layer.a * behind), layer.a);
  let moved = (now - looks[index]) / vec2f(max(now.x, 0.0) + DARKEST / frame.exposure, 1.0);
  looks[index] = now;
  if still.strictness > 0.0 {
    let variance = still.strictness * max(moved.x * moved.x, moved.y * moved.y);
    atomicAdd(&noise_out[cell_of(pixel)], u32(min(variance / 64.0, 1.0) * f32(NOISY)));
  }
}

@compute @workgroup_size(8, 8)
fn add(@builtin(global_invocation_id) id: vec3u) {
  let pixel = id.xy;
  if any(pixel >= frame.size) || is_settled(pixel) { return; }
  let index = pixel.y * frame.size.x + pixel.x;
  let is_first = still.count == 1.0;
  let cloud = textureLoad(samples, pixel, 0) + select(cloud_sums[index], vec4f(0.0), is_first);
  cloud_sums[index] = cloud;
  textureStore(cloud_out, pixel, cloud / still.count);
  var response: vec4f;
  if lightning.count > 0u {
    response = textureLoad(responses, pixel, 0) + select(response_sums[index], vec4f(0.0), is_first);
    response_sums[index] = response;
    textureStore(response_out, pixel, response / still.count);
  }
  let flash = light_of(&lightning, response / still.count);
  if still.is_looking != 0u { look_at(pixel, index, cloud / still.count, flash); }
}
