// Striations: the lower tower flares and is cut into plates that wind up it like the thread of a screw.
import package::lib::math::{PI, ease};

struct Plates {
  strength: f32,
  /** Local height at which they end. */
  height: f32,
  count: f32,
  /** 1 if they climb anticlockwise, -1 if clockwise. */
  hand: f32,
}

/** How fully plates replace billows at a local height, 0–1. */
fn plate_share(plates: Plates, height: f32) -> f32 {
  return plates.strength * ease((1.15 - height / plates.height) / 0.55);
}

/** A gain on the body's coverage, which pushes its wall out toward the full radius. It falls with height. */
fn plate_flare(plates: Plates, height: f32) -> f32 {
  let low = saturate(1.0 - height / (1.15 * plates.height));
  return 1.0 + 2.6 * plates.strength * low * low;
}

/** About -0.5 to 0.5: a long overhang out to a lip, then a step back. `wander` bends the plates, in plates. */
fn plate_relief(plates: Plates, position: vec2f, height: f32, wander: f32) -> f32 {
  let around = atan2(position.y, position.x + 1e-3) / (2.0 * PI);
  let along = fract(height / plates.height * plates.count - plates.hand * around + wander);
  return along * ease((1.0 - along) / 0.16) * 1.2 - 0.5;
}
