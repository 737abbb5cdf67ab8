// Rows of trees along the edges of the fields, for scale. Each row is a flat screen with a leafy outline, so a ray
// meets at most one at each grid line that it crosses. They are left out close by and from high up, where that shows.
import package::lib::math::{ease, ramp};
import package::lib::ray::{Ray, point_on, span_below};
import package::passes::shared::bindings::{carrier_noise, frame, tiled};
import package::passes::shared::camera::pixel_angle;
import package::passes::shared::ground::LAND_PERIOD;
import package::passes::shared::surface::{has_terrain, height_at};

/** Metres. */
const TREE_HEIGHT = 16.0;
const ROW_SPACING = 400.0;
const HIGHEST_VIEW = 1500.0;
const NEAREST_ROW = 220.0;
const MOST_ROWS = 7;

struct Trees {
  /** Share of the pixel, and the mean distance of that share. */
  cover: f32,
  distance: f32,
  /** How much of the sky's light reaches the leaves that show, 0–1. */
  openness: f32,
}

fn row_noise(row: f32, along: f32, up: f32) -> vec4f {
  return textureSampleLevel(carrier_noise, tiled, vec3f(along, row + up, 0.618 * row + 0.2 * along), 0.0);
}

fn are_trees_drawn() -> bool {
  return frame.altitude <= HIGHEST_VIEW;
}

/** True too of every ray that meets the plain. */
fn may_meet_trees(ray: Ray) -> bool {
  let span = span_below(ray, TREE_HEIGHT);
  return span.y > max(span.x, max(0.8 * NEAREST_ROW - frame.altitude, 0.0));
}

/** They stand only on the plain, and `end` is where a hill hides it. */
fn trees_on(ray: Ray, end: f32) -> Trees {
  var sum = vec3f(0.0);
  let span = span_below(ray, TREE_HEIGHT);
  let start = max(span.x, 0.0);
  if !are_trees_drawn() || !may_meet_trees(ray) { return Trees(0.0, 0.0, 0.0); }

  let direction = select(ray.direction.xy, vec2f(1e-6), abs(ray.direction.xy) < vec2f(1e-6));
  let entry = (frame.land_origin + direction * start) / ROW_SPACING;
  var line = floor(entry) + step(vec2f(0.0), direction);
  let onward = sign(direction);
  var rows = 0;
  loop {
    let crossings = (line * ROW_SPACING - frame.land_origin) / direction;
    let is_north = crossings.y < crossings.x;
    let axis = vec2f(f32(!is_north), f32(is_north));
    let t = select(crossings.x, crossings.y, is_north);
    let p = point_on(ray, t);
    let pixel = t * pixel_angle();
    if t > min(span.y, end) || p.z < -pixel { break; }
    let along = dot(p.xy + frame.land_origin, axis.yx) / LAND_PERIOD;
    // 128 rows make one period of the land.
    let row = fract(dot(line, axis) * (49.0 / 128.0)) + 0.31 * axis.y;
    let distance_to_row = abs(dot(line * ROW_SPACING - frame.land_origin, axis));
    line += axis * onward;
    let stand = row_noise(row, along * 20.0, 0.0);
    let grown = ease((stand.w + 0.25 * stand.z - 0.8) / 0.02)
      * ramp(0.8 * NEAREST_ROW, NEAREST_ROW, distance_to_row + frame.altitude);
    if grown <= 0.0 || (has_terrain() && height_at(p.xy) > 3.0) { continue; }
    let leaves = mix(row_noise(row, along * 730.0, p.z / 70.0), vec4f(0.5), ramp(3.0, 9.0, pixel));
    let twigs = dot(row_noise(row, along * 2940.0, p.z / 17.0).yz - 0.5, vec2f(1.0)) * ramp(1.6, 0.5, pixel);
    let top = TREE_HEIGHT * grown * min(dot(leaves.xyz, vec3f(0.5, 0.3, 0.16)) + 0.3 * stand.y + 0.2 * twigs, 1.0);
    let cover = (saturate((top - p.z) / pixel + 0.5) - saturate(-p.z / pixel + 0.5)) * (1.0 - sum.x);
    sum += cover * vec3f(1.0, t, saturate(0.1 + 0.5 * p.z / max(top, 1.0) + 0.3 * leaves.z + 0.7 * twigs));
    continuing { rows++; break if rows >= MOST_ROWS || sum.x >= 0.99; }
  }
  let mean = sum.yz / max(sum.x, 1e-6);
  return Trees(sum.x * ramp(HIGHEST_VIEW, 0.4 * HIGHEST_VIEW, frame.altitude), mean.x, mean.y);
}
