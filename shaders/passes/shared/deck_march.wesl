// Follows a ray through the cloud material, as the march pass does through the storms.
import package::lib::edge::{cloudy_part, step_depth};
import package::lib::ray::{Ray, point_on, span_below, span_overlap};
import package::lib::trace::{IN_MIST, OPAQUE, Tally, Trace, absorb, empty_tally, finished};
import package::passes::shared::bindings::{frame, weather};
import package::passes::shared::deck_sampling::{deck_at, deck_edge};
import package::passes::shared::material::sample_shape;

/** Metres beyond which the haze has hidden it. */
const DECK_RANGE = 320000.0;
const FLAT_STEPS = 6u;

/** The stretch of a ray to march. */
struct Course {
  ray: Ray,
  span: vec2f,
  /** Where a ray from above dips under the deck, before it comes up through it again. */
  dip: vec2f,
  steps: u32,
  /** Metres: the shortest step at the ray's origin. */
  fine: f32,
}

struct DeckTrace {
  trace: Trace,
  /** The means over what was seen. */
  albedo: vec3f,
  emission: vec3f,
}

fn course_through(ray: Ray, end: f32) -> Course {
  let span = span_overlap(span_below(ray, weather.deck.slab.y), vec2f(0.0, min(end, DECK_RANGE)));
  let dip = span_below(ray, weather.deck.slab.x);
  let start = select(span.x, dip.y, dip.x <= span.x && dip.y > span.x);
  let stop = select(span.y, dip.x, dip.x > start && dip.x < span.y && dip.y >= span.y);
  return Course(ray, vec2f(start, stop), dip, frame.quality.deck_steps, frame.quality.fine_step);
}

/** Metres to a flat deck, or 0 if the ray misses it. */
fn flat_crossing(ray: Ray, end: f32) -> f32 {
  let span = span_below(ray, weather.deck.sheet);
  let t = select(span.x, span.y, ray.origin.z < weather.deck.sheet);
  return select(t, 0.0, span.x >= span.y || t <= 0.0 || t >= min(end, DECK_RANGE));
}

/** A flat deck shows the column over each point of it, as that looks from straight below or above. */
fn course_across(ray: Ray, crossing: f32) -> Course {
  let height = weather.deck.slab.y - weather.deck.sheet;
  let way = select(vec2f(0.7, -1.0), vec2f(0.04, 1.0), ray.origin.z < weather.deck.sheet);
  let column = Ray(vec3f(point_on(ray, crossing).xy, weather.deck.sheet + way.x * height), vec3f(0.0, 0.0, way.y), 0.0);
  return Course(column, vec2f(0.0, select(0.0, 0.7 * height, crossing > 0.0)), vec2f(0.0), FLAT_STEPS, 0.16 * height);
}

/** The curtain of rain or snow under an approaching front, up to `end`. */
fn with_curtain(tally: Tally, ray: Ray, end: f32, jitter: f32) -> Tally {
  let front = weather.deck.front;
  let closing = -dot(ray.direction.xy, front.xy);
  if weather.deck.far_veil <= 0.0 || closing <= 0.0 { return tally; }
  // It starts where the deck has closed, in shafts that stand further out or further back.
  let middle = max(0.25 / front.w - front.z, 0.0) / closing;
  let shafts = sample_shape(vec3f(ray.direction.xy * middle + weather.deck.origin, 2.0 * weather.deck.time), 16000.0);
  let set_back = dot(shafts - 0.5, vec4f(2200.0, 1400.0, 700.0, 2600.0)) + 600.0 * jitter;
  let start = max(middle + set_back / closing, 0.0);
  if start >= end { return tally; }
  return absorb(tally, vec2f(start, end), 2.0 * weather.deck.far_veil * (end - start) + 1e-5, IN_MIST, 0.0);
}

/** Metres that a ray surely goes on from `t` before it has risen or fallen by `height`. */
fn reach_within(ray: Ray, t: f32, height: f32) -> f32 {
  return height / (abs(ray.direction.z + 2.0 * ray.bend * t) + sqrt(ray.bend * height));
}

fn march_deck(course: Course, jitter: vec2f) -> DeckTrace {
  var tally = empty_tally(jitter.y);
  let end = course.span.y;
  var t = course.span.x;
  if course.dip.x < 0.0 { tally = with_curtain(tally, course.ray, min(t, min(end, 40000.0)), jitter.x); }
  if t >= end { return DeckTrace(finished(tally, 0u), vec3f(1.0), vec3f(0.0)); }
  let shortening = 1.0 - 0.35 * jitter.x;
  // A short course has steps to spare, however far off it is.
  let longest = max(course.fine, min(3.0 / f32(course.steps), 0.2) * (end - t));
  // Far from a surface, a level ray seldom heads straight for it.
  let boldness = 1.8 - 2.0 * abs(course.ray.direction.z);
  var step = 0.0;
  var previous = vec2f(-30.0, 0.0);
  // Of the latest sample in cloud, and summed over what was seen. For white cloud with no glow they compile to nothing.
  var stain = mat2x3f();
  var stains = mat2x3f();
  var steps = 0u;
  loop {
    let cloud = deck_at(point_on(course.ray, t + step), true);
    let edge = deck_edge(cloud);
    if edge.x > 0.0 { stain = mat2x3f(1.0 - cloud.albedo, cloud.emission); }
    let depth = step_depth(previous, edge, step);
    if depth > 1e-5 {
      let before = tally.trace.transmittance;
      tally = absorb(tally, t + step * cloudy_part(previous.x, edge.x), depth, 0u, 0.0);
      stains += stain * (before - tally.trace.transmittance);
    }
    t += step;
    previous = edge;
    // Past half its steps a ray lengthens them, as far as it must to reach its end.
    let haste = saturate(2.0 * f32(steps) / f32(course.steps) - 1.0);
    let hurried = haste * haste * (end - t) / f32(course.steps - steps);
    let is_skipping = cloud.conservative_density <= 0.0 && cloud.softness <= 0.0;
    // A soft surface has little in it for short steps to find.
    let least = course.fine * clamp(cloud.softness / 110.0, 1.0, 2.0) + 5.0 * frame.quality.step_growth * t;
    let fine = min(least * select(1.0, 3.0, is_skipping), longest);
    let stride = max(-0.9 * cloud.depth, -boldness * cloud.depth - 200.0);
    step = max(stride, max(fine, hurried)) * shortening;
    if cloud.gap > 0.0 { step = max(step, reach_within(course.ray, t, cloud.gap)); }
    if t > course.dip.x && t < course.dip.y { step = max(step, course.dip.y - t); }
    step = min(step, end - t + 1.0);
    continuing { steps++; break if steps >= course.steps || t >= end || tally.trace.transmittance < OPAQUE; }
  }
  let means = stains * (1.0 / max(1.0 - tally.trace.transmittance, 1e-6));
  return DeckTrace(finished(tally, steps), saturate(1.0 - means[0]), means[1]);
}
