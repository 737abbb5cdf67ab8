// The built-in cloud material. Without its import it is a user's material like any other.
// A map gives each column a depth, in standard deviations inside the outline of the cloud, and a deeper column rises
// higher. Billows and bumps then move that surface, as they do a storm's.
import package::passes::shared::material::{CloudPoint, CloudSample, sample_detail, sample_shape};

const CLOUD_CONTRACT = 1;

/** Metres across a tile of the map, and across the ground for each of its standard deviations. */
const MAP_SIZE = 25600.0;
const DEPTH_REACH = 340.0;
/** Seconds in which the map passes through the whole of its noise. A small cumulus lives a twentieth of it. */
const DECK_CYCLE = 9000.0;

fn cloud_material(at: CloudPoint) -> CloudSample {
  let sky = at.weather;
  let heap = sky.cloud_type;
  let age = fract(at.time / DECK_CYCLE);
  // The slice is slanted, which lengthens the repeat fivefold.
  let map = sample_shape(vec3f(at.drifted.xy, dot(at.drifted.xy, vec2f(0.2, 0.4)) + MAP_SIZE * age), MAP_SIZE) - 0.5;
  // So is this one, which hides its repeat. It does not wait for the map, so a GPU fetches the two side by side.
  let rising = at.drifted.z + dot(at.drifted.xy, vec2f(7.0, -11.0) / 41.0) - 512000.0 / 41.0 * age;
  let billows = sample_shape(vec3f(at.drifted.xy, rising), 3122.0) - 0.5;
  let field = dot(map, mix(vec4f(2.6, 1.9, 1.0, 3.9), vec4f(1.3, 2.5, 2.9, 3.0), heap));
  let column = field - sky.threshold - 3.0 * at.clearing * (1.0 - sky.closed);
  let leveling = 1.0 / (max(column, 0.0) + 1.3);
  // The top of a closed deck sinks between cells of convection, and in long swells.
  let hollow = sky.closed * saturate(0.4 - dot(map, vec4f(0.4, 1.0, 0.65, 1.2)));
  let top = column * leveling * (1.0 - hollow * clamp(0.13 * column - 0.2, 0.0, 0.5));
  let lift = at.position.z - sky.altitude;
  let rise = lift / sky.thickness;
  let slope = sky.thickness * (1.3 / DEPTH_REACH) * leveling * leveling;
  let in_heap = (top - max(rise, 0.0)) * sky.thickness * inverseSqrt(1.0 + slope * slope);
  // Billows swell less on a small cloud, which they would break into scraps.
  let most_swell = min(40.0 + 130.0 * max(column, 0.0), 400.0);

  let puffed = mix(0.25, 1.0, heap) * dot(billows, vec4f(380.0, 230.0, 110.0, 200.0));
  // `deepestSag` in the engine leaves room for this.
  let sag = sky.closed * min(0.22 * sky.thickness, 400.0) * mix(0.3, 1.0, saturate(2.0 * heap));
  let hung = clamp(0.25 * field + dot(billows, vec4f(0.7, 0.3, 0.12, 0.9)), -1.0, 1.0);
  // The base does not rise under a hollow, where the two would meet.
  let under = lift + sag * max(hung, 1.4 * hollow - 1.0) + 0.12 * puffed;
  let over = in_heap + min(puffed, most_swell) * mix(0.55, 1.0, saturate(5.0 * rise)) * (1.0 - 0.7 * hollow);
  let inside = min(min(over, under), sky.thickness - lift);

  var bumps = 0.0;
  if at.detail && abs(inside - 60.0) < 100.0 {
    let stirred = at.drifted + 169.0 * billows.zyx + vec3f(1500.0 * map.xw, 0.0);
    let fine = sample_detail(stirred, 766.0) - 0.5;
    let closeness = saturate(2.0 - length(at.from_camera) / 3500.0);
    var finest = vec4f(0.0);
    if closeness > 0.0 { finest = sample_detail(stirred, 168.2) - 0.5; }
    bumps = dot(fine, vec4f(95.0, 60.0, 38.0, 40.0)) + closeness * dot(finest, vec4f(26.0, 18.0, 12.0, 22.0));
  }

  var cloud: CloudSample;
  cloud.albedo = vec3f(1.0);
  cloud.extinction = sky.density;
  cloud.conservative_density = in_heap + most_swell + 120.0;
  cloud.depth = inside + (bumps - 25.0) * mix(0.4, 1.0, heap);
  // Tops are crisp. Bases, small scraps and stratus are soft.
  cloud.softness = 136.0 - 120.0 * heap + 90.0 * saturate(1.0 - 5.0 * rise) + 170.0 * saturate(1.0 - column / 0.6);
  let on_top = puffed / 210.0 + 0.5 * sky.closed - 1.7 * hollow;
  cloud.relief = select(on_top, hung * saturate(2.0 * sag), under < over) + bumps / 130.0;
  cloud.top = sky.altitude + sky.thickness * max(top, 0.2);
  // A closed deck is darkest where the most cloud hangs, and bright where it wears thin.
  let load = exp2(-0.36 * field - clamp(cloud.relief, -1.12, 0.88)) * saturate(2.0 * column * leveling);
  cloud.gloom = 1.0 - mix(load, 2.2, saturate((1.6 - column) / 1.4));
  return cloud;
}
