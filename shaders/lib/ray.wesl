// Rays over a curved Earth. Positions are (east, north) of the camera and altitude, in metres. In those coordinates
// the ground is flat and a straight ray is a parabola, true to within a metre at 100 km.

const EARTH_RADIUS = 6360000.0;
const FAR = 1e8;

struct Ray {
  origin: vec3f,
  direction: vec3f,
  /** Altitude gained per metre squared of travel. */
  bend: f32,
}

fn view_ray(altitude: f32, direction: vec3f) -> Ray {
  return Ray(vec3f(0.0, 0.0, altitude), direction, max(dot(direction.xy, direction.xy), 1e-6) / (2.0 * EARTH_RADIUS));
}

fn point_on(ray: Ray, t: f32) -> vec3f {
  return ray.origin + ray.direction * t + vec3f(0.0, 0.0, ray.bend * t * t);
}

/** The span of a view ray that lies below `altitude`. Empty spans have x >= y. */
fn span_below(ray: Ray, altitude: f32) -> vec2f {
  let above = ray.origin.z - altitude;
  let discriminant = ray.direction.z * ray.direction.z - 4.0 * ray.bend * above;
  if discriminant <= 0.0 { return vec2f(FAR, -FAR); }
  // This form of the roots does not cancel when the bend is tiny.
  let q = -0.5 * (ray.direction.z + select(-1.0, 1.0, ray.direction.z >= 0.0) * sqrt(discriminant));
  return vec2f(min(q / ray.bend, above / q), max(q / ray.bend, above / q));
}

/** Metres to the ground, or FAR. */
fn ground_distance(ray: Ray) -> f32 {
  return select(FAR, span_below(ray, 0.0).x, ray.direction.z < 0.0);
}

/** The span of a straight ray inside an axis-aligned box. */
fn span_in_box(origin: vec3f, direction: vec3f, low: vec3f, high: vec3f) -> vec2f {
  let inverse = 1.0 / select(direction, vec3f(1e-9), abs(direction) < vec3f(1e-9));
  let enter = min((low - origin) * inverse, (high - origin) * inverse);
  let leave = max((low - origin) * inverse, (high - origin) * inverse);
  return vec2f(max(enter.x, max(enter.y, enter.z)), min(leave.x, min(leave.y, leave.z)));
}

fn span_overlap(a: vec2f, b: vec2f) -> vec2f {
  return vec2f(max(a.x, b.x), min(a.y, b.y));
}

/** The smallest span that holds `whole` and, unless it is empty, `part`. */
fn span_cover(whole: vec2f, part: vec2f) -> vec2f {
  return select(whole, vec2f(min(whole.x, part.x), max(whole.y, part.y)), part.x < part.y);
}
