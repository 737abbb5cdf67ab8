import type { Noise } from '../../schemas/noise';
import { noiseLevels, noiseSum, type NoiseLayer } from '../runtime/noise-layers';
import type { Context } from './gpu/context';
import type { Bindings, Kernel } from './gpu/kernel';
import type { Image, Memory, Size } from './gpu/memory';
import type { Recorder } from './gpu/recorder';
import type { Struct } from './gpu/struct-buffer';

/** Texels along a side of the square that one invocation makes. */
const blockSide = 4;
/** Texels times layers in one submit, which is a few milliseconds of a small GPU. */
const workPerSubmit = 2 ** 25;
/** Rows of blocks that every entry point's workgroups divide. */
const slabUnit = 8;
/** What a channel that the recipe leaves out holds. */
const neutral = 0.5;

/** Dawn clears a texture that cannot be drawn to by uploading zeros, which takes many times as long as the bake. */
export function noiseVolume(memory: Memory, size: Size): Image {
  const { STORAGE_BINDING, COPY_SRC, COPY_DST, RENDER_ATTACHMENT } = GPUTextureUsage;
  const usage = STORAGE_BINDING | COPY_SRC | COPY_DST | RENDER_ATTACHMENT;
  return memory.image('noise', 'rgba8unorm', size, { kind: '3d', usage });
}

/** Runs an entry point of the noise shader over some slices of a recipe, or all, and submits it. */
export function bakeNoise(
  context: Context,
  recorder: Recorder,
  kernel: Kernel,
  noise: Noise,
  output: Bindings,
  slices = { first: 0, count: noise.resolution },
): void {
  const { resolution: side, dimensions } = noise;
  const layers: NoiseLayer[] = [];
  const channels = [0, 1, 2, 3].map((index) => addChannel(noise, index, layers));
  const blocks = Math.ceil(side / blockSide);
  const workPerRow = blockSide * side * slices.count * layers.length;
  const slabRows = Math.ceil(workPerSubmit / workPerRow / slabUnit) * slabUnit;

  const recipe = context.structBuffer('NoiseRecipe');
  recipe.write({ channels, layers, side, depth: dimensions - 2, slab_rows: slabRows, first_slice: slices.first });
  recorder.dispatchInSlabs('noise', kernel, [blocks, blocks, slices.count], slabRows, {
    ...output,
    recipe: recipe.buffer,
  });
  recorder.submit();
  context.memory.free(recipe.buffer);
  context.work.noiseBakes++;
}

/** Appends its layers, and returns the shader's `NoiseChannel`. */
function addChannel(noise: Noise, index: number, layers: NoiseLayer[]): Struct {
  const channel = noise.channels[index];
  const first = layers.length;
  if (!channel) return { first, first_perlin: first, end: first, bias: neutral };
  const { bias, worley, perlin } = noiseSum(noise, channel, index);
  const [zero, one] = noiseLevels(channel);
  layers.push(...[...worley, ...perlin].map((layer) => ({ ...layer, weight: layer.weight / (one - zero) })));
  return { first, first_perlin: first + worley.length, end: layers.length, bias: (bias - zero) / (one - zero) };
}
