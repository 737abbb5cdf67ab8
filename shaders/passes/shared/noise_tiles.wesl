// Each storm's own three noises. Positions are in tiles, and wrap. Volumes that differ share a texture, each with a
// border, so no storm needs a binding or a branch of its own.
import package::passes::shared::bindings::tiled;

struct NoiseTile {
  /** Where the volume lies in its texture. */
  scale: vec3f,
  offset: vec3f,
  /** Across the tile, in the first octave of each channel. */
  cells: vec4f,
}

struct StormNoise {
  shape: NoiseTile,
  detail: NoiseTile,
  curl: NoiseTile,
}

struct StormNoises {
  list: array<StormNoise, 8>,
}

@group(0) @binding(41) var<uniform> storm_noises: StormNoises;
@group(0) @binding(42) var storm_shapes: texture_3d<f32>;
/** Detail and curl. */
@group(0) @binding(43) var storm_details: texture_3d<f32>;

fn shape_noise(index: u32, position: vec3f) -> vec4f {
  let tile = &storm_noises.list[index].shape;
  return textureSampleLevel(storm_shapes, tiled, fract(position) * tile.scale + tile.offset, 0.0);
}

fn detail_noise(index: u32, position: vec3f) -> vec4f {
  let tile = &storm_noises.list[index].detail;
  return textureSampleLevel(storm_details, tiled, fract(position) * tile.scale + tile.offset, 0.0);
}

fn swirl_noise(index: u32, position: vec3f) -> vec4f {
  let tile = &storm_noises.list[index].curl;
  return textureSampleLevel(storm_details, tiled, fract(position) * tile.scale + tile.offset, 0.0);
}

fn shape_cells(index: u32) -> vec4f {
  return storm_noises.list[index].shape.cells;
}

fn detail_cells(index: u32) -> vec4f {
  return storm_noises.list[index].detail.cells;
}
