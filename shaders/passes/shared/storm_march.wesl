// Follows a ray through one storm. It skips by the bounds and the proxy, closes in on a surface by the edge field, and
// integrates each step analytically (Hillaire 2016, "Physically Based Sky, Atmosphere and Cloud Rendering in
// Frostbite"). The longest ray sets the time of a frame on a large GPU, so one that is out of steps ends in the proxy.
import package::lib::edge::{cloudy_part, step_depth};
import package::lib::math::ease;
import package::lib::ray::{FAR, Ray, point_on, span_below, span_in_box, span_overlap};
import package::lib::storm::{RAIN_PART, local_direction, local_from_world};
import package::lib::trace::{IN_MIST, OPAQUE, Tally, Trace, absorb, empty_tally, finished};
import package::passes::shared::bindings::{frame, storms};
import package::passes::shared::density::{CLEAR_EDGE, clear_air, depth_between, with_rain};
import package::passes::shared::sampling::{Ahead, longest_step, look_ahead, sample_cloud, upright_from_world};

/** A sample of the density costs about as much as this many steps through clear air. */
const SAMPLE_COST = 6u;
/** Rays go in step. Those that have reached cloud wait this many steps at most for those that have not. */
const LONGEST_WAIT = 5u;

/** How far a ray has come. Its `steps` are counted in the trace. */
struct Walk {
  tally: Tally,
  t: f32,
}

/** The span over a rectangle of a storm's local space, and under the altitude `high.z`. */
fn span_in_storm(index: u32, ray: Ray, end: f32, low: vec2f, high: vec3f) -> vec2f {
  let storm = &storms.list[index];
  let footprint = span_in_box(
    local_from_world(storm, ray.origin), local_direction(storm, ray.direction),
    vec3f(low, -FAR), vec3f(high.xy, FAR),
  );
  let wanted = vec2f(0.0, end * f32(extractBits(frame.shown, index, 1u)));
  return span_overlap(span_overlap(footprint, span_below(ray, high.z)), wanted);
}

fn ahead_on(index: u32, ray: Ray, t: f32) -> Ahead {
  return look_ahead(point_on(ray, t), ray.direction + vec3f(0.0, 0.0, 2.0 * ray.bend * t), index);
}

fn walk_in_detail(index: u32, ray: Ray, span: vec2f, shortening: f32, start: Tally) -> Walk {
  let quality = frame.quality;
  let budget = SAMPLE_COST * quality.max_steps;
  var tally = start;
  var t = span.x;
  var step = 0.0;
  var fine = quality.fine_step;
  var previous = clear_air();
  var inside_at = FAR;
  var cost = 0u;
  loop {
    // Clear air has a small loop of its own, which is far cheaper than a turn of this one.
    var may_skip = previous.edge <= 0.0 && previous.mist <= 0.0 && inside_at == FAR;
    let wait_until = cost + select(LONGEST_WAIT, budget, cost == 0u);
    loop {
      if !may_skip { break; }
      let ahead = ahead_on(index, ray, t + step);
      may_skip = ahead.is_clear || step > ahead.longest_arrival;
      if may_skip {
        t += select(0.0, step, ahead.is_clear);
        step = select(0.5 * step, min(ahead.sure + ahead.hoped * shortening, span.y - t + 1.0), ahead.is_clear);
        previous.edge = select(previous.edge, CLEAR_EDGE, ahead.is_clear);
        tally.trace.steps++;
        cost++;
      }
      continuing { break if !may_skip || t >= span.y || cost >= wait_until; }
    }
    if t >= span.y || cost >= budget { break; }
    if may_skip { continue; }

    let found = sample_cloud(point_on(ray, t + step), index);
    let cloud = found.cloud;
    // A long step that lands in thick cloud is halved until it places the surface as well as a fine one.
    if cloud.edge > 0.0 && previous.edge <= 0.0 && step > 1.5 * fine && step * cloud.extinction > 1.0 {
      inside_at = t + step;
      step *= 0.5;
      continue;
    }

    let depth = depth_between(previous, cloud, step);
    if depth > 1e-5 {
      let is_mist = (previous.mist + cloud.mist) * step > depth;
      let part = select(cloudy_part(previous.edge, cloud.edge), vec2f(0.0, 1.0), is_mist);
      let mask = max(previous.mask, cloud.mask);
      tally = absorb(tally, t + step * part, depth, index + select(0u, IN_MIST, is_mist), mask);
    }

    t += step;
    previous = cloud;
    fine = quality.fine_step * storms.list[index].feature_scale + quality.step_growth * t;
    if inside_at <= t { inside_at = FAR; }
    // What lies behind thick cloud adds little to the pixel.
    let veiled = shortening * (2.0 - tally.trace.transmittance);
    // Clear air that the proxy calls near is beside a flat base or a thin sheet.
    let wary = max(fine, 60.0) / (abs(ray.direction.z) + 0.01);
    let stride = min(found.stride, select(FAR, wary, cloud.gap >= FAR));
    step = min(max(min(stride * veiled, 0.5 * (inside_at - t)), fine * veiled), span.y - t + 1.0);
    continuing {
      tally.trace.steps++;
      cost += select(SAMPLE_COST, 0u, may_skip);
      break if cost >= budget || t >= span.y || tally.trace.transmittance < OPAQUE;
    }
  }
  return Walk(tally, t);
}

