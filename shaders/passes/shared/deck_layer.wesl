// Marches and lights the cloud material along the ray of one block.
import package::lib::deck::FLAT_DECK;
import package::lib::false_color::{LIGHT_VIEW, OPACITY_VIEW, STEPS_VIEW};
import package::lib::ray::point_on;
import package::lib::trace::{IN_MIST, Trace};
import package::passes::shared::bindings::{frame, sky_light, weather};
import package::passes::shared::camera::{block_noise, block_position, pixel_ray};
import package::passes::shared::cloud_layer::{CloudLayer, seen_layer};
import package::passes::shared::deck_light::lit_cloud;
import package::passes::shared::deck_march::{course_across, course_through, flat_crossing, march_deck};
import package::passes::shared::deck_probe::probe_deck;
import package::passes::shared::flash_light::CloudLight;
import package::passes::shared::material_guard::has_run_away;
import package::passes::shared::sky::sky_place;
import package::passes::shared::surface::ray_end;

fn deck_layer(block_id: vec2u) -> CloudLayer {
  let position = block_position(block_id);
  let ray = pixel_ray(position);
  let end = ray_end(ray, position);
  let jitter = block_noise(block_id + vec2u(11u, 29u));
  let is_flat = weather.deck.mode == FLAT_DECK;
  let crossing = flat_crossing(ray, end);
  var course = course_through(ray, end);
  if is_flat { course = course_across(ray, crossing); }
  let found = march_deck(course, vec2f(select(jitter.x, 0.0, is_flat), jitter.y));
  var trace = found.trace;

  var light: CloudLight;
  if trace.transmittance < 1.0 && frame.view != STEPS_VIEW && frame.view != OPACITY_VIEW {
    let is_second = jitter.z < 0.5;
    let world = point_on(course.ray, select(trace.points.x, trace.points.y, is_second));
    light = lit_cloud(world, ray.direction, probe_deck(world, trace.distance));
    if frame.view != LIGHT_VIEW {
      light = CloudLight(light.radiance * found.albedo + found.emission, light.response * found.albedo.rgbg);
      if select(trace.owners.x, trace.owners.y, is_second) == IN_MIST { light.radiance = 0.55 * sky_light.overcast; }
    }
  }
  if is_flat { trace = Trace(trace.transmittance, crossing, vec2f(crossing), vec2u(0u), trace.steps); }
  // A magenta veil shows where a user's loop did not end.
  if has_run_away() {
    let start = select(course.span.x, crossing, is_flat);
    trace = Trace(0.5, start, vec2f(start), vec2u(0u), trace.steps);
    light = CloudLight(vec3f(1.0, 0.0, 1.0), vec4f(0.0));
  }
  return seen_layer(sky_place(ray.direction), trace, light);
}
