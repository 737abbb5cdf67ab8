// A column of cloud with one domed end and one flat end: a flanking tower, the overshoot, the wall cloud.

/** The support at which the surface of a cloud lies, on average. */
const SURFACE_SUPPORT = 0.42;

struct Puff {
  /** On the axis, where the dome begins. */
  center: vec3f,
  per_ramp: f32,
  /** z is negative for a dome that hangs. */
  per_radius: vec3f,
  gain: f32,
  /** As in `Envelope`: ice, ragged, turning, reach. */
  traits: vec4f,
  /** Altitude of the flat end. */
  end: f32,
  per_end_fade: f32,
  /** 1 if it is absent where the body has an eye. */
  over_body: f32,
  /** How far the striations carry on over it, 0–1. */
  plated: f32,
  /** The share of its height that it has grown to, from its flat end. */
  @size(16) grown: f32,
}

fn puff_side(puff: Puff, p: vec3f) -> f32 {
  let q = (p - puff.center) * puff.per_radius;
  return puff.gain * saturate(SURFACE_SUPPORT + (1.0 - length(vec3f(q.xy, max(q.z, 0.0)))) * puff.per_ramp);
}

fn puff_end(puff: Puff, altitude: f32) -> f32 {
  return saturate((altitude - puff.end) * puff.per_end_fade);
}

/** The point of the whole puff that has got as far as `p` in one that is still growing. */
fn when_grown(puff: Puff, p: vec3f) -> vec3f {
  return vec3f(p.xy, p.z + (p.z - puff.end) * (1.0 / max(puff.grown, 1e-3) - 1.0));
}

/** The greatest support in a box. Both factors fall steadily along each axis, so their peaks are easy to find. */
fn puff_peak(puff: Puff, low: vec3f, high: vec3f) -> f32 {
  return puff_side(puff, clamp(puff.center, low, high)) * max(puff_end(puff, low.z), puff_end(puff, high.z));
}
