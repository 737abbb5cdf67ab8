// A box whose cells are finest at the origin and grow outward, so that one small grid resolves a storm's tower and
// still reaches the end of its anvil. Each axis is warped by w = x / (knee + |x|).

struct WarpedBox {
  /** Corners, metres. */
  low: vec3f,
  high: vec3f,
  /** Distance from the origin at which cells are four times their finest size, metres. */
  knee: vec3f,
  /** unit = w × scale + offset maps the box to 0–1. */
  scale: vec3f,
  offset: vec3f,
}

fn unit_from_box(box: WarpedBox, p: vec3f) -> vec3f {
  return p / (box.knee + abs(p)) * box.scale + box.offset;
}

fn box_from_unit(box: WarpedBox, unit: vec3f) -> vec3f {
  let w = (unit - box.offset) / box.scale;
  return box.knee * w / (1.0 - abs(w));
}

/** Metres from `p` to the box; 0 inside it. */
fn distance_to_box(box: WarpedBox, p: vec3f) -> f32 {
  return length(p - clamp(p, box.low, box.high));
}
