// Bakes a tiling noise from the layers that engine/runtime/noise-layers.ts makes of its recipe, sixteen texels to an
// invocation. `bake` writes a volume to sample, and `bake_sheet` all 16 bits of each value, in a row of slices.
import package::lib::noise::{Block, perlin_block, saturated, worley_block};

struct NoiseLayer {
  /** Added to the position, in cells. */
  shift: vec3f,
  cells: u32,
  seed: u32,
  weight: f32,
}

/** Its Worley layers start at `first`, and its Perlin layers follow them. The weights take in its range. */
struct NoiseChannel {
  @align(16) first: u32,
  first_perlin: u32,
  end: u32,
  bias: f32,
}

struct NoiseRecipe {
  channels: array<NoiseChannel, 4>,
  side: u32,
  /** 1 for a volume, and 0 for a square. */
  depth: f32,
  slab_rows: u32,
  first_slice: u32,
  layers: array<NoiseLayer, 128>,
}

@group(1) @binding(0) var<uniform> recipe: NoiseRecipe;
@group(1) @binding(1) var<uniform> slab: u32;
@group(1) @binding(2) var noise_out: texture_storage_3d<rgba8unorm, write>;
@group(1) @binding(3) var sheet_out: texture_storage_2d<rgba16uint, write>;

/** The four channels of a block. In each, a column holds a row of texels. */
struct Texels {
  r: mat4x4f,
  g: mat4x4f,
  b: mat4x4f,
  a: mat4x4f,
}

fn block_of(corner: vec3u, layer: NoiseLayer) -> Block {
  let per_texel = f32(layer.cells) / f32(recipe.side);
  let p = (vec3f(corner) + 0.5) * per_texel * vec3f(1.0, 1.0, recipe.depth) + layer.shift;
  let steps = vec4f(0.0, 1.0, 2.0, 3.0) * per_texel;
  return Block(p.x + steps, p.y + steps, p.z);
}

fn channel_at(corner: vec3u, channel: NoiseChannel) -> mat4x4f {
  let bias = vec4f(channel.bias);
  var sum = mat4x4f(bias, bias, bias, bias);
  for (var i = channel.first; i < channel.first_perlin; i++) {
    let layer = recipe.layers[i];
    sum += layer.weight * worley_block(block_of(corner, layer), i32(layer.cells), layer.seed, recipe.depth);
  }
  for (var i = channel.first_perlin; i < channel.end; i++) {
    let layer = recipe.layers[i];
    sum += layer.weight * perlin_block(block_of(corner, layer), i32(layer.cells), layer.seed);
  }
  return sum;
}

fn texels_at(corner: vec3u) -> Texels {
  var texels: Texels;
  for (var c = 0u; c < 4u; c++) {
    texels = Texels(texels.g, texels.b, texels.a, channel_at(corner, recipe.channels[c]));
  }
  return texels;
}

fn corner_of(id: vec3u) -> vec3u {
  return vec3u(4u * id.x, 4u * (id.y + slab * recipe.slab_rows), id.z + recipe.first_slice);
}

fn row_of(texels: Texels, y: u32) -> mat4x4f {
  return transpose(mat4x4f(texels.r[y], texels.g[y], texels.b[y], texels.a[y]));
}

@compute @workgroup_size(4, 4, 4)
fn bake(@builtin(global_invocation_id) id: vec3u) {
  let corner = corner_of(id);
  if any(corner >= textureDimensions(noise_out)) { return; }
  let texels = texels_at(corner);
  let size = min(recipe.side - corner.xy, vec2u(4u));
  for (var y = 0u; y < size.y; y++) {
    let row = row_of(texels, y);
    for (var x = 0u; x < size.x; x++) { textureStore(noise_out, corner + vec3u(x, y, 0u), saturated(row[x])); }
  }
}

@compute @workgroup_size(8, 8)
fn bake_sheet(@builtin(global_invocation_id) id: vec3u) {
  let corner = corner_of(id);
  if any(corner.xy >= vec2u(recipe.side)) { return; }
  let texels = texels_at(corner);
  let size = min(recipe.side - corner.xy, vec2u(4u));
  let origin = corner.xy + vec2u(id.z * recipe.side, 0u);
  for (var y = 0u; y < size.y; y++) {
    let row = row_of(texels, y);
    for (var x = 0u; x < size.x; x++) {
      textureStore(sheet_out, origin + vec2u(x, y), vec4u(round(65535.0 * saturated(row[x]))));
    }
  }
}
