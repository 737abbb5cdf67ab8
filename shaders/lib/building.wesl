// A farm building: a box with a gabled roof, whose boards, trim and windows are painted on. Points are in its own axes,
// from the middle of its floor, with x along the ridge.
import package::lib::math::{luminance, ramp};

struct Building {
  /** The middle of its floor, in metres from the camera along straight lines. */
  position: vec3f,
  roof_height: f32,
  /** Half its length and width, and the height of its eaves. */
  size: vec3f,
  wall_color: vec3f,
  roof_color: vec3f,
  /** Black for a barn or a shed, which has a wide door and few windows. */
  window_color: vec3f,
  /** How brightly each of four groups of windows is lit. */
  windows: vec4f,
  heading: vec2f,
}

const TRIM_ALBEDO = vec3f(0.6, 0.58, 0.54);

/** The span of a ray inside a building, which is empty for a miss, and the normal where it enters. */
struct Passage {
  span: vec2f,
  normal: vec3f,
}

fn pass_through(size: vec3f, roof_height: f32, origin: vec3f, direction: vec3f) -> Passage {
  let inverse = 1.0 / select(direction, vec3f(1e-9), abs(direction) < vec3f(1e-9));
  // The walls reach into the ground, which may slope.
  let low = (vec3f(-size.xy, -3.0) - origin) * inverse;
  let high = (vec3f(size.xy, size.z + roof_height) - origin) * inverse;
  let near = min(low, high);
  let far = max(low, high);
  let start = max(near.x, max(near.y, near.z));
  // The two slopes of the roof, side by side.
  let pitch = normalize(vec2f(roof_height, size.y));
  let toward = vec2f(-1.0, 1.0) * pitch.x * direction.y + pitch.y * direction.z;
  let t = (vec2f(1.0, -1.0) * pitch.x * origin.y + pitch.y * (size.z + roof_height - origin.z)) / toward;
  let entries = select(vec2f(-1e9), t, toward < vec2f(0.0));
  let exits = select(vec2f(1e9), t, toward > vec2f(0.0));
  let on_roof = max(entries.x, entries.y);
  let slope = vec3f(0.0, select(pitch.x, -pitch.x, entries.x > entries.y), pitch.y);
  let end = min(min(far.x, min(far.y, far.z)), min(exits.x, exits.y));
  let wall = -sign(direction) * vec3f(near == vec3f(start));
  return Passage(vec2f(max(start, on_roof), end), select(wall, slope, on_roof > start));
}

/** The share of a footprint that is within `half` of 0, on each of four axes. */
fn within(offset: vec4f, half: vec4f, footprint: f32) -> vec4f {
  return saturate((half - abs(offset)) / footprint + 0.5) * min(2.0 * half / footprint, vec4f(1.0));
}

struct Paint {
  albedo: vec3f,
  emission: vec3f,
}

/** `grain` is noise around 0 that is drawn out along the boards, and `footprint` the metres across a pixel. */
fn paint_at(building: Building, p: vec3f, normal: vec3f, grain: vec4f, footprint: f32) -> Paint {
  let is_gable = abs(normal.x) > 0.5;
  let along = select(p.x, p.y, is_gable);
  let half = select(building.size.x, building.size.y, is_gable);
  let is_house = luminance(building.window_color) > 0.0;
  let bays = max(round(half / select(3.0, 2.0, is_house)), 1.0);
  let place = vec2f((along / half + 1.0) * 0.5 * bays, p.z / 2.7);
  let offset = (fract(place) - vec2f(0.5, 0.58)) * vec2f(2.0 * half / bays, 2.7);
  let is_storey = p.z > 0.0 && ceil(place.y) * 2.7 < select(3.0 * f32(!is_gable), building.size.z + 0.6, is_house);
  let glass = select(vec2f(0.4, 0.3), vec2f(0.5, 0.6), is_house);
  let window = within(offset.xyxy, vec4f(glass, glass + 0.12), footprint) * f32(is_storey);
  let doorway = vec2f(0.4 * half, 0.72 * building.size.z);
  let door = within(vec2f(along, p.z).xyxy, vec4f(doorway, doorway + 0.18), footprint) * f32(is_gable && !is_house);

  // The corners, the edge of the roof, the bars of a window and the braces of a door.
  let under_roof = building.size.z + building.roof_height * (1.0 - abs(p.y) / building.size.y) - p.z;
  let brace = abs(abs(along) / doorway.x - 0.5) * doorway.x - abs(p.z / doorway.y - 0.5) * doorway.x;
  let offsets = vec4f(half - abs(along), under_roof, min(abs(offset.x), abs(offset.y)), brace);
  let lines = within(offsets, vec4f(0.2, 0.28, 0.03, 0.07), footprint);
  let pane = window.x * window.y * (1.0 - lines.z);
  let leaf = door.x * door.y * (1.0 - lines.w);
  let trim = saturate(lines.x + lines.y + window.z * window.w - pane + door.z * door.w - leaf);

  let seams = sin(select(19.0 * along, 31.0 * p.z, is_house && normal.z == 0.0)) * ramp(0.16, 0.04, footprint);
  let worn = 1.0 + 0.1 * seams + select(1.0, 0.35, is_house) * dot(grain, vec4f(0.35, 0.4, 0.45, 0.5));
  let boards = building.wall_color * worn * (1.0 - 0.35 * leaf) * mix(0.5, 1.0, ramp(0.28, 1.1, under_roof));
  let damp = mix(0.45, 1.0, ramp(0.0, 0.9, p.z + grain.y));
  let wall = mix(mix(boards, TRIM_ALBEDO, trim), vec3f(0.02, 0.025, 0.03), pane) * damp;
  let roof = building.roof_color * worn * mix(1.0, 0.6, lines.x);

  let group = vec4f(fract(0.25 * (floor(place.x) + 2.0 * floor(place.y) + f32(is_gable))));
  let lit = dot(building.windows, vec4f(group == vec4f(0.0, 0.25, 0.5, 0.75)));
  return Paint(select(wall, roof, normal.z > 0.0), building.window_color * lit * pane * f32(normal.z == 0.0));
}
