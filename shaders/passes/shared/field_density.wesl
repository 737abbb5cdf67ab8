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
}

const NO_HEAP = Heap(-30.0, 0.0, -400.0, 0.6);

fn heap_depth(a: Heap, b: Heap, length: f32) -> f32 {
  return step_depth(vec2f(a.edge, a.extinction), vec2f(b.edge, b.extinction), length);
}

/** `p` is from the cloud's foot. `detail` is 0 for billows alone, 1 with bumps, and up to 2 with the finest. */
fn heap_at(cloud: ptr<function, Cumulus>, p: vec3f, detail: f32) -> Heap {
  let size = cloud.size;
  let hull = inside_lobes(cloud, p);
  if hull < -cloud.swell { return Heap(-30.0, 0.0, hull / cloud.squash + 0.4 * cloud.swell, 0.6); }
  let q = vec3f(p.xy, p.z * sqrt(cloud.squash)) / size;
  let rising = cloud.noise_offset - vec3f(0.0, 0.0, field.boil);
  let billows = textureSampleLevel(carrier_noise, tiled, 1.05 * q + rising, 0.0) - 0.5;
  let rise = p.z / cloud.height;
  // The foot of a cloud and patches of its flanks are evaporating.
  let patches = ramp(0.1, -0.15, billows.w + 0.3 * rise - 0.1 - 0.5 * cloud.ragged);
  let torn = max(cloud.ragged, max(0.9 * ramp(0.11, 0.02, q.z), 0.85 * patches));
  let puffed = dot(billows, vec4f(0.1, 0.056, 0.03, 0.07 + 0.1 * cloud.ragged) * mix(vec4f(1.0), vec4f(0.7, 0.4, 0.3, 1.0), torn));
  var over = hull / size + puffed - 0.025 * cloud.ragged * cloud.ragged;
  var under = p.z / size + dot(billows, vec4f(0.008, 0.006, 0.004, 0.02)) * (1.0 + 5.0 * cloud.ragged * cloud.ragged);
  var crisp = 0.0;
  var shreds = 0.0;
  if detail > 0.0 && over > -0.05 && under > -0.02 {
    let at = q * 4.3 + 4.0 * rising.yxz;
    let fine = textureSampleLevel(erosion_noise, tiled, at + 0.07 * billows.zyw, 0.0) - 0.5;
    crisp = dot(fine.xyz, vec3f(0.026, 0.014, 0.008));
    shreds = 0.085 * fine.w - 0.014 * fine.y - 0.012 * fine.z;
    if detail > 1.0 {
      let finest = textureSampleLevel(erosion_noise, tiled, 3.7 * at.zxy + (0.06 + 0.4 * torn) * fine.zyw, 0.0) - 0.5;
      crisp += (detail - 1.0) * dot(finest.xyz, vec3f(0.006, 0.0035, 0.002));
      shreds += (detail - 1.0) * dot(finest.yzw, vec3f(-0.004, -0.003, 0.034));
    }
  }
  let bumps = mix(crisp, shreds, torn);
  over = min((over + bumps + 0.012 * torn) * size, hull + cloud.swell);
  under = min((under + 0.22 * bumps) * size, p.z + cloud.sag);
  // Torn cloud thickens slowly, so its wisps let the light through.
  let fading = over / (size * (0.003 + 0.07 * torn * torn) + 2.0);
  let edge = min(fading * mix(1.0, saturate(fading), torn * f32(fading > 0.0)), under / (0.012 * size + 4.0));
  let relief = select(4.5 * puffed + 20.0 * crisp * (1.0 - torn), 1.5 * puffed - 0.2 + 5.0 * shreds, under < over);
  return Heap(max(edge, -30.0), cloud.extinction, min(over, under), saturate(0.5 + relief));
}
