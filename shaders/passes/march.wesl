// Marches one pixel of each block. Writes what the storms do to it, as background × alpha + rgb, and how far that has
// moved since the previous frame, with its distance in kilometres. The colour is negative where the storms only take light out of the haze.
import package::lib::cloud_scattering::octave_phases;
import package::lib::false_color::{FINAL_VIEW, LIGHT_VIEW, OPACITY_VIEW, RINGS_VIEW, STEPS_VIEW, heat_color};
import package::lib::math::{rotor, turn, unturn};
import package::lib::ray::{Ray, ground_distance, point_on};
import package::lib::rings::ring_advance;
import package::passes::shared::bindings::{frame, storms};
import package::passes::shared::camera::{pixel_noise, pixel_ray, previous_position};
import package::passes::shared::cloud_light::cloud_radiance;
import package::passes::shared::haze_shadow::lost_haze;
import package::passes::shared::sampling::upright_from_world;
import package::passes::shared::sky::{haze_radiance, haze_transmittance, sky_place};
import package::passes::shared::storm_noise::rings_at;
import package::passes::shared::trace::{Trace, trace_storms};

@group(1) @binding(0) var<uniform> slab: u32;
@group(1) @binding(1) var samples_out: texture_storage_2d<rgba16float, write>;
@group(1) @binding(2) var motion_out: texture_storage_2d<rgba16float, write>;

/** The number of steps that the `steps` view shows as white. */
const HOTTEST_STEPS = 128.0;
/** Metres. */
const SOFT_REACH = 350.0;

fn shade(ray: Ray, trace: Trace, end: f32, jitter: vec2f) -> vec4f {
  if frame.view == STEPS_VIEW { return vec4f(heat_color(f32(trace.steps) / HOTTEST_STEPS), 0.0); }
  if frame.view == OPACITY_VIEW { return vec4f(0.0, 0.0, 0.0, trace.transmittance); }
  let place = sky_place(ray.direction);
  var color = vec3f(0.0);
  if trace.transmittance < 1.0 {
    let phases = octave_phases(dot(ray.direction, frame.sun));
    // One point is enough for a hard surface. Rain and thin ice, whose points lie far apart, take them all.
    let reach = abs(trace.points[frame.quality.light_points - 1u] - trace.points.x);
    let count = select(1u, frame.quality.light_points, reach > SOFT_REACH);
    for (var i = 0u; i < count; i++) {
      let point = (i + u32(jitter.y * f32(frame.quality.light_points))) % frame.quality.light_points;
      color += cloud_radiance(trace.owners[point], point_on(ray, trace.points[point]), phases);
    }
    color /= f32(count);
    if frame.view != LIGHT_VIEW {
      color = color * haze_transmittance(place, trace.distance) + haze_radiance(place, trace.distance).rgb;
    }
    color *= 1.0 - trace.transmittance;
  }
  if frame.view != LIGHT_VIEW { color -= lost_haze(ray, place, end, trace.distance, trace.transmittance, jitter.x); }
  return vec4f(min(color, vec3f(6e4)), trace.transmittance);
}

/** Metres from the camera at which what a ray saw lay in the previous frame: back along its ring and its storm's track. */
fn previous_offset(ray: Ray, trace: Trace, end: f32) -> vec3f {
  if trace.transmittance >= 1.0 { return ray.direction * min(end, max(length(storms.list[0].center), 1e4)); }
  let index = trace.owners.x;
  let storm = &storms.list[index];
  let upright = upright_from_world(index, point_on(ray, trace.distance));
  let advance = ring_advance(&storm.rings, rings_at(index, upright, 0.0, trace.mask));
  let moved = turn(unturn(upright.xy, rotor(advance)) - upright.xy, storm.downwind) - storm.travel;
  return ray.direction * trace.distance + vec3f(moved, 0.0);
}

@compute @workgroup_size(8, 8)
fn march(@builtin(global_invocation_id) id: vec3u) {
  let block_id = id.xy + vec2u(0u, slab * frame.slab_rows / frame.stride);
  if any(block_id >= textureDimensions(samples_out)) { return; }
  let position = vec2f(block_id * frame.stride + frame.cell) + 0.5 + frame.jitter;
  let noise = fract(pixel_noise(block_id + frame.cell * vec2u(23u, 37u)) + frame.noise_shift);
  let ray = pixel_ray(position);
  let end = ground_distance(ray);
  let trace = trace_storms(ray, end, noise.xy);
  textureStore(samples_out, block_id, shade(ray, trace, end, noise.zw));
  textureStore(motion_out, block_id, vec4f(previous_position(previous_offset(ray, trace, end)) - position, trace.distance / 1000.0, 0.0));
}
