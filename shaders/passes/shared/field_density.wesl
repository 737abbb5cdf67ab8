// The density of one cloud of the field: its lobes, pushed out into billows and those into bumps. The weights are set
// by eye. Noise is sampled in sizes of the cloud, from a place of its own, so no two are alike and none repeats.
import package::lib::cumulus::{Cumulus, inside_lobes};
import package::lib::edge::step_depth;
import package::lib::math::ramp;
import package::passes::shared::bindings::{carrier_noise, erosion_noise, tiled};
import package::passes::shared::field_grid::field;

struct Heap {
  /** Signed: see lib/edge. */
  edge: f32,
  extinction: f32,
  /** Roughly the metres inside the surface, negative outside. */
  inside: f32,
  /** 0 in a crease and 1 on top of a billow. */
  openness: f32,
  /** How far it is inside the billows if the base is left out, in sizes of the cloud. */
  body: f32,
}

const NO_HEAP = Heap(-30.0, 0.0, -400.0, 0.6, 0.0);

fn heap_depth(a: Heap, b: Heap, length: f32) -> f32 {
  return step_depth(vec2f(a.edge, a.extinction), vec2f(b.edge, b.extinction), length);
}

/** How far the smaller noises move the surface, in sizes of the cloud: where it is crisp, and where it is torn. */
fn bumps_at(place: vec3f, torn: f32, detail: f32) -> vec2f {
  let fine = saturate(detail) * (textureSampleLevel(erosion_noise, tiled, place, 0.0) - 0.5);
  var bumps = vec2f(dot(fine.xyz, vec3f(0.025, 0.014, 0.008)), dot(fine.yzw, vec3f(-0.014, -0.018, 0.15)));
  if detail <= 1.0 { return bumps; }
  // The factors keep whole tiles whole, so that nothing jumps as `field.boil` wraps around.
  let smaller = 3.75 * place.zxy + (0.06 + 0.3 * torn) * fine.zyw;
  let finer = saturate(detail - 1.0) * (textureSampleLevel(erosion_noise, tiled, smaller, 0.0) - 0.5);
  bumps += vec2f(dot(finer, vec4f(0.008, 0.005, 0.003, 0.008)), dot(finer.yzw, vec3f(-0.007, -0.006, 0.05)));
  if detail <= 2.0 { return bumps; }
  let finest = textureSampleLevel(erosion_noise, tiled, 4.0 * smaller.zxy + 0.45 * finer.wxy, 0.0) - 0.5;
  return bumps + (detail - 2.0) * dot(finest.xzw, vec3f(-0.002, -0.003, 0.022));
}

/** `p` is from the cloud's foot. `detail` is 0 for billows alone, and each 1 more, up to 3, adds a smaller noise. */
fn heap_at(cloud: ptr<function, Cumulus>, p: vec3f, detail: f32) -> Heap {
  let size = cloud.size;
  let hull = inside_lobes(cloud, p);
  if hull < -cloud.swell { return Heap(-30.0, 0.0, hull / cloud.squash + 0.4 * cloud.swell, 0.6, 0.0); }
  let q = vec3f(p.xy, p.z * sqrt(cloud.squash)) / size;
  let rising = cloud.noise_offset - vec3f(0.0, 0.0, field.boil);
  let billows = textureSampleLevel(carrier_noise, tiled, 1.05 * q + rising, 0.0) - 0.5;
  let rise = p.z / cloud.height;
  let worn = cloud.ragged * cloud.ragged;
  // The foot of a cloud and patches of its flanks are evaporating.
  let patches = 0.9 * ramp(0.04, -0.12, billows.w + 0.35 * rise - 0.6 * worn);
  let torn = max(max(ramp(0.5, 1.0, cloud.ragged), ramp(0.085, 0.035, q.z + 0.15 * billows.w)), patches);
  let depths = mix(vec4f(0.115, 0.062, 0.028, 0.07), vec4f(0.08, 0.04, 0.025, 0.15 + 0.1 * cloud.ragged), torn);
  let puffed = dot(billows, depths);
  let body = hull / size + puffed - 0.04 * worn * cloud.ragged;
  let base = q.z + dot(billows, vec4f(0.008, 0.008, 0.006, 0.022)) * (1.0 + 5.0 * worn);

  // From close by, even a hard surface turns out to be mist.
  let misty = max(torn, 0.4 * saturate(detail - 2.0));
  var both = vec2f(0.0);
  if detail > 0.0 && body > -0.045 - 0.06 * misty && base > -0.02 {
    // The billows draw torn cloud out into strands.
    let drawn_out = 0.07 * billows.zyw + torn * vec3f(0.5, 0.2, 0.28) * billows.wyx;
    both = bumps_at(4.3 * q + 4.0 * rising.yxz + drawn_out, misty, detail);
  }
  let bumps = mix(both.x, both.y, misty);
  let over = min((body + bumps + 0.034 * torn) * size, hull + cloud.swell);
  let under = min((base + 0.3 * bumps) * size, p.z + cloud.sag);
  let edge = min(over / (size * (0.002 + 0.012 * torn) + 2.0), under / (0.018 * size + 4.0));
  // Strands are thin, and let the light through.
  let thinning = exp2(-5.5 * misty * ramp(0.085, -0.03, body + bumps)) * (1.0 + 0.6 * saturate(rise));
  let of_side = 4.5 * puffed + mix(20.0 * both.x, 3.0 * both.y, torn) + 12.0 * (misty - torn) * both.y;
  let relief = select(of_side, 1.5 * puffed - 0.2 + 5.0 * both.y, under < over);
  return Heap(max(edge, -30.0), cloud.extinction * thinning, min(over, under), saturate(0.5 + relief), body);
}
