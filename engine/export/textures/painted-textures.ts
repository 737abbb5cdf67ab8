/** Profile surfaces and flow layers, replayed from their strokes at full precision. */
import type { Vec3 } from '../../../schemas/field';
import { flowLayerNames, highestResolution, type FlowMap } from '../../../schemas/flow';
import { FlowPainter, flowVelocity } from '../../../schemas/paint/flow';
import { ProfilePainter, profileSide } from '../../../schemas/paint/profile';
import type { Profile } from '../../../schemas/profile';
import { paintOverLimit } from '../../../schemas/rules/paint';
import { rowsOf, type Texture } from './texture';

export interface FlowEncoding {
  flow: 'direction' | 'velocity';
  flipGreen: boolean;
}

export function profileTextures({ keys }: Profile): Texture[] {
  return keys.map((key, index): Texture => {
    const layout = {
      name: `profile-${index}`,
      width: profileSide,
      height: profileSide,
      channels: ['top', 'anvil', 'bottom'],
      facts: { time: key.time },
    } satisfies Partial<Texture>;
    return {
      ...layout,
      rows() {
        const { top, anvil, bottom } = new ProfilePainter().paint(key);
        return rowsOf(layout, (at) => [top[at] ?? 0, anvil[at] ?? 0, bottom[at] ?? 0]);
      },
    };
  });
}

export function flowTextures(map: FlowMap, { flow, flipGreen }: FlowEncoding, side = map.resolution): Texture[] {
  const { layers, layerHeights, strength, cycleSeconds } = map;
  if (side > highestResolution) throw new Error(`The limit on the resolution of a flow map is ${highestResolution}.`);
  const excess = paintOverLimit(
    flowLayerNames.map((name) => layers[name].strokes),
    side,
  );
  if (excess) throw new Error(excess);
  const green = flipGreen ? 'south' : 'north';
  const channels: Texture['channels'] =
    flow === 'velocity'
      ? ['velocity east', `velocity ${green}`, 'unused']
      : ['direction east', `direction ${green}`, 'direction up', 'speed'];
  return flowLayerNames.map((name, level): Texture => {
    const facts = { right: 'east', up: 'north', layerHeight: layerHeights[level], strength, cycleSeconds };
    const layout = { name: `flow-${name}`, width: side, height: side, channels, facts };
    return {
      ...layout,
      rows() {
        const { texels } = new FlowPainter().paint(layers[name], side);
        const velocity: Vec3 = [0, 0, 0];
        const texel = new Float32Array(4);
        return rowsOf(layout, (at) => {
          if (flow === 'velocity') {
            flowVelocity(texels, at, velocity);
            texel[0] = 0.5 + 0.5 * velocity[0];
            texel[1] = 0.5 + 0.5 * velocity[1];
          } else for (let c = 0; c < 4; c++) texel[c] = texels[4 * at + c] as number;
          if (flipGreen) texel[1] = 1 - (texel[1] as number);
          return texel;
        });
      },
    };
  });
}
