// Marches and lights the deck, and joins it to the storms. Writes what all cloud does to each marched pixel, as
// background × alpha + rgb. The colour is negative where cloud only takes light out of the haze. While there is
// lightning it also writes the response.
import package::lib::false_color::{LIGHT_VIEW, OPACITY_VIEW, STEPS_VIEW, heat_color};
import package::lib::ray::{FAR, Ray};
import package::lib::trace::{IN_MIST, Trace, share_in_front, unpack_trace};
import package::passes::shared::bindings::{frame, lightning, sky_light, weather};
import package::passes::shared::camera::{block_noise, block_position, picture_position, pixel_ray, slab_block};
import package::passes::shared::deck_light::deck_light;
import package::passes::shared::deck_march::{lit_point, trace_deck};
import package::passes::shared::flash_light::{CloudLight, haze_response};
import package::passes::shared::haze_shadow::lost_haze;
import package::passes::shared::sky::{haze_radiance, haze_transmittance, sky_place};
import package::passes::shared::surface::ray_end;

@group(1) @binding(0) var<uniform> slab: u32;
@group(1) @binding(1) var traces: texture_2d<u32>;
@group(1) @binding(2) var storm_lights: texture_2d<u32>;
@group(1) @binding(3) var storm_motion: texture_2d<f32>;
@group(1) @binding(4) var samples_out: texture_storage_2d<rgba16float, write>;
@group(1) @binding(5) var responses_out: texture_storage_2d<rgba16float, write>;
@group(1) @binding(6) var motion_out: texture_storage_2d<rgba16float, write>;

/** The number of steps that the `steps` view shows as white. */
const HOTTEST_STEPS = 128.0;

fn storm_light_at(block_id: vec2u) -> CloudLight {
  let texel = textureLoad(storm_lights, block_id, 0);
  let radiance = vec3f(unpack2x16float(texel.x), unpack2x16float(texel.y).x);
  return CloudLight(radiance, vec4f(unpack2x16float(texel.z), unpack2x16float(texel.w)));
}

/** Cloud as it looks through the air in front of it. */
fn seen_from(place: vec2f, distance: f32, light: CloudLight) -> CloudLight {
  if frame.view == LIGHT_VIEW { return light; }
  let direct = haze_transmittance(place, distance);
  // Much of the blue that the haze takes out of so wide a light as a flash, it scatters back in.
  let through = mix(direct, direct.rrr, 0.65);
  return CloudLight(light.radiance * direct + haze_radiance(place, distance).rgb, light.response * through.rgbg);
}

/** The nearer cloud thins the haze behind it. The farther one ends it, as often as it is opaque. */
fn haze_lost_to(ray: Ray, place: vec2f, end: f32, storm: Trace, deck: Trace, jitter: vec2f) -> vec3f {
  let of_storm = vec2f(select(storm.distance, FAR, storm.transmittance >= 1.0), storm.transmittance);
  let of_deck = vec2f(select(deck.distance, FAR, deck.transmittance >= 1.0), deck.transmittance);
  let near = select(of_storm, of_deck, of_deck.x < of_storm.x);
  let far = select(of_deck, of_storm, of_deck.x < of_storm.x);
  return lost_haze(ray, place, select(end, far.x, jitter.x > far.y), near.x, near.y, jitter.y);
}

@compute @workgroup_size(8, 4)
fn join(@builtin(global_invocation_id) id: vec3u) {
  let block_id = slab_block(id.xy, slab);
  if any(block_id >= textureDimensions(traces)) { return; }
  let storm = unpack_trace(textureLoad(traces, block_id, 0));
  let position = block_position(block_id);
  let ray = pixel_ray(position);
  let end = ray_end(ray, position);
  let jitter = block_noise(block_id + vec2u(11u, 29u));
  let deck = trace_deck(ray, select(end, max(storm.points.x, storm.points.y), storm.transmittance <= 0.0), jitter.xy);

  // What each adds to the pixel, storm then deck.
  let opacities = 1.0 - vec2f(storm.transmittance, deck.transmittance);
  let deck_first = share_in_front(deck, storm);
  let weights = opacities * (1.0 - opacities.yx * vec2f(deck_first, 1.0 - deck_first));
  let transmittance = storm.transmittance * deck.transmittance;
  let distance = dot(weights, vec2f(storm.distance, deck.distance)) / max(weights.x + weights.y, 1e-6);

  var of_deck: CloudLight;
  if weights.y > 0.0 && frame.view != STEPS_VIEW && frame.view != OPACITY_VIEW {
    let chosen = u32(jitter.z < 0.5);
    of_deck = deck_light(lit_point(ray, deck.points[chosen]), ray.direction);
    if deck.owners[chosen] == IN_MIST && frame.view != LIGHT_VIEW { of_deck.radiance = 0.55 * sky_light.overcast; }
  }
  let place = sky_place(ray.direction);
  let storm_seen = seen_from(place, storm.distance, storm_light_at(block_id));
  let deck_seen = seen_from(place, deck.distance, of_deck);
  var color = weights.x * storm_seen.radiance + weights.y * deck_seen.radiance;
  if frame.view != LIGHT_VIEW { color -= haze_lost_to(ray, place, end, storm, deck, jitter.zw); }
  var sample = vec4f(min(color, vec3f(6e4)), transmittance);
  if frame.view == OPACITY_VIEW { sample = vec4f(0.0, 0.0, 0.0, transmittance); }
  if frame.view == STEPS_VIEW { sample = vec4f(heat_color(f32(storm.steps + deck.steps) / HOTTEST_STEPS), 0.0); }
  textureStore(samples_out, block_id, sample);

  if lightning.count > 0u {
    let of_air = mix(haze_response(ray, distance), haze_response(ray, end), transmittance);
    let response = weights.x * storm_seen.response + weights.y * deck_seen.response + of_air;
    textureStore(responses_out, block_id, min(response, vec4f(6e4)));
  }

  let before = ray.direction * deck.distance - vec3f(weather.deck.travel, 0.0) + frame.camera_travel;
  let drifted = picture_position(frame.previous_camera, before) - position;
  let motion = select(textureLoad(storm_motion, block_id, 0).xy, drifted, weights.y > weights.x);
  textureStore(motion_out, block_id, vec4f(motion, distance / 1000.0, 0.0));
}
