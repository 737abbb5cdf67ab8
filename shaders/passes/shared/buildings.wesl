// The farm buildings in a pixel, and what they do to the ground. The engine lists the nearest, and which of them each
// column and each row of the picture may show.
import package::lib::building::{Building, paint_at, pass_through};
import package::lib::math::{ramp, turn, unturn};
import package::lib::snow::{SNOW_ALBEDO, snow_on};
import package::passes::shared::bindings::{carrier_noise, frame, tiled, weather};
import package::passes::shared::camera::{pixel_angle, pixel_ray};

/** `farmBands` in the engine matches it. */
const BANDS = 64.0;
/** Metres around a building that its light and its shadow reach. `spill` in the engine matches it. */
const YARD = 22.0;

struct Farms {
  buildings: array<Building, 32>,
  /** A bit for each building that may show in a band of columns (x) or of rows (y). */
  bands: array<vec4u, 64>,
}

@group(0) @binding(25) var<uniform> farms: Farms;

/** What the buildings near a pixel do to the ground that it sees. */
struct Yard {
  /** The shares of the sun and of the sky that they hide, and the light of their windows. */
  hidden: vec2f,
  spill: vec3f,
  /** A bit for each one that the pixel itself may touch. */
  touched: u32,
}

/** Sums over the share of a pixel that buildings cover. */
struct Built {
  cover: f32,
  distance: f32,
  albedo: vec3f,
  normal: vec3f,
  emission: vec3f,
}

/** A bit for each building that may show in a pixel. */
fn buildings_near(pixel: vec2u) -> u32 {
  let band = vec2u(vec2f(pixel) * BANDS / vec2f(frame.size));
  return farms.bands[band.x].x & farms.bands[band.y].y;
}

fn in_axes(v: vec3f, heading: vec2f) -> vec3f {
  return vec3f(unturn(v.xy, heading), v.z);
}

fn yard_at(pixel: vec2u, direction: vec3f, land_distance: f32) -> Yard {
  var yard: Yard;
  var left = buildings_near(pixel);
  if left == 0u { return yard; }
  loop {
    let index = firstTrailingBit(left) & 31u;
    let building = &farms.buildings[index];
    let position = building.position;
    let size = building.size;
    let roof_height = building.roof_height;
    let heading = building.heading;
    let footprint = length(position) * pixel_angle();
    let miss = length(position - direction * max(dot(position, direction), 0.0));
    yard.touched |= u32(miss < length(size + vec3f(0.0, 0.0, roof_height)) + footprint) << index;

    let p = in_axes(direction * min(land_distance, 1e5) - position, heading);
    let out = length(max(abs(p.xy) - size.xy, vec2f(0.0)));
    // The further the light goes through the building, the fuller the shadow, which softens its edge.
    let span = pass_through(size, roof_height, p, in_axes(frame.key, heading)).span;
    let shadow = saturate((span.y - max(span.x, 0.0)) / (0.3 + 3.0 * footprint + 0.05 * out));
    let closeness = 0.55 / (1.0 + 4.0 * out * out / (size.z * size.z));
    yard.hidden = max(yard.hidden, vec2f(shadow, closeness) * ramp(YARD, 0.6 * YARD, out));
    let pool = saturate(1.0 - out / YARD) / (1.0 + out * out / 30.0);
    yard.spill += 0.03 * building.window_color * dot(building.windows, vec4f(1.0)) * pool;
    continuing { left &= left - 1u; break if left == 0u; }
  }
  return yard;
}

fn surface_of(building: Building, direction: vec3f, normal: vec3f, distance: f32) -> Built {
  let p = in_axes(direction * distance - building.position, building.heading);
  let footprint = max(distance * pixel_angle(), 0.02);
  let along = select(p.x, p.y, abs(normal.x) > 0.5);
  let noise = textureSampleLevel(carrier_noise, tiled, vec3f(0.16 * along, 0.014 * p.z, building.size.x), 0.0) - 0.5;
  let paint = paint_at(building, p, normal, noise * saturate(vec4f(1.5, 0.7, 0.35, 1.5) / footprint - 0.5), footprint);
  let snow = snow_on(normal.z, 0.5 + 0.3 * sin(1.3 * p.x + p.y), weather.snow_cover);
  let albedo = mix(paint.albedo * (1.0 - 0.25 * weather.wetness), SNOW_ALBEDO, snow);
  return Built(1.0, distance, albedo, vec3f(turn(normal.xy, building.heading), normal.z), paint.emission);
}

/** Four rays to a pixel smooth the edges. `land_distance` hides what is behind or under the land. */
fn buildings_on(pixel: vec2u, touched: u32, land_distance: f32) -> Built {
  var sum: Built;
  if touched == 0u { return sum; }
  var ray = 0.0;
  loop {
    let jitter = fract(ray * vec2f(0.25, 0.5) + vec2f(0.125, 0.125 + 0.25 * floor(0.5 * ray)));
    let direction = pixel_ray(vec2f(pixel) + jitter).direction;
    var nearest = vec4f(0.0, 0.0, 0.0, 1e9);
    var owner = 0u;
    var left = touched;
    loop {
      let index = firstTrailingBit(left) & 31u;
      let building = &farms.buildings[index];
      let heading = building.heading;
      let origin = in_axes(-building.position, heading);
      let passage = pass_through(building.size, building.roof_height, origin, in_axes(direction, heading));
      let t = passage.span.x;
      let reach = land_distance * select(1.0, 1.15, origin.z + direction.z * t > 0.0);
      if t > 0.0 && t < min(min(passage.span.y, reach), nearest.w) {
        nearest = vec4f(passage.normal, t);
        owner = index;
      }
      continuing { left &= left - 1u; break if left == 0u; }
    }
    if nearest.w < 1e9 {
      let hit = surface_of(farms.buildings[owner], direction, nearest.xyz, nearest.w);
      sum = Built(
        sum.cover + 0.25, sum.distance + 0.25 * hit.distance, sum.albedo + 0.25 * hit.albedo,
        sum.normal + 0.25 * hit.normal, sum.emission + 0.25 * hit.emission,
      );
    }
    continuing { ray += 1.0; break if ray >= 4.0; }
  }
  return sum;
}
