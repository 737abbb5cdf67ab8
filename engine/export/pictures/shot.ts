/** What every picture export asks: how large, how well, and from where. */
import { qualityNames, viewNames, type QualityName, type ViewName } from '../../../schemas/preview-options';
import type { Scene, SceneCamera } from '../../../schemas/scene';
import { alternatives, quote } from '../../../schemas/wording';
import type { FrameRequest } from '../../renderer/frame-request';
import { defaultCamera, type Camera } from '../../runtime/camera';
import { aboveGround, cameraAt } from '../../runtime/camera-path';
import { terrainOf } from '../../runtime/terrain';
import type { ExportJob } from '../format';
import { choiceOption, nameOption, type ExportOption, type OptionValues } from '../options';

export const longestSide = 16_384;

const commonSizes = {
  '1280x720': 'HD',
  '1920x1080': 'Full HD',
  '3840x2160': '4K',
  '7680x4320': '8K',
  '15360x8640': '16K',
};

export function sizeOption(longest: number): ExportOption<[width: number, height: number]> {
  return {
    title: 'Size',
    description: `WIDTHxHEIGHT in pixels, up to ${longest} each`,
    default: '1920x1080',
    suggestions: () => Object.fromEntries(Object.entries(commonSizes).filter(([size]) => parseInt(size) <= longest)),
    parse(label, text) {
      const [, width = 0, height = 0] = /^\s*(\d+)\s*[x×]\s*(\d+)\s*$/i.exec(text)?.map(Number) ?? [];
      if (width < 1 || height < 1) {
        throw new Error(`${label} must be WIDTHxHEIGHT, such as 1920x1080, not ${quote(text)}.`);
      }
      if (Math.max(width, height) > longest) throw new Error(`${label} is limited to ${longest} pixels on a side.`);
      return [width, height];
    },
  };
}

const unexplained = <Name extends string>(names: readonly Name[]): Record<Name, string> =>
  Object.fromEntries(names.map((name) => [name, ''])) as Record<Name, string>;

export const shotOptions = {
  size: sizeOption(longestSide),
  camera: nameOption({
    title: 'Camera',
    description: 'A camera of the scene. Otherwise its first, or one that frames the storms',
    suggestions: ({ cameras }) => unexplained(cameras.map(({ name }) => name)),
  }),
  quality: choiceOption<QualityName>({
    title: 'Quality',
    description: 'How finely it is sampled',
    choices: unexplained(qualityNames),
    default: 'high',
  }),
  view: choiceOption<ViewName>({
    title: 'View',
    description: 'What it shows',
    choices: unexplained(viewNames),
    default: 'final',
  }),
};

export type Shot = Pick<
  ExportJob<OptionValues<typeof shotOptions>>,
  'scene' | 'options' | 'time' | 'frames' | 'viewpoint'
>;

export function frameRequestOf(shot: Shot): FrameRequest {
  const { scene, time, options } = shot;
  const { size, quality, view } = options;
  const [width, height] = size;
  const { position, target, fovDegrees } = aboveGround(cameraOf(shot), terrainOf(scene));
  return { scene, time, camera: { position, target, fovDegrees }, width, height, quality, view };
}

/** A sequence with no camera of its own frames the storms where they are at time 0, whatever its range. */
function cameraOf({ scene, time, frames, viewpoint, options: { camera, size } }: Shot): Camera {
  if (camera !== undefined) return cameraAt(namedCamera(scene, camera), time);
  return viewpoint ?? defaultCamera(scene, frames && scene.cameras.length === 0 ? 0 : time, size[0] / size[1]);
}

function namedCamera({ cameras }: Scene, name: string): SceneCamera {
  const camera = cameras.find((candidate) => candidate.name === name);
  if (camera) return camera;
  const choices =
    cameras.length > 0 ? `Use ${alternatives(cameras.map((each) => each.name))}.` : 'This asset has no cameras.';
  throw new Error(`There is no camera ${quote(name)}. ${choices}`);
}
