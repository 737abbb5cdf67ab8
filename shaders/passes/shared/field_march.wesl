// Follows a ray through the field. Each cloud that it meets is marched alone and joined to what was found before, so
// clouds that overlap need not be met in order.
import package::lib::cumulus::{Cumulus, cross_lobes};
import package::lib::edge::cloudy_part;
import package::lib::math::ramp;
import package::lib::ray::{Ray, point_on, span_below, span_overlap};
import package::lib::trace::{OPAQUE, Trace, empty_tally, join_traces};
import package::passes::shared::bindings::frame;
import package::passes::shared::camera::pixel_angle;
import package::passes::shared::field_density::{NO_HEAP, heap_at, heap_depth};
import package::passes::shared::field_grid::{FIELD_RANGE, field, load_cumulus, presence_of};
import package::passes::shared::field_walk::{Batch, gather, is_walked, walk_along};

/** Looks at four bounds that a ray's walk may take, for each sample that it may take. */
const LOOKS_PER_STEP = 5u;

/** The `detail` of `heap_at` for a cloud this far off, by the pixels that it spans. */
fn detail_at(size: f32, distance: f32) -> f32 {
  let pixels = size / (distance * pixel_angle() + 1e-3);
  let closeness = min(ramp(0.6 * size, 0.15 * size, distance), ramp(440.0, 880.0, pixels));
  return ramp(16.0, 32.0, pixels) + ramp(220.0, 440.0, pixels) + closeness;
}

/** The span of a ray within the most that a cloud can swell to. Over that much its bend is nothing. */
fn span_in_cumulus(cloud: ptr<function, Cumulus>, ray: Ray) -> vec2f {
  let nearest = dot(cloud.foot - ray.origin, ray.direction);
  let heading = ray.direction + vec3f(0.0, 0.0, 2.0 * ray.bend * nearest);
  let origin = point_on(ray, nearest) - cloud.foot;
  return nearest + cross_lobes(cloud, cloud.swell, cloud.sag, origin, heading, -nearest).span;
}

/** `spent` is the samples that the ray has taken in other clouds. The trace's owner is the cloud's record. */
fn march_cumulus(address: u32, ray: Ray, end: f32, spent: u32, jitter: vec2f) -> Trace {
  var cloud = load_cumulus(address);
  let span = span_overlap(span_in_cumulus(&cloud, ray), vec2f(0.0, end));
  if span.x >= span.y { return empty_tally(0.0).trace; }
  let shortening = 1.0 - 0.35 * jitter.x;
  // Steps are in sizes of the cloud, but for those near the camera, which resolve its wisps.
  let usual = frame.quality.fine_step * cloud.size / 2000.0;
  var t = span.x;
  var step = select(0.3 * cloud.swell * jitter.x, 0.0, t == 0.0);
  var previous = NO_HEAP;
  var steps = 0u;
  // The point to light is drawn by depth, which keeps the blue noise blue, and never from the noisy tails.
  let lit_depth = -log(mix(0.93, 0.12, jitter.y));
  var lit = 0.0;
  var crossed = 0.0;
  var transmittance = 1.0;
  var weighted = 0.0;
  loop {
    let heap = heap_at(&cloud, point_on(ray, t + step) - cloud.foot, detail_at(cloud.size, t));
    let depth = heap_depth(previous, heap, step);
    if depth > 1e-5 {
      let part = t + step * cloudy_part(previous.edge, heap.edge);
      if crossed < lit_depth { lit = mix(part.x, part.y, min((lit_depth - crossed) / depth, 1.0)); }
      crossed += depth;
      let left = exp(-crossed);
      weighted += (transmittance - left) * (mix(part.x, part.y, 0.4) - span.x);
      transmittance = left;
    }
    t += step;
    previous = heap;
    // Past half its samples a ray lengthens its steps, until it crosses a cloud in a few.
    let haste = saturate(2.0 * f32(spent + steps) / f32(frame.quality.field_steps) - 1.0);
    let sized = min(0.3 * usual + 0.02 * t, usual + min(4.0 * frame.quality.step_growth * t, 4.0 * usual));
    let fine = sized + 0.2 * haste * haste * cloud.size;
    // Thin cloud needs no fine steps.
    let thin = select(0.0, 0.007 * frame.quality.fine_step / (heap.extinction * max(heap.edge, 0.15)), heap.edge > 0.0);
    step = min(max(-0.9 * heap.inside, clamp(thin, fine, 2.0 * fine)) * shortening, span.y - t + 0.1);
    continuing { steps++; break if t >= span.y || transmittance < OPAQUE; }
  }
  let distance = span.x + weighted / max(1.0 - transmittance, 1e-6);
  let opacity = min((1.0 - transmittance) / (1.0 - OPAQUE), 1.0) * presence_of(cloud.foot);
  return Trace(1.0 - opacity, distance, vec2f(select(distance, lit, crossed >= lit_depth)), vec2u(address), steps);
}

fn trace_field(ray: Ray, end: f32, jitter: vec3f) -> Trace {
  var trace = empty_tally(0.0).trace;
  let reach = FIELD_RANGE / max(length(ray.direction.xy), 1e-3);
  var span = span_overlap(span_below(ray, field.band.y), vec2f(0.0, min(end, reach)));
  let beneath = span_below(ray, field.band.x);
  if beneath.x <= span.x { span.x = max(span.x, beneath.y); }
  if beneath.x < beneath.y && beneath.x > span.x && beneath.y >= span.y { span.y = min(span.y, beneath.x); }
  if span.x >= span.y { return trace; }
  var walk = walk_along(span, LOOKS_PER_STEP * frame.quality.field_steps);
  var batch: Batch;
  loop {
    gather(&walk, ray, &batch);
    var i = 0u;
    loop {
      // Past the clouds that are hidden, so that rays which have one to march do so together.
      while i < batch.count && batch.starts[i] >= walk.span.y { i++; }
      if i >= batch.count { break; }
      let own = march_cumulus(batch.records[i], ray, walk.span.y, trace.steps, jitter.xy);
      let choice = 0.001 + 0.998 * fract(jitter.z + 0.618034 * f32(trace.steps));
      trace.steps += own.steps * u32(own.transmittance >= 1.0);
      if own.transmittance < 1.0 { trace = join_traces(trace, own, choice).trace; }
      if trace.transmittance < 0.5 * OPAQUE {
        trace.transmittance = 0.0;
        walk.span.y = min(walk.span.y, max(trace.points.x, trace.points.y));
      }
      continuing { i++; break if i >= batch.count; }
    }
    continuing { break if is_walked(walk) || 2u * trace.steps >= 3u * frame.quality.field_steps; }
  }
  return trace;
}
