// Lights what the march found. Writes what the storms do to each marched pixel, as background × alpha + rgb. The
// colour is negative where they only take light out of the haze.
import package::lib::cloud_scattering::octave_phases;
import package::lib::false_color::{LIGHT_VIEW, OPACITY_VIEW, STEPS_VIEW, heat_color};
import package::lib::ray::{Ray, ground_distance, point_on};
import package::lib::trace::{IN_MIST, Trace, unpack_trace};
import package::passes::shared::bindings::{frame, storm_slot};
import package::passes::shared::camera::{block_noise, block_position, pixel_ray, slab_block};
import package::passes::shared::cloud_light::cloud_radiance;
import package::passes::shared::haze_shadow::lost_haze;
import package::passes::shared::sky::{haze_radiance, haze_transmittance, sky_place};

@group(1) @binding(0) var<uniform> slab: u32;
@group(1) @binding(1) var traces: texture_2d<u32>;
@group(1) @binding(2) var samples_out: texture_storage_2d<rgba16float, write>;

/** The number of steps that the `steps` view shows as white. */
const HOTTEST_STEPS = 128.0;

/** One of the two points is enough for a hard surface. In rain and thin ice, where they lie far apart, both are lit. */
fn mean_radiance(ray: Ray, trace: Trace, choice: f32) -> vec3f {
  let phases = octave_phases(dot(ray.direction, frame.sun));
  let count = select(1u, 2u, abs(trace.points.y - trace.points.x) >= frame.quality.second_point_gap);
  var sum = vec3f(0.0);
  var i = 0u;
  loop {
    let second = (i == 0u) == (choice < 0.5);
    let owner = select(trace.owners.x, trace.owners.y, second);
    let world = point_on(ray, select(trace.points.x, trace.points.y, second));
    sum += cloud_radiance(storm_slot(owner % IN_MIST), owner >= IN_MIST, world, phases);
    continuing { i++; break if i >= count; }
  }
  return sum / f32(count);
}

fn layer_of(ray: Ray, trace: Trace, jitter: vec2f) -> vec4f {
  if frame.view == STEPS_VIEW { return vec4f(heat_color(f32(trace.steps) / HOTTEST_STEPS), 0.0); }
  if frame.view == OPACITY_VIEW { return vec4f(0.0, 0.0, 0.0, trace.transmittance); }
  let opacity = 1.0 - trace.transmittance;
  var color = vec3f(0.0);
  if opacity > 0.0 { color = opacity * mean_radiance(ray, trace, jitter.y); }
  if frame.view != LIGHT_VIEW {
    let place = sky_place(ray.direction);
    if opacity > 0.0 {
      color = color * haze_transmittance(place, trace.distance) + opacity * haze_radiance(place, trace.distance).rgb;
    }
    color -= lost_haze(ray, place, ground_distance(ray), trace.distance, trace.transmittance, jitter.x);
  }
  return vec4f(min(color, vec3f(6e4)), trace.transmittance);
}

@compute @workgroup_size(8, 4)
fn shade(@builtin(global_invocation_id) id: vec3u) {
  let block_id = slab_block(id.xy, slab);
  if any(block_id >= textureDimensions(traces)) { return; }
  let trace = unpack_trace(textureLoad(traces, block_id, 0));
  textureStore(samples_out, block_id, layer_of(pixel_ray(block_position(block_id)), trace, block_noise(block_id).zw));
}
