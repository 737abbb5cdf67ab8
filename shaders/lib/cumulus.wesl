// One cloud of the field before any noise: twelve lobes over a flat base. The engine's field/shape.ts makes them.
import package::lib::ray::FAR;

struct Cumulus {
  /** The middle of its base. Other places are relative to it. */
  foot: vec3f,
  /** Metres. */
  size: f32,
  height: f32,
  noise_offset: vec3f,
  /** How many times wider a lobe is than it is tall. */
  squash: f32,
  /** 0 for crisp and 1 for torn. */
  ragged: f32,
  extinction: f32,
  /** The most metres that noise may move the surface out from the lobes, and down from the base. */
  swell: f32,
  sag: f32,
  /** Metres that have evaporated from every lobe. */
  withered: f32,
  /** Four lobes each: the columns are x, y, z × squash and the radius. */
  lobes: array<mat4x4f, 3>,
}

fn greatest(v: vec4f) -> f32 {
  return max(max(v.x, v.y), max(v.z, v.w));
}

fn squashed(cloud: ptr<function, Cumulus>, v: vec3f) -> vec3f {
  return vec3f(v.xy, v.z * cloud.squash);
}

fn inside_four(lobes: mat4x4f, p: vec3f) -> vec4f {
  let x = lobes[0] - p.x;
  let y = lobes[1] - p.y;
  let z = lobes[2] - p.z;
  return lobes[3] - sqrt(x * x + y * y + z * z);
}

/** Metres inside the lobes, negative outside. Upward it is `squash` times too many. */
fn inside_lobes(cloud: ptr<function, Cumulus>, p: vec3f) -> f32 {
  let q = squashed(cloud, p);
  let each = max(inside_four(cloud.lobes[0], q), max(inside_four(cloud.lobes[1], q), inside_four(cloud.lobes[2], q)));
  return greatest(each) - cloud.withered;
}

/** Where a line enters and leaves each of four lobes that are `grown` metres larger. A miss enters last. */
fn spans_in_four(lobes: mat4x4f, grown: f32, origin: vec3f, direction: vec3f) -> mat2x4f {
  let x = lobes[0] - origin.x;
  let y = lobes[1] - origin.y;
  let z = lobes[2] - origin.z;
  let radius = max(lobes[3] + grown, vec4f(0.0));
  let per_square = 1.0 / dot(direction, direction);
  let middle = (x * direction.x + y * direction.y + z * direction.z) * per_square;
  let half_squared = middle * middle + (radius * radius - x * x - y * y - z * z) * per_square;
  let half = select(vec4f(-FAR), sqrt(abs(half_squared)), half_squared > vec4f(0.0));
  return mat2x4f(middle - half, middle + half);
}

struct Crossing {
  /** From where a straight ray first enters a lobe to where it last leaves one, above the base. */
  span: vec2f,
  /** Roughly the metres of that which are inside. */
  chord: f32,
}

/** Of the lobes, `grown` metres larger, above a base that is `lowered` metres lower. Only from `start` onward. */
fn cross_lobes(
  cloud: ptr<function, Cumulus>, grown: f32, lowered: f32, origin: vec3f, direction: vec3f, start: f32,
) -> Crossing {
  let to_base = -(origin.z + lowered) / select(direction.z, 1e-6, abs(direction.z) < 1e-6);
  let above = select(vec2f(start, to_base), vec2f(max(start, to_base), FAR), direction.z > -1e-6);
  let from_here = squashed(cloud, origin);
  let along = squashed(cloud, direction);
  let first = spans_in_four(cloud.lobes[0], grown - cloud.withered, from_here, along);
  let second = spans_in_four(cloud.lobes[1], grown - cloud.withered, from_here, along);
  let third = spans_in_four(cloud.lobes[2], grown - cloud.withered, from_here, along);
  let span = vec2f(
    max(-greatest(-min(first[0], min(second[0], third[0]))), above.x),
    min(greatest(max(first[1], max(second[1], third[1]))), above.y),
  );
  let chords = lengths_within(first, span) + lengths_within(second, span) + lengths_within(third, span);
  return Crossing(span, clamp(span.y - span.x, 0.0, dot(chords, vec4f(1.0))));
}

fn lengths_within(spans: mat2x4f, limits: vec2f) -> vec4f {
  return max(min(spans[1], vec4f(limits.y)) - max(spans[0], vec4f(limits.x)), vec4f(0.0));
}

/** A ray that grazes the lobes mostly slips between their billows, and so a shadow has a soft edge. */
fn depth_of_chord(cloud: ptr<function, Cumulus>, chord: f32) -> f32 {
  return cloud.extinction * chord * saturate(2.0 * chord / cloud.size) * (1.0 - 0.85 * cloud.ragged * cloud.ragged);
}
