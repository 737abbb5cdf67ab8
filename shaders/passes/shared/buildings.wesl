// Farm buildings: boxes with gabled roofs. The engine lists the nearest, and which of them each column and each row of
// the picture may show.
import package::lib::math::{luminance, turn, unturn};
import package::lib::snow::{SNOW_ALBEDO, snow_on};
import package::passes::shared::bindings::{frame, weather};
import package::passes::shared::camera::{pixel_angle, pixel_ray};

struct Building {
  /** The middle of its floor, in metres from the camera along straight lines. */
  position: vec3f,
  roof_height: f32,
  /** Half its length and width, and the height of its eaves. */
  size: vec3f,
  wall_color: vec3f,
  roof_color: vec3f,
  /** Black for a barn or a shed, which has a door in place of windows. */
  window_color: vec3f,
  /** How brightly each of four groups of windows is lit. */
  windows: vec4f,
  heading: vec2f,
}

/** `farmBands` in the engine matches it. */
const BANDS = 64.0;

struct Farms {
  buildings: array<Building, 32>,
  /** A bit for each building that may show in a band of columns (x) or of rows (y). */
  bands: array<vec4u, 64>,
}

@group(0) @binding(25) var<uniform> farms: Farms;

/** Sums over the share of a pixel that buildings cover. */
struct Built {
  cover: f32,
  distance: f32,
  albedo: vec3f,
  normal: vec3f,
  emission: vec3f,
  /** What the windows throw on the ground that the pixel sees. */
  spill: vec3f,
}

/** Where a ray enters a building, as its normal in the building's axes and the distance. That is 0 for a miss. */
fn enter(building: Building, origin: vec3f, direction: vec3f) -> vec4f {
  let inverse = 1.0 / select(direction, vec3f(1e-9), abs(direction) < vec3f(1e-9));
  // The walls reach into the ground, which may slope.
  let low = (vec3f(-building.size.xy, -3.0) - origin) * inverse;
  let high = (vec3f(building.size.xy, building.size.z + building.roof_height) - origin) * inverse;
  let near = min(low, high);
  let far = max(low, high);
  let start = max(near.x, max(near.y, near.z));
  var entry = vec4f(-sign(direction) * vec3f(near == vec3f(start)), start);
  var end = min(far.x, min(far.y, far.z));
  for (var side = -1.0; side < 2.0; side += 2.0) {
    let normal = normalize(vec3f(0.0, side * building.roof_height, building.size.y));
    let toward = dot(direction, normal);
    let t = dot(vec3f(0.0, 0.0, building.size.z + building.roof_height) - origin, normal) / toward;
    if toward < 0.0 && t > entry.w { entry = vec4f(normal, t); }
    if toward > 0.0 { end = min(end, t); }
  }
  return select(vec4f(0.0), entry, entry.w > 0.0 && entry.w < end);
}

/** The share of a footprint that is within `half` of 0. */
fn within(offset: vec2f, half: vec2f, footprint: f32) -> f32 {
  let shares = saturate((half - abs(offset)) / footprint + 0.5) * min(2.0 * half / footprint, vec2f(1.0));
  return shares.x * shares.y;
}

