// The options that `render` and `bench` share.
import type { FrameRequest } from '../engine/renderer/renderer';
import { frameStorms } from '../engine/runtime/camera';
import { aboveGround, cameraAt } from '../engine/runtime/camera-path';
import { terrainOf } from '../engine/runtime/terrain';
import { qualityNames, viewNames } from '../schemas/preview-options';
import type { Scene, SceneCamera } from '../schemas/scene';
import { alternatives, quote } from '../schemas/wording';
import { CliError, oneAsset, oneOf, parseNumber } from './command';
import { loadScene } from './load-scene';

/** WebGPU's default limit on the side of a texture. */
const longestSide = 8192;
const longestSeconds = 1e7;

export const pictureOptions = {
  size: { type: 'string', default: '1920x1080' },
  time: { type: 'string' },
  camera: { type: 'string' },
  quality: { type: 'string', default: 'high' },
  view: { type: 'string', default: 'final' },
  set: { type: 'string', multiple: true },
} as const;

export const pictureUsage = `  --size     WIDTHxHEIGHT in pixels, up to ${longestSide} each (default: 1920x1080)
  --time     Seconds from the start (default: 0)
  --camera   A camera of the scene (default: its first, or one that frames the storms)
  --quality  ${qualityNames.join('|')} (default: high)
  --view     ${viewNames.join('|')} (default: final)
  --set      key.path=JSON: changes a value of the asset for this run; may be repeated`;

interface PictureValues {
  size: string;
  time?: string;
  camera?: string;
  quality: string;
  view: string;
  set?: string[];
}

export interface PictureRequest extends FrameRequest {
  /** The same at another time, to which a camera with keys has moved on. */
  at(time: number): FrameRequest;
}

/** Checks the options, loads the asset and returns what to draw. */
export async function pictureRequest(positionals: string[], values: PictureValues): Promise<PictureRequest> {
  const asset = oneAsset(positionals, 'draw');
  const [width, height] = parseSize(values.size);
  const start = parseNumber('--time', values.time ?? '0', 0, longestSeconds);
  const quality = oneOf('--quality', values.quality, qualityNames);
  const view = oneOf('--view', values.view, viewNames);
  const scene = await loadScene(asset, values.set ?? []);
  const chosen = values.camera === undefined ? scene.cameras[0] : namedCamera(scene, values.camera);
  const at = (time: number): FrameRequest => {
    const camera = chosen ? cameraAt(chosen, time) : frameStorms(scene, start, width / height);
    return { scene, time, camera: aboveGround(camera, terrainOf(scene)), width, height, quality, view };
  };
  return { ...at(start), at };
}

function parseSize(text: string): [number, number] {
  const [, width = 0, height = 0] = /^(\d+)[x×](\d+)$/i.exec(text)?.map(Number) ?? [];
  if (width < 1 || height < 1)
    throw new CliError(`--size must be WIDTHxHEIGHT, such as 1920x1080, not ${quote(text)}.`);
  if (Math.max(width, height) > longestSide)
    throw new CliError(`--size is limited to ${longestSide} pixels on a side.`);
  return [width, height];
}

function namedCamera({ cameras }: Scene, name: string): SceneCamera {
  const camera = cameras.find((candidate) => candidate.name === name);
  if (camera) return camera;
  const choices =
    cameras.length > 0 ? `Use ${alternatives(cameras.map((each) => each.name))}.` : 'This asset has no cameras.';
  throw new CliError(`There is no camera ${quote(name)}. ${choices}`);
}
