// Follows the ray of a block through one storm. It does no lighting: it picks two points in proportion to what each
// step adds to the pixel, by stratified reservoir sampling, and the shade pass lights those. It also writes how far
// what it saw has moved in the picture since the previous frame.
import package::lib::math::{rotor, turn, unturn};
import package::lib::ray::{Ray, point_on};
import package::lib::rings::ring_advance;
import package::lib::trace::{Tally, join_traces, pack_trace};
import package::passes::shared::bindings::{frame, storms};
import package::passes::shared::camera::{block_noise, block_position, picture_position, pixel_ray};
import package::passes::shared::carriage::{flow_reach, rings_at};
import package::passes::shared::sampling::upright_from_world;
import package::passes::shared::storm_march::{trace_cloud, trace_rain};
import package::passes::shared::surface::ray_end;

/** Where what a ray saw lay in the previous frame, from the camera: back along its ring, flow and storm's track. */
fn previous_offset(index: u32, ray: Ray, tally: Tally, end: f32) -> vec3f {
  let trace = tally.trace;
  if trace.transmittance >= 1.0 { return ray.direction * min(end, max(length(storms.list[index].center), 1e4)); }
  let storm = &storms.list[index];
  let upright = upright_from_world(index, point_on(ray, trace.distance));
  let advance = ring_advance(&storm.rings, rings_at(index, upright, 0.0, tally.mask));
  // A flat base stays put while billows rise through it.
  let risen = storm.life.risen * saturate((upright.z - storm.bottom) / (0.1 * storm.height));
  let carried = 2.0 * storm.flow.advance * flow_reach(index, upright) + vec3f(0.0, 0.0, risen);
  let moved = turn(unturn(upright.xy, rotor(advance)) - upright.xy - carried.xy, storm.downwind) - storm.travel;
  return ray.direction * trace.distance + vec3f(moved, -carried.z);
}

/** Each storm has two layers: its trace, and the bits of its motion in pixels. */
fn store_storm(traces: texture_storage_2d_array<rgba32uint, write>, block_id: vec2u, index: u32) {
  let position = block_position(block_id);
  let ray = pixel_ray(position);
  let end = ray_end(ray, position);
  let jitter = block_noise(block_id);
  var tally = trace_cloud(index, ray, end, jitter.xy);
  let cloud = tally.trace;
  let seen_to = select(end, max(cloud.points.x, cloud.points.y), cloud.transmittance <= 0.0);
  let joined = join_traces(cloud, trace_rain(index, ray, seen_to, jitter.xy), jitter.z);
  tally.trace = joined.trace;
  tally.mask *= joined.share;
  textureStore(traces, block_id, 2u * index, pack_trace(tally.trace));
  let before = previous_offset(index, ray, tally, end) + frame.camera_travel;
  let motion = picture_position(frame.previous_camera, before) - position;
  textureStore(traces, block_id, 2u * index + 1u, bitcast<vec2u>(motion).xyxy);
}