fn surface_of(building: Building, p: vec3f, normal: vec3f, distance: f32) -> Built {
  let along = select(p.x, p.y, abs(normal.x) > 0.5);
  let half = select(building.size.x, building.size.y, abs(normal.x) > 0.5);
  let bays = max(round(half / 2.0), 1.0);
  let place = vec2f((along / half + 1.0) * 0.5 * bays, p.z / 2.7);
  let offset = (fract(place) - vec2f(0.5, 0.58)) * vec2f(2.0 * half / bays, 2.7);
  let is_storey = normal.z == 0.0 && p.z > 0.0 && ceil(place.y) * 2.7 < building.size.z + 0.6;
  let footprint = max(distance * pixel_angle(), 0.02);
  let is_house = luminance(building.window_color) > 0.0;
  let pane = within(offset, vec2f(0.5, 0.6), footprint) * f32(is_storey && is_house);
  let doorway = vec2f(0.4 * half, 0.75 * building.size.z);
  let door = within(vec2f(along, p.z), doorway, footprint) * abs(normal.x) * f32(!is_house);
  let lit = building.windows[(u32(place.x + 8.0) + 2u * u32(max(place.y, 0.0)) + u32(abs(normal.x))) & 3u];

  let boards = 1.0 + 0.1 * sin(21.0 * select(along, p.x, normal.z > 0.0)) * saturate(1.0 - footprint / 0.15);
  let eaves = mix(1.0, 0.55, saturate(1.0 - abs(building.size.z - p.z) / 0.5) * f32(normal.y != 0.0));
  let damp = mix(0.6, 1.0, saturate(p.z / 0.9));
  let wall = mix(building.wall_color * eaves * damp, vec3f(0.02), pane + 0.75 * door);
  let albedo = select(wall, building.roof_color, normal.z > 0.0) * boards * (1.0 - 0.25 * weather.wetness);
  let snow = snow_on(normal.z, 0.5 + 0.3 * sin(1.3 * p.x + p.y), weather.snow_cover);
  let world = vec3f(turn(normal.xy, building.heading), normal.z);
  return Built(1.0, distance, mix(albedo, SNOW_ALBEDO, snow), world, building.window_color * lit * pane, vec3f(0.0));
}

/** A bit for each building that may show in a pixel. */
fn buildings_near(pixel: vec2u) -> u32 {
  let band = vec2u(vec2f(pixel) * BANDS / vec2f(frame.size));
  return farms.bands[band.x].x & farms.bands[band.y].y;
}

/** Four rays to a pixel smooth the edges. `land_distance` hides what is behind or under the land. */
fn buildings_on(pixel: vec2u, land_distance: f32) -> Built {
  let candidates = buildings_near(pixel);
  var sum: Built;
  if candidates == 0u { return sum; }
  var left = candidates;
  var ray_index = 0u;
  var nearest: Built;
  loop {
    let building = farms.buildings[firstTrailingBit(left) & 31u];
    let jitter = fract(f32(ray_index) * vec2f(0.25, 0.5) + vec2f(0.125, 0.125 + 0.25 * f32(ray_index / 2u)));
    let direction = pixel_ray(vec2f(pixel) + jitter).direction;
    let origin = vec3f(unturn(-building.position.xy, building.heading), -building.position.z);
    let heading = vec3f(unturn(direction.xy, building.heading), direction.z);
    let entry = enter(building, origin, heading);
    let p = origin + heading * entry.w;
    let is_in_view = entry.w < land_distance || (p.z > 0.0 && entry.w < 1.15 * land_distance);
    if entry.w > 0.0 && is_in_view && (nearest.cover == 0.0 || entry.w < nearest.distance) {
      nearest = surface_of(building, p, entry.xyz, entry.w);
    }
    let out = length(max(abs((origin + heading * min(land_distance, 1e5)).xy) - building.size.xy, vec2f(0.0)));
    let pool = saturate(1.0 - out / 22.0) / (1.0 + out * out / 30.0);
    sum.spill += 0.25 * 0.03 * building.window_color * dot(building.windows, vec4f(1.0)) * pool;
    continuing {
      left &= left - 1u;
      if left == 0u {
        sum = Built(
          sum.cover + 0.25 * nearest.cover, sum.distance + 0.25 * nearest.distance, sum.albedo + 0.25 * nearest.albedo,
          sum.normal + 0.25 * nearest.normal, sum.emission + 0.25 * nearest.emission, sum.spill,
        );
        nearest = Built();
        left = candidates;
        ray_index++;
      }
      break if ray_index >= 4u;
    }
  }
  return sum;
}
