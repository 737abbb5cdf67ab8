// Lights the points that the march found in the storms, and joins them to the cloudscape. Writes what all cloud does to
// each marched pixel, as background × alpha + rgb. The colour is negative where cloud only takes light out of the haze.
// While there is lightning it also writes the response.
import package::lib::cloud_scattering::octave_phases;
import package::lib::false_color::{LIGHT_VIEW, OPACITY_VIEW, STEPS_VIEW, heat_color};
import package::lib::ray::{FAR, Ray, point_on};
import package::lib::trace::{IN_MIST, Trace, join_traces, unpack_trace};
import package::passes::shared::bindings::{HOST_SURFACES, NO_BACKDROP, frame, lightning, storm_slot, weather};
import package::passes::shared::camera::{block_noise, block_position, picture_position, pixel_ray, slab_block};
import package::passes::shared::cloud_layer::{load_layer, mixed_light, seen_layer};
import package::passes::shared::cloud_light::cloud_light;
import package::passes::shared::flash_light::{CloudLight, haze_response};
import package::passes::shared::haze_shadow::lost_haze;
import package::passes::shared::sky::sky_place;
import package::passes::shared::surface::ray_end;

@group(1) @binding(0) var<uniform> slab: u32;
@group(1) @binding(1) var storm_traces: texture_2d_array<u32>;
@group(1) @binding(3) var cloudscape: texture_2d_array<u32>;
@group(1) @binding(4) var samples_out: texture_storage_2d<rgba16float, write>;
@group(1) @binding(5) var responses_out: texture_storage_2d<rgba16float, write>;
@group(1) @binding(6) var motion_out: texture_storage_2d<rgba16float, write>;

/** The number of steps that the `steps` view shows as white. */
const HOTTEST_STEPS = 128.0;

fn mean_light(ray: Ray, trace: Trace, choice: f32) -> CloudLight {
  let phases = octave_phases(dot(ray.direction, frame.key));
  let count = select(frame.quality.lit_points, 2u, any(trace.owners >= vec2u(IN_MIST)));
  var sum: CloudLight;
  var i = 0u;
  loop {
    let second = (i == 0u) == (choice < 0.5);
    let owner = select(trace.owners.x, trace.owners.y, second);
    let world = point_on(ray, select(trace.points.x, trace.points.y, second));
    let light = cloud_light(storm_slot(owner % IN_MIST), owner >= IN_MIST, world, phases, fract(2.0 * choice));
    sum = CloudLight(sum.radiance + light.radiance, sum.response + light.response);
    continuing { i++; break if i >= count; }
  }
  return CloudLight(sum.radiance / f32(count), sum.response / f32(count));
}

/** The nearer cloud thins the haze behind it. The farther one ends it, as often as it is opaque. */
fn haze_lost_to(ray: Ray, place: vec2f, end: f32, storm: Trace, deck: Trace, jitter: vec2f) -> vec3f {
  let of_storm = vec2f(select(storm.distance, FAR, storm.transmittance >= 1.0), storm.transmittance);
  let of_deck = vec2f(select(deck.distance, FAR, deck.transmittance >= 1.0), deck.transmittance);
  let near = select(of_storm, of_deck, of_deck.x < of_storm.x);
  let far = select(of_deck, of_storm, of_deck.x < of_storm.x);
  return lost_haze(ray, place, select(end, far.x, jitter.x > far.y), near.x, near.y, jitter.y);
}

@compute @workgroup_size(8, 8)
fn shade(@builtin(global_invocation_id) id: vec3u) {
  let block_id = slab_block(id.xy, slab);
  if any(block_id >= textureDimensions(storm_traces)) { return; }
  let position = block_position(block_id);
  let ray = pixel_ray(position);
  let end = ray_end(ray, position);
  let place = sky_place(ray.direction);
  let storm = unpack_trace(textureLoad(storm_traces, block_id, 0, 0));
  let around = load_layer(cloudscape, block_id);
  let joined = join_traces(storm, around.trace, 0.0);
  let all_cloud = joined.trace;
  let opacity = 1.0 - all_cloud.transmittance;

  var of_storm: CloudLight;
  if joined.share * opacity > 0.0 && frame.view != STEPS_VIEW && frame.view != OPACITY_VIEW {
    of_storm = mean_light(ray, storm, block_noise(block_id).w);
  }
  let light = mixed_light(seen_layer(place, storm, of_storm).light, around.light, joined.share);
  var color = opacity * light.radiance;
  if frame.view != LIGHT_VIEW {
    // Cloud that is drawn alone brings only the haze in front of it.
    let is_alone = frame.backdrop == NO_BACKDROP && frame.has_surfaces != HOST_SURFACES;
    let jitter = block_noise(block_id + vec2u(11u, 29u)).zw;
    let haze = select(vec2f(end, 1.0), vec2f(all_cloud.distance, opacity), is_alone);
    color -= haze.y * haze_lost_to(ray, place, haze.x, storm, around.trace, jitter);
  }
  var sample = vec4f(min(color, vec3f(6e4)), all_cloud.transmittance);
  if frame.view == OPACITY_VIEW { sample = vec4f(0.0, 0.0, 0.0, all_cloud.transmittance); }
  if frame.view == STEPS_VIEW { sample = vec4f(heat_color(f32(all_cloud.steps) / HOTTEST_STEPS), 0.0); }
  textureStore(samples_out, block_id, sample);

  if lightning.count > 0u {
    let of_air = mix(haze_response(ray, end), haze_response(ray, all_cloud.distance), opacity);
    textureStore(responses_out, block_id, min(opacity * light.response + of_air, vec4f(6e4)));
  }

  let before = ray.direction * around.trace.distance - vec3f(weather.deck.travel, 0.0) + frame.camera_travel;
  let drifted = picture_position(frame.previous_camera, before) - position;
  let motion = select(bitcast<vec2f>(textureLoad(storm_traces, block_id, 1, 0).xy), drifted, joined.share < 0.5);
  textureStore(motion_out, block_id, vec4f(motion, all_cloud.distance / 1000.0, 0.0));
}
