// Grass within a few metres of the camera.
import package::passes::shared::bindings::{carrier_noise, tiled};

/** Metres between its rows. */
const BLADE_ROWS = 0.25;

/** A row of grass where a ray crosses it, `rows` rows before it meets the ground at `p`. */
fn blade_row(p: vec2f, heading: vec2f, steepness: f32, rows: f32, row: f32) -> vec3f {
  let back = rows * BLADE_ROWS / abs(heading.y);
  let height = back * steepness;
  let along = p.x - heading.x * back + 0.6 * height * (fract(0.618 * row) - 0.5);
  let at = vec3f(along / 0.3, mix(0.6, 3.3, steepness * steepness) * height, 0.382 * row);
  return textureSampleLevel(carrier_noise, tiled, at, 0.0).xyz - 0.5;
}

/** Light and dark blades, around 0. They stand up, so they are drawn on rows of low, ragged screens. */
fn blades_at(position: vec2f, away: vec2f, steepness: f32, width: f32) -> f32 {
  let fade = saturate(vec3f(0.09, 0.04, 0.019) / width - 0.8) * saturate(BLADE_ROWS * steepness / width - 0.4);
  if fade.x <= 0.0 { return 0.0; }
  let is_north = abs(away.y) > abs(away.x);
  let p = select(position.yx, position, is_north);
  let heading = select(away.yx, away, is_north);
  let rows = p.y * sign(heading.y) / BLADE_ROWS;
  let part = fract(rows);
  let roots = blade_row(p, heading, steepness, part, floor(rows));
  let tips = blade_row(p, heading, steepness, part + 1.0, floor(rows) - 1.0);
  let is_tip = saturate(6.0 * (0.5 + dot(tips, vec3f(0.9, 0.9, 0.7)) - part) + 0.5);
  return dot(mix(roots, tips, is_tip) * fade, vec3f(0.35, 0.5, 0.6)) + 0.3 * fade.x * (part + is_tip - 1.0);
}
