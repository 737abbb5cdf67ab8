// Paints the tiling map of fields, one texel to a plot, and its mip levels.
import package::lib::hash::hash3;

@group(1) @binding(0) var land_out: texture_storage_2d<rgba16float, write>;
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
    vec3f(0.095, 0.135, 0.04), vec3f(0.055, 0.105, 0.028), vec3f(0.075, 0.13, 0.035), vec3f(0.12, 0.155, 0.045),
    vec3f(0.27, 0.21, 0.08), vec3f(0.22, 0.19, 0.1), vec3f(0.15, 0.155, 0.06), vec3f(0.125, 0.095, 0.06),
  );
  let draw = field_of(vec2i(id.xy));
  textureStore(land_out, id.xy, vec4f(crops[u32(draw.x * 8.0)] * mix(0.8, 1.15, draw.y), 1.0));
}

@compute @workgroup_size(8, 8)
fn reduce(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(land_out)) { return; }
  var sum = vec4f(0.0);
  for (var i = 0u; i < 4u; i++) { sum += textureLoad(finer, id.xy * 2u + vec2u(i & 1u, i >> 1u), 0); }
  textureStore(land_out, id.xy, sum / 4.0);
}
