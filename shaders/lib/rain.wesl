// The rain core: a slanting column of mist.
import package::lib::math::ease;

struct Rain {
  low: vec3f,
  high: vec3f,
  center: vec2f,
  radius: f32,
  top: f32,
  /** The share of the way down that it has come. */
  fallen: f32,
  /** Per metre at its heaviest. */
  extinction: f32,
}

/** Where the drops at a point left the cloud, in radii from the middle. The outflow sweeps them toward the updraft. */
fn rain_source(rain: Rain, p: vec3f) -> vec2f {
  let fallen = saturate(1.0 - p.z / rain.top);
  return (p.xy - rain.center + vec2f(rain.top * fallen * (0.2 + 0.3 * fallen), 0.0)) / rain.radius;
}

/** Extinction per metre. `shafts` and `streaks` are noises of the source, about -0.5 to 0.5. */
fn rain_extinction(rain: Rain, p: vec3f, shafts: f32, streaks: f32) -> f32 {
  let inward = 1.0 - length(rain_source(rain, p));
  let body = ease((inward + 0.4 * shafts) / 0.55) * ease((inward + 0.2) / 0.2);
  let down = 1.0 - p.z / rain.top;
  let arrived = ease((2.0 * rain.fallen - down + (shafts + streaks) * (1.0 - rain.fallen)) / 0.6);
  return rain.extinction * body * 0.55 * exp2(4.5 * (shafts + streaks)) * ease(down / 0.3) * arrived;
}
