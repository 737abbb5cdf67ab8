import { limits } from '../../../schemas/limits';
import { framedReach } from '../../runtime/storm-extent';
import { choiceOption, nameOption, numberOption, type ExportOption, type OptionValues } from '../options';

function resolutionOption(voxels: number): ExportOption<number> {
  return numberOption({
    title: 'Resolution',
    description: 'Voxels along the longest side',
    default: voxels,
    range: [1, limits.volumeSide],
    integer: true,
    suggestions: () => ({ 128: 'A quick look', 256: 'For a game', 512: 'For a render', 1024: 'The finest' }),
  });
}

/** What every volume format takes. */
export const volumeOptions = {
  resolution: resolutionOption(512),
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
    suggestions({ storms, layer }) {
      const solid = Math.max(1, ...storms.map(({ preset }) => framedReach(preset, layer)));
      return { 0: 'All of the plume', [1000 * Math.ceil(solid / 750)]: 'The tower, its anvil and its flanking line' };
    },
  }),
};

export type VolumeOptions = OptionValues<typeof volumeOptions>;

/** What the dense formats take. */
export const textureOptions = {
  ...volumeOptions,
  resolution: resolutionOption(256),
  bits: choiceOption<'16' | '8'>({
    title: 'Bits',
    description: 'The size of a voxel',
    choices: { '16': 'The density', '8': 'The square root of the density, so that thin cloud survives' },
    default: '16',
  }),
};

/** The power to which a texel is raised to give the density. */
export const densityExponents = { '16': 1, '8': 2 };