fn walk_in_proxy(index: u32, ray: Ray, end: f32, shortening: f32, start: Walk) -> Tally {
  var tally = start.tally;
  var t = start.t;
  var step = 0.0;
  var previous = vec2f(0.0);
  var left = frame.quality.rough_steps;
  loop {
    let ahead = ahead_on(index, ray, t + step);
    let found = vec2f(ahead.proxy.inside / max(ahead.proxy.softness, 1.0), ahead.proxy.extinction);
    let depth = step_depth(previous, found, step);
    if depth > 1e-5 { tally = absorb(tally, t + step * cloudy_part(previous.x, found.x), depth, index, tally.mask); }
    t += step;
    previous = found;
    // Past half its steps a ray lengthens them, as far as it must to reach its end.
    let haste = saturate(1.0 - 2.0 * f32(left - 1u) / f32(frame.quality.rough_steps));
    let thin = select(0.0, min(1.0 / found.y, 3.0 * ahead.hoped), found.x > 0.0);
    let hurried = haste * haste * (end - t) / f32(left);
    step = min(max(ahead.sure + max(ahead.hoped, thin) * shortening, hurried), end - t + 1.0);
    tally.trace.steps++;
    continuing { left--; break if left == 0u || t >= end || tally.trace.transmittance < OPAQUE; }
  }
  return tally;
}

fn trace_cloud(index: u32, ray: Ray, end: f32, jitter: vec2f) -> Tally {
  let span = span_in_storm(index, ray, end, storms.list[index].grid.low.xy, storms.list[index].hull_high);
  var tally = empty_tally(jitter.y);
  if span.x >= span.y { return tally; }
  // Shortening the steps by a different amount in each pixel turns what they miss into noise that averages out.
  let shortening = 1.0 - 0.35 * jitter.x;
  let walk = walk_in_detail(index, ray, span, shortening, tally);
  tally = walk.tally;
  if walk.t < span.y && tally.trace.transmittance >= OPAQUE {
    tally = walk_in_proxy(index, ray, span.y, shortening, walk);
  }
  tally.trace = finished(tally, tally.trace.steps);
  return tally;
}

/** Rain has no surface to find, so it takes even steps. */
fn trace_rain(index: u32, ray: Ray, end: f32, jitter: vec2f) -> Trace {
  let storm = &storms.list[index];
  let rain = &storm.structure.rain;
  let lean = storm.structure.lean * ease((rain.top - storm.bottom) / storm.height);
  let span = span_in_storm(index, ray, end, rain.low.xy, rain.high + vec3f(lean, 0.0, 0.0));
  var tally = empty_tally(jitter.y);
  if span.x >= span.y || rain.extinction <= 0.0 { return tally.trace; }
  let wanted = ceil((span.y - span.x) / longest_step(index, vec3f(0.0)));
  let steps = min(u32(wanted), frame.quality.rough_steps);
  let step = (span.y - span.x) / f32(steps);
  var i = 0u;
  loop {
    let t = span.x + step * f32(i);
    let upright = upright_from_world(index, point_on(ray, t + step * jitter.x));
    let depth = step * with_rain(clear_air(), index, upright, RAIN_PART).mist;
    if depth > 1e-5 { tally = absorb(tally, vec2f(t, t + step), depth, index + IN_MIST, 0.0); }
    continuing { i++; break if i >= steps || tally.trace.transmittance < OPAQUE; }
  }
  return finished(tally, i);
}
