// Follows a view ray through the storms' density. It skips by the bounds, closes in on a surface by the edge field,
// and integrates each step analytically (Hillaire 2016, "Physically Based Sky, Atmosphere and Cloud Rendering in
// Frostbite"). It does no lighting: it picks up to four points in proportion to what each step adds to the pixel, by
// stratified reservoir sampling, so that all the rays of a group light theirs together afterwards.
import package::lib::edge::cloudy_part;
import package::lib::ray::{FAR, Ray, point_on, span_below, span_cover, span_in_box, span_overlap};
import package::lib::storm::{local_direction, local_from_world};
import package::passes::shared::bindings::{frame, storms};
import package::passes::shared::density::{clear_air, depth_between};
import package::passes::shared::sampling::sample_storms;

/** A ray stops at this transmittance, and the rest is taken as opaque. */
const OPAQUE = 0.015;

struct Trace {
  transmittance: f32,
  /** Means over what was seen: its distance in metres, and the rings' mask. */
  distance: f32,
  mask: f32,
  /** Distances of the points to light, and their storms. */
  points: vec4f,
  owners: vec4u,
  steps: u32,
}

fn trace_storms(ray: Ray, end: f32, jitter: vec2f) -> Trace {
  var span = vec2f(FAR, 0.0);
  var among = 0u;
  for (var index = 0u; index < frame.storm_count; index++) {
    let storm = &storms.list[index];
    let footprint = span_in_box(
      local_from_world(storm, ray.origin), local_direction(storm, ray.direction),
      vec3f(storm.grid.low.xy, -FAR), vec3f(storm.hull_high.xy, FAR),
    );
    let part = span_overlap(span_overlap(footprint, span_below(ray, storm.grid.high.z)), vec2f(0.0, end));
    span = span_cover(span, part);
    among |= u32(part.x < part.y) << index;
  }

  let quality = frame.quality;
  var trace = Trace(1.0, 0.0, 0.0, vec4f(0.0), vec4u(0u), 0u);
  var choices = min((vec4f(0.0, 1.0, 2.0, 3.0) + jitter.y) / f32(quality.light_points), vec4f(0.9999));
  var t = span.x;
  var step = 0.0;
  var fine = 0.0;
  var previous = clear_air();
  var owner = 0u;
  var inside_at = FAR;
  for (; trace.steps < quality.max_steps && t < span.y; trace.steps++) {
    let found = sample_storms(point_on(ray, t + step), among);
    let cloud = found.cloud;
    // A long step that lands in cloud is halved until it places the surface as well as a fine one.
    if cloud.edge > 0.0 && previous.edge <= 0.0 && step > 1.5 * fine && step * cloud.extinction > 1.0 {
      inside_at = t + step;
      step *= 0.5;
      continue;
    }

    let depth = depth_between(previous, cloud, step);
    if depth > 1e-5 {
      let opacity = 1.0 - exp(-depth);
      let weight = trace.transmittance * opacity;
      trace.transmittance -= weight;
      let share = min(weight / (1.0 - trace.transmittance), 1.0);
      let kept = 1.0 - share;
      let chosen = choices >= vec4f(kept);
      choices = min(select(choices / max(kept, 1e-9), (choices - kept) / share, chosen), vec4f(0.9999));
      let part = t + step * select(vec2f(0.0, 1.0), cloudy_part(previous.edge, cloud.edge), max(previous.edge, cloud.edge) > 0.0);
      let into = -log(1.0 - choices * opacity) / depth;
      trace.points = select(trace.points, part.x + (part.y - part.x) * into, chosen);
      trace.owners = select(trace.owners, vec4u(select(owner, found.storm, cloud.edge > previous.edge || cloud.mist > 0.0)), chosen);
      trace.distance = mix(trace.distance, mix(part.x, part.y, 0.4), share);
      trace.mask = mix(trace.mask, max(previous.mask, cloud.mask), share);
      if trace.transmittance < OPAQUE { break; }
    }

    t += step;
    previous = cloud;
    owner = found.storm;
    // A ray that is running out of steps lengthens them to reach its end.
    let hurry = select(0.0, (span.y - t) / f32(quality.max_steps - trace.steps), 4u * trace.steps > 3u * quality.max_steps);
    fine = max(quality.fine_step * storms.list[found.storm].feature_scale + quality.step_growth * t, hurry);
    if inside_at <= t { inside_at = FAR; }
    step = max(min(found.stride, 0.5 * (inside_at - t)), fine);
    // Shortening the steps by a different amount in each pixel turns what they miss into noise that averages out.
    step *= 1.0 - 0.3 * jitter.x;
  }
  trace.transmittance = max(trace.transmittance - OPAQUE, 0.0) / (1.0 - OPAQUE);
  return trace;
}
