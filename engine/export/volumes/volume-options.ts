import { limits } from '../../../schemas/limits';
import { choiceOption, nameOption, numberOption, type OptionValues } from '../options';

/** What every volume format takes. */
export const volumeOptions = {
  resolution: numberOption({
    title: 'Resolution',
    description: 'Voxels along the longest side',
    default: 256,
    range: [1, limits.volumeSide],
    integer: true,
    suggestions: () => ({ 128: 'A quick look', 256: 'For a game', 512: 'For a render', 1024: 'The finest' }),
  }),
  up: choiceOption({
    title: 'Up axis',
    description: 'The axis that points up',
    choices: { z: 'X east, Y north: Blender, Unreal', y: 'X east, Z south: Houdini, three.js, Godot, Unity' },
    default: 'z',
  }),
  storm: nameOption({
    title: 'Storm',
    description: 'The id of the one storm to take. Without it, all share the volume',
    suggestions: ({ storms }) => Object.fromEntries(storms.map(({ id }) => [id, ''])),
  }),
  origin: choiceOption({
    title: 'Origin',
    description: 'Where 0, 0, 0 is',
    choices: {
      scene: 'As in the scene, so that its cameras fit',
      storm: 'Under the first storm, and travelling with it',
    },
    default: 'scene',
  }),
  reach: numberOption({
    title: 'Reach',
    description:
      "Metres from a storm's axis at which to fade it out, which leaves more voxels for the tower. 0 keeps all",
    default: 0,
    range: [0, 1e6],
  }),
};

export type VolumeOptions = OptionValues<typeof volumeOptions>;

/** What the dense formats take. */
export const textureOptions = {
  ...volumeOptions,
  bits: choiceOption<'16' | '8'>({
    title: 'Bits',
    description: 'The size of a voxel',
    choices: { '16': 'The density', '8': 'The square root of the density, so that thin cloud survives' },
    default: '16',
  }),
};

/** The power to which a texel is raised to give the density. */
export const densityExponents = { '16': 1, '8': 2 };
