// The clouds' shadows on the air: light shafts, and the gloom under a base.
import package::lib::cloud_scattering::sun_through;
import package::lib::deck::{NO_DECK, covered, layer_at};
import package::lib::ray::{FAR, Ray, point_on, span_below, span_cover, span_in_box, span_overlap};
import package::lib::storm::{light_from_world, local_direction};
import package::passes::shared::bindings::{frame, is_spent, next_storm, storms, weather};
import package::passes::shared::shadow::{openings_at, sun_depth};
import package::passes::shared::sky::haze_radiance;

/** The sunlit haze on a ray that takes the quality's number of steps. */
const USUAL_STAKE = 0.05;
const MOST_STEPS = 10.0;

/** The share of its light that haze keeps, given the shares of sun and sky that reach it and how much is sunlight. */
fn haze_light(sun_share: f32, sky_share: f32, direct: f32) -> f32 {
  return mix(mix(0.1, 1.0, sky_share * sky_share) * mix(0.8, 1.0, sun_share), sun_share, direct);
}

/** The span of a ray that any cloud could shade. */
fn shaded_span(ray: Ray, end: f32) -> vec2f {
  let under_deck = span_overlap(span_below(ray, weather.deck.cascades[0].top), vec2f(0.0, min(end, 60000.0)));
  var span = span_cover(vec2f(FAR, 0.0), select(under_deck, vec2f(0.0), weather.deck.mode == NO_DECK));
  if frame.shown == 0u { return span; }
  var left = frame.shown;
  loop {
    let index = next_storm(left);
    let storm = &storms.list[index];
    let direction = storm.light_from_local * local_direction(storm, ray.direction);
    let margin = vec3f(2.0 * storm.radius);
    let high = storm.light.high + margin + vec3f(6.0 * storm.height, 0.0, 0.0);
    let prism = span_in_box(light_from_world(storm, ray.origin), direction, storm.light.low - margin, high);
    span = span_cover(span, span_overlap(span_overlap(prism, span_below(ray, storm.grid.high.z)), vec2f(0.0, end)));
    continuing { left &= left - 1u; break if is_spent(left); }
  }
  return span;
}

/**
 * The haze radiance that shadows remove from a ray up to `end`. Beyond the cloud at `cloud_distance` only
 * `transmittance` of it would have been seen.
 */
fn lost_haze(ray: Ray, place: vec2f, end: f32, cloud_distance: f32, transmittance: f32, jitter: f32) -> vec3f {
  let span = shaded_span(ray, end);
  if span.x >= span.y { return vec3f(0.0); }
  // Steps hold about equal shares of the haze that shows. It thins with height and hides what lies behind it.
  let thinning = 1.0 / 70000.0 + max(ray.direction.z, 0.0) / 9000.0;
  let split = clamp(cloud_distance, span.x, span.y);
  let reached = 1.0 - exp(-thinning * (vec2f(split, span.y) - span.x));
  let at_split = haze_radiance(place, split);
  var near = haze_radiance(place, span.x).rgb;
  // Their number goes with the sunlight that is at stake: little on a short ray, and much toward the sun.
  let shown_haze = mix(at_split, haze_radiance(place, span.y), transmittance);
  let stake = max(shown_haze.g - near.g, 0.0) * shown_haze.a;
  let steps = u32(clamp(ceil(f32(frame.quality.haze_steps) * sqrt(stake / USUAL_STAKE)), 1.0, MOST_STEPS));
  let step = mix(reached.x, reached.y, transmittance) / f32(steps);
  // The tables already hold the shadow of a deck that is closed over the camera.
  let closed = covered(layer_at(&weather.deck, vec2f(0.0)), 0.0);
  var lost = vec3f(0.0);
  var i = 0u;
  loop {
    let shown = (f32(i) + vec2f(jitter, 1.0)) * step;
    let shares = min(shown, vec2f(reached.x)) + max(shown - reached.x, vec2f(0.0)) / max(transmittance, 1e-3);
    let ends = min(span.x - log(max(1.0 - shares, vec2f(1e-9))) / thinning, vec2f(span.y));
    let haze = haze_radiance(place, ends.y);
    let far = select(haze.rgb, mix(at_split.rgb, haze.rgb, transmittance), ends.y > split);
    let world = point_on(ray, ends.x);
    let sun_share = mix(sun_through(sun_depth(world)), 1.0, closed);
    let roofed = saturate(covered(layer_at(&weather.deck, world.xy), world.z) - closed);
    let sky_share = mix(openings_at(world).sky, 1.0, 0.5 * closed) * (1.0 - 0.45 * roofed);
    lost += (far - near) * (1.0 - haze_light(sun_share, sky_share, haze.a));
    near = far;
    continuing { i++; break if i >= steps; }
  }
  return lost;
}
