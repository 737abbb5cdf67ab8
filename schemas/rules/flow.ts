import type { Vec3 } from '../field';
import { flowLayerNames, type FlowLayer, type FlowMap } from '../flow';
import { setting } from '../load/fixes';
import { fitImage } from '../paint/image';
import { checkPaint } from './paint';
import type { Flag } from './rule';

/** The flow map as it acts: the heights ascend, and the images have its resolution. */
export function settleFlow(flow: FlowMap, flag: Flag): FlowMap {
  const { resolution, layers } = flow;
  checkPaint(
    flowLayerNames.map((name) => [`layers.${name}.strokes`, layers[name].strokes]),
    resolution,
    flag,
  );
  const fit = (layer: FlowLayer): FlowLayer =>
    layer.image ? { ...layer, image: fitImage(layer.image, resolution) } : layer;
  return {
    ...flow,
    layerHeights: settleHeights(flow.layerHeights, flag),
    layers: { lower: fit(layers.lower), middle: fit(layers.middle), upper: fit(layers.upper) },
  };
}

function settleHeights(written: Vec3, flag: Flag): Vec3 {
  const [lower, middle, upper] = written;
  if (lower <= middle && middle <= upper) return written;
  const acting: Vec3 = [lower, Math.max(lower, middle), Math.max(lower, middle, upper)];
  flag(
    'value-order',
    ['layerHeights'],
    `"layerHeights" is [${written.join(', ')}] and acts as [${acting.join(', ')}]: no layer can be below the one before.`,
    [],
    { fixes: [setting('layerHeights', acting)] },
  );
  return acting;
}
