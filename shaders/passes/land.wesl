// Paints the tiling map of fields, one texel to a plot, and its mip levels.
import package::lib::hash::hash3;
import package::lib::math::ramp;
import package::lib::noise::perlin;
import package::passes::shared::ground::BRIGHTEST_FIELD;

@group(1) @binding(0) var land_out: texture_storage_2d<rgba8unorm, write>;
@group(1) @binding(1) var finer: texture_2d<f32>;

/** A section of 16 plots is halved at random into fields. */
fn field_of(plot: vec2i) -> vec3f {
  var corner = plot & vec2i(~15);
  var size = vec2i(16);
  var draw = hash3(vec3i(corner, 0), 1u);
  for (var split = 1; split <= 6 && (split <= 2 || draw.x < 0.62); split++) {
    let sideways = size.x > size.y || (size.x == size.y && draw.y < 0.5) || (size.x > 2 && draw.y < 0.2);
    size = max(size >> select(vec2u(0u, 1u), vec2u(1u, 0u), sideways), vec2i(1));
    corner = plot & ~(size - 1);
    draw = hash3(vec3i(corner, split), 1u);
  }
  return hash3(vec3i(corner, 9), 2u);
}

@compute @workgroup_size(8, 8)
fn paint(@builtin(global_invocation_id) id: vec3u) {
  // Pasture, maize, soy, young crop, ripe wheat, stubble, dry grass and ploughed soil.
  let crops = array(
    vec3f(0.115, 0.14, 0.05), vec3f(0.07, 0.11, 0.038), vec3f(0.09, 0.13, 0.045), vec3f(0.13, 0.155, 0.055),
    vec3f(0.25, 0.205, 0.09), vec3f(0.2, 0.18, 0.1), vec3f(0.155, 0.155, 0.07), vec3f(0.135, 0.11, 0.07),
  );
  let draw = field_of(vec2i(id.xy));
  let crop = crops[u32(draw.x * 8.0)] * mix(0.85, 1.15, draw.y);
  // Open range takes the place of fields in some districts, and woods follow the creeks.
  let unit = vec3f(vec2f(id.xy) / vec2f(textureDimensions(land_out)), 0.3);
  let district = perlin(unit * 4.0, 4, 5u) + 0.5 * perlin(unit * 11.0, 11, 6u);
  let creek = abs(perlin(unit * 3.0, 3, 7u) + 0.35 * perlin(unit * 13.0, 13, 8u) + 0.15 * perlin(unit * 41.0, 41, 9u));
  let open = mix(crop, crops[6], 0.8 * ramp(0.0, 0.4, district + 0.4 * draw.z - 0.2));
  let albedo = mix(open, vec3f(0.045, 0.075, 0.032), 0.8 * ramp(0.035, 0.005, creek));
  textureStore(land_out, id.xy, vec4f(albedo / BRIGHTEST_FIELD, 1.0));
}

@compute @workgroup_size(8, 8)
fn reduce(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(land_out)) { return; }
  var sum = vec4f(0.0);
  for (var i = 0u; i < 4u; i++) { sum += textureLoad(finer, id.xy * 2u + vec2u(i & 1u, i >> 1u), 0); }
  textureStore(land_out, id.xy, sum / 4.0);
}
