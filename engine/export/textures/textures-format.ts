import { nounFor } from '../../../schemas/kinds';
import { longestNoiseSide, noiseRoleNames, shortestNoiseSide, type Noise } from '../../../schemas/noise';
import { isPainted } from '../../../schemas/paint/flow';
import type { Preset } from '../../../schemas/preset';
import { unknownStormMessage } from '../../../schemas/rules/cues';
import { asVolume } from '../../../schemas/rules/noise';
import { anvilRadius } from '../../runtime/anvil';
import { timelineOf } from '../../runtime/timeline';
import { exportFormat, jsonFile, type ExportFile, type ExportJob } from '../format';
import { choiceOption, flagOption, numberOption, type ExportOption, type OptionValues } from '../options';
import { pngChunks } from '../png';
import { volumeOptions } from '../volumes/volume-options';
import { noiseTexture } from './noise-texture';
import { flowTextures, profileTextures } from './painted-textures';
import { shapeTextures } from './shape-textures';
import type { Texture } from './texture';

const side = numberOption({
  title: 'Resolution',
  description: 'Texels along the longest side of each map but a profile. Without it, each keeps its own',
  default: 0,
  range: [shortestNoiseSide, longestNoiseSide(2)],
  integer: true,
});
const resolution: ExportOption<number | undefined> = {
  ...side,
  default: '',
  parse: (label, text) => (text === '' ? undefined : side.parse(label, text)),
};

const options = {
  maps: choiceOption({
    title: 'Maps',
    description: 'Which to write',
    choices: {
      all: 'All that the asset has',
      shape: 'The body and the anvil from above',
      profile: 'The surfaces of each key',
      flow: 'The three layers of wind',
      noise: 'Volumes as grids of slices',
    },
    default: 'all',
  }),
  resolution,
  flow: choiceOption({
    title: 'Flow encoding',
    description: 'What a flow layer holds',
    choices: {
      direction: 'A direction in RGB and speed in alpha, as a flow map reads it back',
      velocity: 'East and north velocity in red and green, as most flow shaders take it',
    },
    default: 'direction',
  }),
  flipGreen: flagOption({
    title: 'Flip green',
    description: "Makes a flow layer's green point south, down the picture",
  }),
  storm: {
    ...volumeOptions.storm,
    description: 'The id of the one storm to take. Without it, each gets its own files',
  },
};

type Job = ExportJob<OptionValues<typeof options>>;
type Family = Exclude<Job['options']['maps'], 'all'>;

export const texturesFormat = exportFormat({
  title: 'Textures',
  description: 'Shape maps, profiles, flow layers and noise as linear 16-bit PNG, for the materials of an engine',
  extensions: [],
  timing: 'none',
  options,
  files(job) {
    const all = stormsOf(job).flatMap(({ id, preset, prefix }) =>
      texturesOf(job, preset).map((texture) => ({ texture, storm: id, file: `${prefix}.${texture.name}.png` })),
    );
    const textures = all.map(({ texture: { width, height, channels, facts }, ...rest }) => ({
      ...rest,
      width,
      height,
      channels,
      ...facts,
    }));
    return [
      ...all.map(({ texture, file }, index) => pictureOf(file, texture, index, all.length)),
      jsonFile(`${job.name}.textures.json`, () => ({ version: 1, textures })),
    ];
  },
});

/** Files are numbered by the storm's place in the scene, since an id may be no name for a file. */
function stormsOf({
  scene,
  asset,
  name,
  time,
  options: { storm },
}: Job): { id?: string; preset: Preset; prefix: string }[] {
  const ids = scene.storms.map(({ id }) => id);
  if (storm !== undefined && !ids.includes(storm)) throw new Error(unknownStormMessage(storm, ids));
  if (ids.length === 0 || asset.kind === 'weather') throw new Error('Textures belong to storms, and this has none.');
  return timelineOf(scene).tracks.flatMap((track, index) => {
    if ((storm ?? track.id) !== track.id) return [];
    const prefix = ids.length > 1 ? `${name}.${index + 1}` : name;
    return { id: asset.kind === 'scene' ? track.id : undefined, preset: track.presetAt(time), prefix };
  });
}

function texturesOf({ scene, asset, options: chosen }: Job, preset: Preset): Texture[] {
  const { maps, resolution } = chosen;
  const flow = (): Texture[] => flowTextures(preset.flow, chosen, resolution);
  const profile = (): Texture[] => profileTextures(preset.profile);
  if (asset.kind !== 'preset' && asset.kind !== 'scene') {
    if (maps !== 'all' && maps !== asset.kind) {
      throw new Error(`A ${nounFor(asset.kind)} has no ${maps} textures. Export a preset.`);
    }
    if (asset.kind === 'noise') return [noiseTexture('noise', asset.value as Noise, resolution)];
    return asset.kind === 'flow' ? flow() : profile();
  }
  const span = { unit: 'm', side: 2 * anvilRadius(preset) };
  const hasWind = preset.flow.enabled && Object.values(preset.flow.layers).some(isPainted);
  // One resolution serves maps and volumes alike, so among the others a volume stops at its limit.
  const volumeSide = resolution && maps === 'all' ? Math.min(resolution, longestNoiseSide(3)) : resolution;
  const families: Record<Family, () => Texture[]> = {
    shape: () => shapeTextures(preset, scene.layer, resolution),
    profile,
    flow: () => (hasWind || maps === 'flow' ? flow().map((map) => ({ ...map, facts: { ...map.facts, ...span } })) : []),
    noise: () => noiseRoleNames.map((role) => noiseTexture(`noise-${role}`, asVolume(preset.noise[role]), volumeSide)),
  };
  return maps === 'all' ? Object.values(families).flatMap((make) => make()) : families[maps]();
}

function pictureOf(name: string, texture: Texture, place: number, count: number): ExportFile {
  const { width, height } = texture;
  const layout = { width, height, channels: texture.channels.length, depth: 16, isData: true } as const;
  return {
    name,
    chunks(context) {
      async function* counted(): AsyncGenerator<Uint8Array<ArrayBuffer>> {
        let bytes = 0;
        for await (const rows of texture.rows(context)) {
          context.signal.throwIfAborted();
          context.progress((place + (bytes += rows.length) / (2 * width * height * layout.channels)) / count);
          yield rows;
        }
      }
      return pngChunks(layout, counted(), context.zlib);
    },
  };
}
