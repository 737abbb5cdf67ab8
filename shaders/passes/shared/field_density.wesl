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

/** `p` is from the cloud's foot. `detail` is 0 for billows alone, 1 with bumps, and up to 2 with the finest. */
fn heap_at(cloud: ptr<function, Cumulus>, p: vec3f, detail: f32) -> Heap {
  let size = cloud.size;
  let hull = inside_lobes(cloud, p);
  if hull < -cloud.swell { return Heap(-30.0, 0.0, hull / cloud.squash + 0.4 * cloud.swell, 0.6, 0.0); }
  let q = vec3f(p.xy, p.z * sqrt(cloud.squash)) / size;
  let rising = cloud.noise_offset - vec3f(0.0, 0.0, field.boil);
  let billows = textureSampleLevel(carrier_noise, tiled, 1.05 * q + rising, 0.0) - 0.5;
  let rise = p.z / cloud.height;
  // The foot of a cloud and patches of its flanks are evaporating.
  let patches = ramp(0.06, -0.1, billows.w + 0.35 * rise + 0.02 - 0.6 * cloud.ragged * cloud.ragged);
  let torn = max(ramp(0.5, 1.0, cloud.ragged), max(ramp(0.085, 0.035, q.z + 0.15 * billows.w), 0.9 * patches));
  let puffed = dot(billows, mix(vec4f(0.115, 0.062, 0.028, 0.07), vec4f(0.08, 0.04, 0.025, 0.15 + 0.1 * cloud.ragged), torn));
  let body = hull / size + puffed - 0.04 * cloud.ragged * cloud.ragged * cloud.ragged;
  var under = q.z + dot(billows, vec4f(0.008, 0.008, 0.006, 0.022)) * (1.0 + 5.0 * cloud.ragged * cloud.ragged);
  var crisp = 0.0;
  var shreds = 0.0;
  if detail > 0.0 && body > -0.045 - 0.06 * torn && under > -0.02 {
    // The billows draw torn cloud out into strands.
    let at = q * 4.3 + 4.0 * rising.yxz + 0.07 * billows.zyw + torn * vec3f(0.5, 0.2, 0.28) * billows.wyx;
    let fine = saturate(detail) * (textureSampleLevel(erosion_noise, tiled, at, 0.0) - 0.5);
    crisp = dot(fine.xyz, vec3f(0.025, 0.014, 0.008));
    shreds = dot(fine, vec4f(0.0, -0.014, -0.018, 0.15));
    if detail > 1.0 {
      let finest = textureSampleLevel(erosion_noise, tiled, 3.7 * at.zxy + (0.06 + 0.3 * torn) * fine.zyw, 0.0) - 0.5;
      crisp += (detail - 1.0) * dot(finest, vec4f(0.007, 0.0045, 0.003, 0.006));
      shreds += (detail - 1.0) * dot(finest, vec4f(0.0, -0.007, -0.006, 0.05));
    }
  }
  let bumps = mix(crisp, shreds, torn);
  let over = min((body + bumps + 0.034 * torn) * size, hull + cloud.swell);
  under = min((under + 0.3 * bumps) * size, p.z + cloud.sag);
  let edge = min(over / (size * (0.002 + 0.012 * torn) + 2.0), under / (0.018 * size + 4.0));
  // Strands are thin, and let the light through.
  let thinning = exp2(-5.5 * torn * ramp(0.085, -0.03, body + bumps)) * (1.0 + 0.6 * saturate(rise));
  let relief = select(4.5 * puffed + 20.0 * crisp * (1.0 - torn) + 3.0 * shreds * torn, 1.5 * puffed - 0.2 + 5.0 * shreds, under < over);
  return Heap(max(edge, -30.0), cloud.extinction * thinning, min(over, under), saturate(0.5 + relief), body);
}
