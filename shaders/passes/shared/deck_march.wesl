// Follows a ray through the deck, as the march pass does through the storms.
import package::lib::deck::{FLAT_DECK, NO_DECK, column_top};
import package::lib::edge::cloudy_part;
import package::lib::ray::{Ray, point_on, span_below, span_overlap};
import package::lib::trace::{IN_MIST, OPAQUE, Tally, Trace, absorb, empty_tally, finished};
import package::passes::shared::bindings::{carrier_noise, frame, tiled, weather};
import package::passes::shared::deck_density::{column_at, deck_at, deck_depth_between, deck_in};

/** Metres beyond which the haze has hidden it. */
const DECK_RANGE = 320000.0;

/** Adds the curtain of rain or snow under an approaching front, up to `end`. */
fn with_curtain(tally: Tally, ray: Ray, end: f32, jitter: f32) -> Tally {
  let front = weather.deck.front;
  let closing = -dot(ray.direction.xy, front.xy);
  if weather.deck.far_veil <= 0.0 || closing <= 0.0 { return tally; }
  // It starts where the deck has closed, in shafts that stand further out or further back.
  let middle = max(0.25 / front.w - front.z, 0.0) / closing;
  let along = (ray.direction.xy * middle + weather.deck.origin) / 16000.0;
  let shafts = textureSampleLevel(carrier_noise, tiled, vec3f(along, weather.deck.age), 0.0) - 0.5;
  let start = max(middle + (dot(shafts, vec4f(2200.0, 1400.0, 700.0, 2600.0)) + 600.0 * jitter) / closing, 0.0);
  if start >= end { return tally; }
  return absorb(tally, vec2f(start, end), 2.0 * weather.deck.far_veil * (end - start) + 1e-5, IN_MIST, 0.0);
}

fn march_deck(ray: Ray, end: f32, jitter: vec2f) -> Trace {
  var tally = empty_tally(jitter.y);
  let span = span_overlap(span_below(ray, weather.deck.slab.y), vec2f(0.0, min(end, DECK_RANGE)));
  let beneath = span_below(ray, weather.deck.slab.x);
  let most = frame.quality.deck_steps;
  let shortening = 1.0 - 0.35 * jitter.x;
  var t = select(span.x, beneath.y, beneath.x <= span.x && beneath.y > span.x);
  if beneath.x <= 0.0 { tally = with_curtain(tally, ray, min(t, min(span.y, 40000.0)), jitter.x); }
  if t >= span.y { return finished(tally, 0u); }
  var step = 0.0;
  var previous = -30.0;
  var steps = 0u;
  loop {
    let cloud = deck_at(point_on(ray, t + step), true);
    let depth = deck_depth_between(previous, cloud.edge, step);
    if depth > 1e-5 { tally = absorb(tally, t + step * cloudy_part(previous, cloud.edge), depth, 0u, 0.0); }
    t += step;
    previous = cloud.edge;
    // Past half its steps a ray lengthens them, as far as it must to reach its end.
    let haste = saturate(2.0 * f32(steps) / f32(most) - 1.0);
    let hurried = haste * haste * (span.y - t) / f32(most - steps);
    let fine = max(frame.quality.fine_step + 5.0 * frame.quality.step_growth * t, hurried);
    step = max(-0.9 * cloud.inside, fine) * shortening;
    // A ray from above may dip under the deck and come up through it again.
    if t > beneath.x && t < beneath.y { step = max(step, beneath.y - t); }
    step = min(step, span.y - t + 1.0);
    continuing { steps++; break if steps >= most || t >= span.y || tally.trace.transmittance < OPAQUE; }
  }
  return finished(tally, steps);
}

/** One sample where the ray crosses the base. */
fn cross_flat_deck(ray: Ray, end: f32) -> Trace {
  let altitude = weather.deck.ahead.base;
  let span = span_below(ray, altitude);
  let t = select(span.x, span.y, ray.origin.z < altitude);
  if span.x >= span.y || t <= 0.0 || t >= min(end, DECK_RANGE) { return empty_tally(0.0).trace; }
  let column = column_at(point_on(ray, t).xy);
  let cloud = deck_in(column, vec3f(point_on(ray, t).xy, column.layer.base + 0.07 * column.layer.thickness), true);
  let metres = max(cloud.inside + 10.0, 0.0) * (0.15 + column_top(column.depth));
  return Trace(exp(-weather.deck.extinction * metres), t, vec2f(t), vec2u(0u), 1u);
}

fn trace_deck(ray: Ray, end: f32, jitter: vec2f) -> Trace {
  if weather.deck.mode == NO_DECK { return empty_tally(0.0).trace; }
  if weather.deck.mode == FLAT_DECK { return cross_flat_deck(ray, end); }
  return march_deck(ray, end, jitter);
}

/** The point to light for a distance that a trace found. In a flat deck it is on the side that the camera sees. */
fn lit_point(ray: Ray, t: f32) -> vec3f {
  let p = point_on(ray, t);
  if weather.deck.mode != FLAT_DECK { return p; }
  let column = column_at(p.xy);
  let top = column.layer.thickness * column_top(column.depth);
  return vec3f(p.xy, column.layer.base + select(top, 0.3 * top * exp2(-max(column.depth, 0.0)), ray.origin.z < p.z));
}
