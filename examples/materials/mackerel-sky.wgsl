// A mackerel sky: a sheet of altocumulus that gravity waves have rolled into ribs, with iridescence near the sun, and
// mares' tails of cirrus far above it. Each layer is a function of its own, and `cloud_material` picks the nearer.
const CLOUD_CONTRACT = 1;
/** It keeps its own altitudes, and takes only the wind and the storms' clearings from the weather. */
const CLOUD_ALTITUDES = vec2f(SHEET - SHEET_REACH, CIRRUS + CIRRUS_REACH);

/** Metres: the middle of each layer, and how far it reaches above and below that. */
const SHEET = 4300.0;
const SHEET_REACH = 330.0;
const CIRRUS = 9000.0;
const CIRRUS_REACH = 300.0;
/** Cloudlets along one period. A whole number, so that the pattern does not jump when `drifted` does. */
const CLOUDLETS = 400;
const TURN = 6.2831853;

fn hash(cell: vec2i) -> vec2f {
  let wrapped = vec2u((cell % CLOUDLETS + CLOUDLETS) % CLOUDLETS);
  let mixed = ((wrapped.x * 73856093u) ^ (wrapped.y * 19349663u)) * vec2u(747796405u, 2891336453u);
  return vec2f(((mixed ^ (mixed >> vec2u(15u))) * 2246822519u) >> vec2u(8u)) / 16777216.0;
}

/** 0 at the middle of a cloudlet, and about 1 in the lanes between them. */
fn lanes(p: vec2f) -> f32 {
  let at = p * (f32(CLOUDLETS) / CLOUD_PERIOD);
  let corner = vec2i(floor(at - 0.5));
  var nearest = 1.0;
  for (var i = 0; i < 4; i++) {
    let cell = corner + vec2i(i & 1, i >> 1);
    nearest = min(nearest, distance(at, vec2f(cell) + 0.15 + 0.7 * hash(cell)));
  }
  return 1.5 * nearest;
}

/** A train of waves, with a whole number of crests along each side of the period. */
fn waves(p: vec2f, crests: vec2f, phase: f32) -> f32 {
  return sin(TURN * fract(dot(p / CLOUD_PERIOD, crests)) + phase);
}

/** Droplets of one size diffract the sun into rings of colour, which show where the cloud is thin. */
fn iridescence(at: CloudPoint, thinness: f32) -> vec3f {
  let angle = acos(dot(normalize(at.from_camera), at.sun));
  let rings = cos((22.0 * angle + 3.0 * thinness) * vec3f(0.82, 1.0, 1.2));
  return 1.0 - 0.3 * thinness * smoothstep(0.5, 0.15, angle) * (0.5 + 0.5 * rings);
}

fn altocumulus(at: CloudPoint) -> CloudSample {
  let map = sample_shape(vec3f(at.drifted.xy, 9000.0 + 3.0 * at.time), 42000.0) - 0.5;
  let bank = saturate(0.78 + 2.2 * map.w + 0.6 * map.y - 0.62 * at.clearing);

  var cloud: CloudSample;
  cloud.conservative_density = bank - 0.1;
  cloud.depth = -200.0;
  cloud.softness = 60.0;
  if cloud.conservative_density <= 0.0 { return cloud; }

  let p = at.drifted.xy + 260.0 * sample_curl(vec3f(at.drifted.xy, 0.0), 9000.0).xy;
  let ribs = waves(p, vec2f(96.0, 58.0), 9.0 * map.x - 0.02 * at.time);
  let swell = waves(p, vec2f(-9.0, 21.0), 5.0 * map.y);
  let plumpness = 1.05 * bank + 0.3 * ribs - 0.62 * lanes(p) - 0.08;
  let rise = at.position.z - SHEET - 45.0 * ribs - 70.0 * swell;
  cloud.depth = 170.0 * plumpness - abs(rise) * select(1.3, 0.9, rise > 0.0);
  cloud.relief = 1.6 * plumpness - 0.5;
  if at.detail && cloud.depth > -80.0 {
    let bumps = dot(sample_detail(vec3f(p, at.position.z), 520.0) - 0.5, vec4f(70.0, 50.0, 30.0, 50.0));
    cloud.depth += bumps;
    cloud.relief += bumps / 90.0;
  }
  cloud.top = SHEET + 150.0;
  cloud.extinction = 0.016;
  cloud.albedo = iridescence(at, saturate(1.3 - 1.6 * plumpness));
  // The bright horizon of a sunset, which the renderer's ambient light averages away, warms the undersides.
  cloud.emission = vec3f(0.1, 0.04, 0.02) * smoothstep(0.2, 0.03, abs(at.sun.z)) * saturate(0.5 - rise / 150.0);
  return cloud;
}

/** Too thin to have a surface, so it returns only the four values that every material must. */
fn cirrus(at: CloudPoint) -> CloudSample {
  let height = (at.position.z - CIRRUS) / CIRRUS_REACH;
  let map = sample_shape(vec3f(at.drifted.xy, 30000.0), 64000.0);

  var cloud: CloudSample;
  cloud.conservative_density = saturate(3.0 * map.w - 1.3 - at.clearing) * (1.0 - height * height);
  if cloud.conservative_density <= 0.0 { return cloud; }

  // Noise that is drawn out along one bearing, and then bent, falls into fibres.
  let bent = at.drifted.xy + 1900.0 * sample_curl(vec3f(at.drifted.xy, 500.0 * height), 42000.0).xy;
  let drawn_out = vec3f(bent.x + bent.y, 7.0 * (bent.y - bent.x), 900.0 * height);
  let tufts = dot(sample_detail(drawn_out, 64000.0), vec4f(0.2, 0.25, 0.3, 0.5));
  let fibres = dot(sample_detail(drawn_out, 18300.0), vec4f(0.1, 0.2, 0.25, 0.2));
  let strands = max(tufts + fibres - 0.92, 0.0);
  cloud.extinction = 0.005 * cloud.conservative_density * strands * strands;
  cloud.albedo = vec3f(1.0);
  return cloud;
}

fn cloud_material(at: CloudPoint) -> CloudSample {
  let outside = abs(at.position.z - vec2f(SHEET, CIRRUS)) - vec2f(SHEET_REACH, CIRRUS_REACH);
  if outside.x < 0.0 { return altocumulus(at); }
  if outside.y < 0.0 { return cirrus(at); }
  var clear: CloudSample;
  // Rays cross the empty air between the layers in one stride.
  clear.gap = min(outside.x, outside.y);
  return clear;
}
