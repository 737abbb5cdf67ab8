const PI = 3.14159265;

/** 0 at `low`, 1 at `high`, linear between and clamped outside. */
fn ramp(low: f32, high: f32, x: f32) -> f32 {
  return saturate((x - low) / (high - low));
}

/** Hermite easing of a value that is clamped to 0–1 first. Unlike `smoothstep` it takes falling ramps. */
fn ease(x: f32) -> f32 {
  let t = saturate(x);
  return t * t * (3.0 - 2.0 * t);
}

/** The (cosine, sine) of an angle in radians. */
fn rotor(angle: f32) -> vec2f {
  return vec2f(cos(angle), sin(angle));
}

/** Turns `v` anticlockwise by a (cosine, sine) pair. */
fn turn(v: vec2f, by: vec2f) -> vec2f {
  return vec2f(v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x);
}

fn unturn(v: vec2f, by: vec2f) -> vec2f {
  return turn(v, vec2f(by.x, -by.y));
}

fn luminance(color: vec3f) -> f32 {
  return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

/** Direction `index` of `count` spread evenly over the sphere on a golden-angle spiral, from the top down. */
fn sphere_direction(index: u32, count: u32) -> vec3f {
  let z = 1.0 - (2.0 * f32(index) + 1.0) / f32(count);
  return vec3f(rotor(f32(index) * 2.39996323) * sqrt(1.0 - z * z), z);
}
