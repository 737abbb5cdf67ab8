import { backdrops } from '../engine/renderer/frame-request';
import type { Runtime } from '../engine/runtime/runtime';
import { quote } from '../schemas/wording';
import type { Output } from './blender';
import type { Matrix } from './host-camera';
import { mostProbes } from './light-probes';
import { isPoint, type World } from './world';

export interface StormFrame {
  /** It is drawn as it is at its present time. */
  runtime: Runtime;
  /** The game's axes and units. */
  world: World;
  /** The camera: view from world, and any perspective projection, with standard or reversed Z. */
  view: Matrix;
  projection: Matrix;
  /** The game's colour, which the storm is blended over. Any format that can be blended, multisampled or not. */
  target: GPUTexture;
  /** The game's depth, as large, with `TEXTURE_BINDING` usage and cleared to the far plane. */
  depth?: GPUTexture;
  /** What shows where the game drew nothing: our sky and land (the default), our sky, or what `target` holds. */
  backdrop?: 'world' | 'sky' | 'none';
  /** `high` by default. */
  quality?: 'low' | 'medium' | 'high';
  /** `linear` for a float `target`, and otherwise `display`. */
  output?: Output;
  /** Picture value per cd/m², for a game with its own. By default the scene's, which follows the sun. */
  exposure?: number;
  /** Up to 1,024 points of the game at which to find the light. By default one, at the camera. */
  probes?: readonly ArrayLike<number>[];
}

const choices = { backdrop: backdrops, quality: ['low', 'medium', 'high'], output: ['linear', 'display'] };

/** WebGPU would report most of these too, but later, and would drop the bakes that were recorded with the frame. */
export function checkFrame(frame: StormFrame, { features }: GPUDevice): void {
  const { runtime, world, target, depth, exposure = 1, probes = [] } = frame;
  if (!runtime?.scene) throw new TypeError('"runtime" must be a Runtime.');
  if (!world?.toScene) throw new TypeError('"world" must be a World, such as new World({ up: "y" }).');
  checkTexture('target', target, 'RENDER_ATTACHMENT');
  const needsFeature = target.format.endsWith('32float') && !features.has('float32-blendable');
  if (needsFeature || /int$|^depth|^stencil/.test(target.format))
    throw new TypeError(`"target" has the format ${target.format}, which this device cannot blend.`);
  if (depth) {
    checkTexture('depth', depth, 'TEXTURE_BINDING', target);
    if (!depth.format.startsWith('depth'))
      throw new TypeError(`"depth" must have a depth format, not ${depth.format}.`);
    if (depth.sampleCount < target.sampleCount) throw new TypeError('"depth" must be multisampled, as "target" is.');
  }
  for (const [key, known] of Object.entries<readonly string[]>(choices)) {
    const given = frame[key as keyof typeof choices];
    if (given !== undefined && !known.includes(given)) {
      throw new RangeError(`"${key}" must be one of ${known.map(quote).join(', ')}.`);
    }
  }
  if (!(exposure > 0 && exposure < Infinity)) throw new RangeError('"exposure" must be above 0.');
  if (probes.length > mostProbes)
    throw new RangeError(`There are ${probes.length} probes. The limit is ${mostProbes}.`);
  if (!probes.every(isPoint)) throw new TypeError('Each of "probes" must be a list of three finite numbers.');
}

export function checkTexture(
  name: string,
  texture: GPUTexture,
  usage: 'RENDER_ATTACHMENT' | 'TEXTURE_BINDING',
  target = texture,
): void {
  if (texture?.dimension !== '2d' || texture.depthOrArrayLayers !== 1) {
    throw new TypeError(`"${name}" must be a 2D GPUTexture of one layer, and not a view of one.`);
  }
  if (!(texture.usage & GPUTextureUsage[usage])) throw new TypeError(`"${name}" needs the usage ${usage}.`);
  if (texture.width !== target.width || texture.height !== target.height) {
    const sizeOf = ({ width, height }: GPUTexture): string => `${width} × ${height}`;
    throw new RangeError(`"${name}" is ${sizeOf(texture)}, and "target" is ${sizeOf(target)}. They must match.`);
  }
}
