// A painted wind displaces the noise. Two copies drift with it half a cycle apart, and each is faded out while it
// jumps back, which keeps the displacement bounded (Vlachos 2010, "Water Flow in Portal 2").

struct Flow {
  /** The largest displacement east, north and up, metres. */
  strength: vec3f,
  /** Place in the cycle, 0–1, and the cycles since the previous frame. */
  phase: f32,
  /** Of the three layers, as shares of the cloud layer. */
  heights: vec3f,
  advance: f32,
  /** Its place in the texture: three layers, of which it fills a square of side `share`. Texels are `texel` wide. */
  first_layer: f32,
  share: f32,
  texel: f32,
  /** 0 when the flow is off or has no paint. */
  is_painted: u32,
}

/** How the noise at a point is displaced, metres. */
struct Drift {
  /** Of the first copy, and of the second from the first. */
  offset: vec3f,
  lead: vec3f,
  /** The second copy's share. It is 0 where nothing flows. */
  weight: f32,
}

/** 0 in the lower layer and 2 in the upper. Linear filtering between them gives weights that sum to 1. */
fn flow_level(flow: Flow, height: f32) -> f32 {
  let crossed = saturate((height - flow.heights.xy) / max(flow.heights.yz - flow.heights.xy, vec2f(1e-6)));
  return crossed.x + crossed.y;
}

/** `reach` is the largest displacement at the point, and `phase` its place in the cycle. */
fn drift_of(reach: vec3f, phase: f32) -> Drift {
  let swing = 2.0 * fract(phase) - 1.0;
  let weight = select(0.0, abs(swing), dot(reach, reach) > 0.0);
  return Drift(reach * swing, reach * select(1.0, -1.0, swing >= 0.0), weight);
}

/**
 * The contrast that each channel of a noise keeps when its two copies are mixed, `cells` of its cells apart. Dividing
 * by it is what stops the cloud from pulsing. Copies that lie close together are alike, and lose none.
 */
fn mixed_contrast(drift: Drift, cells: vec4f) -> vec4f {
  let likeness = exp2(-13.0 * cells * cells);
  return sqrt(1.0 - 2.0 * drift.weight * (1.0 - drift.weight) * (1.0 - likeness));
}
