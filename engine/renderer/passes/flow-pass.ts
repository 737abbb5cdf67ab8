import type { Vec3 } from '../../../schemas/field';
import { flowLayerNames } from '../../../schemas/flow';
import { FlowPainter, flowVelocity } from '../../../schemas/paint/flow';
import type { Region } from '../../../schemas/paint/grid';
import type { Context } from '../gpu/context';
import { Sized } from '../gpu/sized';
import type { SceneModel } from '../scene-model';

/** Keeps the flow layers as velocities. Only the texels that new paint has touched are sent. */
export class FlowPass {
  private readonly layers;
  /** One for each slice of the texture. */
  private readonly painters: FlowPainter[] = [];
  private model?: SceneModel;

  constructor(private readonly context: Context) {
    const { memory } = context;
    this.layers = new Sized(memory, (side: number, slices: number) => ({
      flow_layers: memory.image('flow layers', 'rgba8snorm', [side, side, slices], {
        kind: '3d',
        usage: GPUTextureUsage.COPY_DST,
      }),
    }));
  }

  encode(model: SceneModel): void {
    if (model === this.model) return;
    this.model = model;
    const slices = flowLayerNames.length * model.flows.length;
    const isEmpty = this.layers.fit(model.flowSide, Math.max(slices, 1));
    Object.assign(this.context.shared, this.layers.current);
    this.painters.splice(slices);

    model.flows.forEach(({ layers, resolution }, slot) =>
      flowLayerNames.forEach((name, level) => {
        const slice = flowLayerNames.length * slot + level;
        const { texels, changed } = (this.painters[slice] ??= new FlowPainter()).paint(layers[name], resolution);
        const region = isEmpty ? { x: 0, y: 0, width: resolution, height: resolution } : changed;
        if (region) this.upload(slice, texels, resolution, region);
      }),
    );
  }

  private upload(slice: number, texels: Float32Array, resolution: number, { x, y, width, height }: Region): void {
    const { device, work } = this.context;
    const bytes = new Int8Array(4 * width * height);
    const velocity: Vec3 = [0, 0, 0];
    for (let row = 0, at = 0; row < height; row++) {
      for (let column = 0; column < width; column++, at += 4) {
        flowVelocity(texels, (y + row) * resolution + x + column, velocity);
        bytes[at] = signedByte(velocity[0]);
        bytes[at + 1] = signedByte(velocity[1]);
        bytes[at + 2] = signedByte(velocity[2]);
      }
    }
    const { texture } = this.layers.current.flow_layers;
    device.queue.writeTexture({ texture, origin: [x, y, slice] }, bytes, { bytesPerRow: 4 * width }, [width, height]);
    work.flowTexels += width * height;
  }
}

/** The nearest, from -1 to 1. `Math.round` branches, and would take as long as all the rest. */
function signedByte(value: number): number {
  return ((127 * value + 128.5) | 0) - 128;
}
