// The views, in the order of `viewNames`, and the colours of the diagnostic ones.

const FINAL_VIEW = 0u;
const OPACITY_VIEW = 1u;
const RINGS_VIEW = 2u;
const STEPS_VIEW = 3u;
const LIGHT_VIEW = 4u;
const GRID_VIEW = 5u;

/** Red, orange, yellow, green, blue and violet, from the centre outward. */
fn ring_color(ring: u32) -> vec3f {
  let colors = array(
    vec3f(1.0, 0.05, 0.05), vec3f(1.0, 0.35, 0.02), vec3f(0.9, 0.9, 0.03),
    vec3f(0.05, 0.8, 0.1), vec3f(0.04, 0.3, 1.0), vec3f(0.65, 0.08, 1.0),
  );
  return colors[min(ring, 5u)];
}

/** Black through blue, red and yellow to white as `heat` runs from 0 to 1. */
fn heat_color(heat: f32) -> vec3f {
  let blue = saturate(min(heat * 4.0, 2.0 - heat * 4.0)) + saturate(heat * 4.0 - 3.0);
  return vec3f(saturate(heat * 4.0 - 1.0), saturate(heat * 4.0 - 2.0), blue);
}
