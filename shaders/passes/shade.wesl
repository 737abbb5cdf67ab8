// Lights what the march found. Writes what the storms do to each marched pixel, as background × alpha + rgb. The
// colour is negative where they only take light out of the haze. While there is lightning it also writes the response.
import package::lib::cloud_scattering::octave_phases;
import package::lib::false_color::{LIGHT_VIEW, OPACITY_VIEW, STEPS_VIEW, heat_color};
import package::lib::ray::{Ray, ground_distance, point_on};
import package::lib::trace::{IN_MIST, Trace, unpack_trace};
import package::passes::shared::bindings::{frame, lightning, storm_slot};
import package::passes::shared::camera::{block_noise, block_position, pixel_ray, slab_block};
import package::passes::shared::cloud_light::{CloudLight, cloud_light};
import package::passes::shared::flash_light::haze_response;
import package::passes::shared::haze_shadow::lost_haze;
import package::passes::shared::sky::{haze_radiance, haze_transmittance, sky_place};

@group(1) @binding(0) var<uniform> slab: u32;
@group(1) @binding(1) var traces: texture_2d<u32>;
@group(1) @binding(2) var samples_out: texture_storage_2d<rgba16float, write>;
@group(1) @binding(3) var responses_out: texture_storage_2d<rgba16float, write>;

/** The number of steps that the `steps` view shows as white. */
const HOTTEST_STEPS = 128.0;

/** One of the two points is enough for a hard surface. In rain and thin ice, where they lie far apart, both are lit. */
fn mean_light(ray: Ray, trace: Trace, choice: f32) -> CloudLight {
  let phases = octave_phases(dot(ray.direction, frame.sun));
  let count = select(1u, 2u, abs(trace.points.y - trace.points.x) >= frame.quality.second_point_gap);
  var sum: CloudLight;
  var i = 0u;
  loop {
    let second = (i == 0u) == (choice < 0.5);
    let owner = select(trace.owners.x, trace.owners.y, second);
    let world = point_on(ray, select(trace.points.x, trace.points.y, second));
    let light = cloud_light(storm_slot(owner % IN_MIST), owner >= IN_MIST, world, phases);
    sum = CloudLight(sum.radiance + light.radiance, sum.response + light.response);
    continuing { i++; break if i >= count; }
  }
  return CloudLight(sum.radiance / f32(count), sum.response / f32(count));
}

fn layer_of(ray: Ray, trace: Trace, radiance: vec3f, jitter: f32) -> vec4f {
  if frame.view == STEPS_VIEW { return vec4f(heat_color(f32(trace.steps) / HOTTEST_STEPS), 0.0); }
  if frame.view == OPACITY_VIEW { return vec4f(0.0, 0.0, 0.0, trace.transmittance); }
  let opacity = 1.0 - trace.transmittance;
  var color = opacity * radiance;
  if frame.view != LIGHT_VIEW {
    let place = sky_place(ray.direction);
    if opacity > 0.0 {
      color = color * haze_transmittance(place, trace.distance) + opacity * haze_radiance(place, trace.distance).rgb;
    }
    color -= lost_haze(ray, place, ground_distance(ray), trace.distance, trace.transmittance, jitter);
  }
  return vec4f(min(color, vec3f(6e4)), trace.transmittance);
}

fn response_of(ray: Ray, trace: Trace, of_cloud: vec4f) -> vec4f {
  let direct = haze_transmittance(sky_place(ray.direction), trace.distance);
  // Much of the blue that the haze takes out of so wide a light, it scatters back in.
  let through = mix(direct, direct.rrr, 0.65);
  let up_to_cloud = of_cloud * through.rgbg + haze_response(ray, trace.distance);
  return min(mix(up_to_cloud, haze_response(ray, ground_distance(ray)), trace.transmittance), vec4f(6e4));
}

@compute @workgroup_size(8, 4)
fn shade(@builtin(global_invocation_id) id: vec3u) {
  let block_id = slab_block(id.xy, slab);
  if any(block_id >= textureDimensions(traces)) { return; }
  let trace = unpack_trace(textureLoad(traces, block_id, 0));
  let ray = pixel_ray(block_position(block_id));
  let jitter = block_noise(block_id).zw;
  var light: CloudLight;
  if trace.transmittance < 1.0 && frame.view != STEPS_VIEW && frame.view != OPACITY_VIEW {
    light = mean_light(ray, trace, jitter.y);
  }
  textureStore(samples_out, block_id, layer_of(ray, trace, light.radiance, jitter.x));
  if lightning.count > 0u { textureStore(responses_out, block_id, response_of(ray, trace, light.response)); }
}
