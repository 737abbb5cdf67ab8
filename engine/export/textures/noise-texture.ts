import { finestCells, longestNoiseSide, type Noise } from '../../../schemas/noise';
import { Recorder } from '../../renderer/gpu/recorder';
import { bakeNoise } from '../../renderer/noise-bake';
import { longestSide } from '../pictures/shot';
import { bakedRows, type Texture } from './texture';

/** A volume is a grid of slices with no spare cell. Engines would make a slice of that, and it would not tile. */
export function noiseTexture(name: string, recipe: Noise, side = recipe.resolution): Texture {
  const noise = { ...recipe, resolution: side };
  checkSide(name, noise);
  const slices = noise.dimensions === 3 ? side : 1;
  let across = Math.floor(Math.sqrt(slices));
  while (slices % across !== 0) across--;
  const down = slices / across;
  if (down * side > longestSide) {
    throw new Error(
      `${slices} slices make no grid within the limit of ${longestSide} pixels on a side of a picture. ` +
        'Choose a resolution that is a multiple of 4.',
    );
  }
  const types: string[] = noise.channels.map(({ type }) => type);
  const channels = (types.length === 2 ? [...types, 'unused'] : types) as Texture['channels'];
  return {
    name,
    width: across * side,
    height: down * side,
    channels,
    facts: { tiles: true, ...(slices > 1 && { size: [side, side, side], columns: across, rows: down }) },
    async *rows({ renderer: { context } }) {
      for (let first = 0; first < slices; first += across) {
        yield bakedRows(context, 'noise', [across * side, side], channels.length, (kernel, output) =>
          bakeNoise(context, new Recorder(context), kernel, noise, output, { first, count: across }),
        );
      }
    },
  };
}

function checkSide(name: string, { dimensions, resolution, channels }: Noise): void {
  const cells = Math.max(...channels.map(({ frequency, octaves }) => frequency * 2 ** (octaves - 1)));
  if (cells > finestCells(resolution)) {
    throw new Error(`The ${name} texture has ${cells} cells across, so it needs a resolution of ${2 * cells} or more.`);
  }
  if (resolution > longestNoiseSide(dimensions)) {
    throw new Error(`The limit on the resolution of a ${dimensions}D noise is ${longestNoiseSide(dimensions)}.`);
  }
}
