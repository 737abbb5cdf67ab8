// Bakes a tiling noise volume from a recipe.
import package::lib::math::ramp;
import package::lib::noise::{curl, perlin, worley};

const PERLIN = 0u;
const WORLEY = 1u;
const PERLIN_WORLEY = 2u;

struct NoiseChannel {
  /** The values that become 0 and 1. */
  @align(16) range: vec2f,
  kind: u32,
  /** Cells across the tile in the first octave. */
  frequency: u32,
  octaves: u32,
  invert: u32,
}

struct NoiseRecipe {
  channels: array<NoiseChannel, 4>,
  seed: u32,
}

@group(1) @binding(0) var<uniform> recipe: NoiseRecipe;
@group(1) @binding(1) var noise_out: texture_storage_3d<rgba16float, write>;

fn octave(kind: u32, unit: vec3f, cells: i32, seed: u32, channel: u32) -> f32 {
  let p = unit * f32(cells);
  let own_seed = seed + 101u * channel;
  if kind == PERLIN { return 0.5 + 0.5 * perlin(p, cells, own_seed); }
  if kind == WORLEY { return worley(p, cells, own_seed); }
  // Billows that Perlin noise swells in some places and starves in others.
  if kind == PERLIN_WORLEY { return 1.0 - worley(p, cells, own_seed) + 0.15 * perlin(p, cells, own_seed + 1u); }
  return 0.5 + 0.5 * curl(p, cells, seed, channel % 3u);
}

@compute @workgroup_size(4, 4, 4)
fn bake(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(noise_out);
  if any(id >= size) { return; }
  let unit = (vec3f(id) + 0.5) / vec3f(size);
  var texel = vec4f(0.0);
  for (var c = 0u; c < 4u; c++) {
    let channel = recipe.channels[c];
    if channel.octaves == 0u { continue; }
    var sum = vec2f(0.0);
    var o = 0u;
    loop {
      let value = octave(channel.kind, unit, i32(channel.frequency << o), recipe.seed + 13u * o, c);
      sum += vec2f(value, 1.0) / f32(1u << o);
      continuing { o++; break if o >= min(channel.octaves, 8u); }
    }
    let value = ramp(channel.range.x, channel.range.y, sum.x / sum.y);
    texel[c] = select(value, 1.0 - value, channel.invert != 0u);
  }
  textureStore(noise_out, id, texel);
}
