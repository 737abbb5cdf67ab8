// What the march found along one ray, and the texel that carries it to the lighting.

const IN_MIST = 8u;
/** A ray stops at this transmittance, and the rest is taken as opaque. */
const OPAQUE = 0.025;

struct Trace {
  transmittance: f32,
  /** Mean distance of what was seen, metres. */
  distance: f32,
  /** Distances of the two points to light, and their storms, with `IN_MIST` added for a point in rain or dust. */
  points: vec2f,
  owners: vec2u,
  steps: u32,
}

/** A trace in the making. */
struct Tally {
  trace: Trace,
  /** Each reservoir's random number, stretched back to 0–1 after every choice. */
  choices: vec2f,
  /** The mean of the rings' mask over what was seen. */
  mask: f32,
}

fn empty_tally(jitter: f32) -> Tally {
  return Tally(Trace(1.0, 0.0, vec2f(0.0), vec2u(0u), 0u), 0.49995 * (vec2f(0.0, 1.0) + jitter), 0.0);
}

/** Adds a stretch of cloud, `part` metres along the ray, of optical depth `depth`. */
fn absorb(before: Tally, part: vec2f, depth: f32, owner: u32, mask: f32) -> Tally {
  var trace = before.trace;
  let opacity = 1.0 - exp(-depth);
  let weight = trace.transmittance * opacity;
  trace.transmittance -= weight;
  // Rounding must not leave the first stretch without the points.
  let share = select(min(weight / (1.0 - trace.transmittance), 1.0), 1.0, before.trace.transmittance >= 1.0);
  let kept = 1.0 - share;
  let chosen = before.choices >= vec2f(kept);
  let choices = min(select(before.choices / max(kept, 1e-9), (before.choices - kept) / share, chosen), vec2f(0.9999));
  let into = -log(1.0 - choices * opacity) / depth;
  trace.points = select(trace.points, part.x + (part.y - part.x) * into, chosen);
  trace.owners = select(trace.owners, vec2u(owner), chosen);
  trace.distance = mix(trace.distance, mix(part.x, part.y, 0.4), share);
  return Tally(trace, choices, mix(before.mask, mask, share));
}

fn finished(tally: Tally, steps: u32) -> Trace {
  var trace = tally.trace;
  trace.steps = steps;
  trace.transmittance = max(1.0 - (1.0 - trace.transmittance) / (1.0 - OPAQUE), 0.0);
  return trace;
}

/** What each of a trace's two points adds to the pixel. Points are drawn by opacity, so counting them tells. */
fn point_weights(own: Trace, other: Trace) -> vec2f {
  let hidden = 0.5 * (vec2f(other.points.xx < own.points) + vec2f(other.points.yy < own.points));
  return 0.5 * (1.0 - own.transmittance) * (1.0 - (1.0 - other.transmittance) * hidden);
}

struct Joined {
  trace: Trace,
  /** How much of what shows is the first trace's: all of it, if neither has cloud. */
  share: f32,
}

/** Two clouds on one ray absorb independently, and a point counts as far as the other's points leave it in view. */
fn join_traces(first: Trace, second: Trace, jitter: f32) -> Joined {
  let weights = vec4f(point_weights(first, second), point_weights(second, first));
  let sums = vec3f(weights.x, weights.x + weights.y, weights.x + weights.y + weights.z);
  let total = sums.z + weights.w;
  let draws = 0.5 * total * (vec2f(0.0, 1.0) + jitter);
  let chosen = vec2u(dot(vec3u(sums <= draws.xxx), vec3u(1u)), dot(vec3u(sums <= draws.yyy), vec3u(1u)));
  let points = vec4f(first.points, second.points);
  let owners = vec4u(first.owners, second.owners);
  let share = select(sums.y / total, 1.0, total <= sums.y);
  let trace = Trace(
    first.transmittance * second.transmittance, mix(second.distance, first.distance, share),
    vec2f(points[chosen.x], points[chosen.y]), vec2u(owners[chosen.x], owners[chosen.y]), first.steps + second.steps,
  );
  return Joined(trace, share);
}

/** A power of two. GPUs divide by way of a reciprocal, and any other scale leaves clear air a trace of opacity. */
const CLEAR = 32768.0;

fn pack_trace(trace: Trace) -> vec4u {
  let small = u32(trace.transmittance * CLEAR + 0.5) | (trace.owners.x << 16u) | (trace.owners.y << 20u)
    | (min(trace.steps, 255u) << 24u);
  return vec4u(bitcast<vec3u>(vec3f(trace.points, trace.distance)), small);
}

fn unpack_trace(texel: vec4u) -> Trace {
  let distances = bitcast<vec3f>(texel.xyz);
  let owners = vec2u(extractBits(texel.w, 16u, 4u), extractBits(texel.w, 20u, 4u));
  return Trace(f32(texel.w & 0xffffu) / CLEAR, distances.z, distances.xy, owners, texel.w >> 24u);
}
