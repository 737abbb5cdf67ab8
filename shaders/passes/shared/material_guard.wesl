// What stands between a user's material and the frame: a bound on its loops, and on the numbers that it returns.
import package::passes::shared::bindings::weather;
import package::passes::shared::material::{CloudSample, sample_curl, sample_detail, sample_shape};

@group(1) @binding(2) var<storage, read_write> stopped_loop: atomic<u32>;

/** A user's material is linked with a declaration of its own in place of this one. */
const USER_MATERIAL = false;

/** Of all its loops together, for one point. `mostTurns` in the schemas matches it. */
const MOST_TURNS = 1024;

var<private> turns_left: i32;
var<private> last_loop: u32;

/** The linker puts a call of this at the top of every loop, with the loop's number. */
fn out_of_turns(number: u32) -> bool {
  last_loop = select(number, last_loop, has_run_away());
  turns_left--;
  return has_run_away();
}

/** Once it has, the invocation asks the material nothing more. */
fn has_run_away() -> bool {
  return turns_left < 0;
}

/** Tells the engine of the loop that was stopped, if one was. */
fn report_run_away() {
  if USER_MATERIAL && has_run_away() { atomicMax(&stopped_loop, last_loop); }
}

fn arm_guard() {
  // This keeps the functions in the linked code, and their textures in its bindings, whichever a material calls.
  _ = sample_shape(vec3f(), 1.0).xyz + sample_detail(vec3f(), 1.0).xyz + sample_curl(vec3f(), 1.0);
  _ = out_of_turns(0u);
  turns_left = MOST_TURNS;
}

/**
 * Within 0 and `most`, with 0 for NaN. Compilers take floats to be finite and drop any test of one, so this compares
 * bits: those of positive floats are in order, and NaNs and negatives come after infinity.
 */
fn bounded(value: vec4f, most: vec4f) -> vec4f {
  let bits = bitcast<vec4u>(value);
  return bitcast<vec4f>(select(vec4u(0u), min(bits, bitcast<vec4u>(most)), bits <= vec4u(weather.deck.infinity)));
}

fn bounded_either_way(value: vec4f, most: vec4f) -> vec4f {
  let bits = bitcast<vec4u>(value);
  let size = bounded(bitcast<vec4f>(bits & vec4u(0x7fffffffu)), most);
  return select(size, -size, bits > vec4u(0x7fffffffu));
}

fn sanitised(cloud: CloudSample) -> CloudSample {
  let scattering = bounded(vec4f(cloud.albedo, cloud.extinction), vec4f(1.0, 1.0, 1.0, 10.0));
  let glow = bounded(vec4f(cloud.emission, cloud.conservative_density), vec4f(1000.0));
  let surface = bounded(vec4f(cloud.softness, cloud.gap, cloud.top, 0.0), vec4f(1e5));
  let shape = bounded_either_way(vec4f(cloud.depth, cloud.relief, cloud.gloom, 0.0), vec4f(1e5, 2.0, 8.0, 0.0));
  return CloudSample(
    scattering.xyz, glow.xyz, scattering.w, glow.w, shape.x, surface.x, surface.y, shape.y, surface.z, shape.z,
  );
}
