import type { Vec2 } from '../../../schemas/field';
import { clamp } from '../../../schemas/math';
import type { Preset } from '../../../schemas/preset';
import { sceneOf, type Scene } from '../../../schemas/scene';
import { Recorder } from '../../renderer/gpu/recorder';
import { frameStorms } from '../../runtime/camera';
import { downwindOf, footprintBox } from '../../runtime/storm-extent';
import { bakedRows, type Texture } from './texture';

/** The most that a preset's `shape.resolution` can be. */
const finestShapeMap = 2048;

interface ShapeMap {
  name: string;
  channels: Texture['channels'];
  /** In the storm's local space, metres. */
  low: Vec2;
  high: Vec2;
}

/** The renderer's maps are finest at the tower. These are even, and the body has its texels to itself. */
export function shapeTextures(preset: Preset, layer: Scene['layer'], side = preset.shape.resolution): Texture[] {
  const reach = 1.02 * preset.shape.radius;
  const { low, high } = footprintBox(preset, layer);
  const maps: ShapeMap[] = [
    {
      name: 'shape-body',
      channels: ['body coverage', 'profile coordinate', 'layer bottom', 'layer top'],
      low: [-reach, -reach],
      high: [reach, reach],
    },
    {
      name: 'shape-anvil',
      channels: ['anvil fill', 'anvil fill at full twist', 'bottom softness', 'share of the way to the rim'],
      low: [low[0], low[1]],
      high: [high[0], high[1]],
    },
  ];
  const resolution = clamp(side, preset.shape.resolution, finestShapeMap);
  const scene = { ...sceneOf({ ...preset, shape: { ...preset.shape, resolution } }), layer };
  return maps.map((map, index) => shapeTexture(scene, map, index, side, downwindOf(preset)));
}

function shapeTexture(scene: Scene, map: ShapeMap, layer: number, side: number, downwind: Vec2): Texture {
  const { name, channels, low, high } = map;
  const [along, across] = [high[0] - low[0], high[1] - low[1]];
  const texels = (length: number): number => Math.ceil(side * (length / Math.max(along, across)));
  const size: Vec2 = [texels(along), texels(across)];
  return {
    name,
    width: size[0],
    height: size[1],
    channels,
    facts: { right: 'downwind', up: 'left of the wind', downwind, unit: 'm', bounds: { min: low, max: high } },
    async *rows({ renderer }) {
      const { context } = renderer;
      yield bakedRows(context, 'shape_sheet', size, channels.length, (kernel, output) => {
        const camera = frameStorms(scene, 0, 1);
        renderer.bakeDensity({ scene, time: 0, camera, width: 1, height: 1, quality: 'high', view: 'opacity' });
        const sheet = context.structBuffer('ShapeSheet');
        sheet.write({ low, high, layer });
        const recorder = new Recorder(context);
        recorder.dispatch('shape sheet', kernel, size, { ...output, sheet: sheet.buffer });
        recorder.submit();
        context.memory.free(sheet.buffer);
      });
    },
  };
}
