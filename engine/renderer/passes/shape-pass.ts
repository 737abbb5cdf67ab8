import { curveTable } from '../../../schemas/curve';
import type { Preset } from '../../../schemas/preset';
import { anvilEllipse, hasAnvil, plumeOutline } from '../../runtime/anvil';
import { radians } from '../../runtime/math';
import { fullSteeringSpeed } from '../../runtime/steering';
import type { Context } from '../gpu/context';
import type { Kernel } from '../gpu/kernel';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import type { StructBuffer } from '../gpu/struct-buffer';
import type { SceneModel } from '../scene-model';

/** In the order of the constants in the shape shader. */
const curveOrder = [
  'bodyCoverage',
  'anvilFill',
  'bottomSoftness',
  'profileCoordinate',
  'layerBottom',
  'layerTop',
] as const;

/** Keeps each storm's shape maps. */
export class ShapePass {
  static async create(context: Context): Promise<ShapePass> {
    return new ShapePass(context, await context.kernel('shape', 'bake'));
  }

  private readonly maps;
  private readonly shapes: StructBuffer[] = [];
  private bakedKeys: string[] = [];

  private constructor(
    private readonly context: Context,
    private readonly bake: Kernel,
  ) {
    const { memory } = context;
    this.maps = new Sized(memory, (side: number, slots: number) => ({
      shape_maps: memory.image('shape maps', 'rgba16float', [side, side, 2 * slots], { kind: '2d-array' }),
    }));
  }

  encode(recorder: Recorder, { storms, slots, mapSide }: SceneModel): void {
    const { memory, shared, work } = this.context;
    if (this.maps.fit(mapSide, slots)) this.bakedKeys = [];
    Object.assign(shared, this.maps.current);

    storms.forEach(({ preset, shapeKey }, index) => {
      if (this.bakedKeys[index] === shapeKey) return;
      const { resolution } = preset.shape;
      recorder.dispatch('shape', this.bake, [resolution, resolution], {
        storm_index: memory.index(index),
        shape: this.writeShape(index, preset),
        maps_out: this.maps.current.shape_maps,
      });
      this.bakedKeys[index] = shapeKey;
      work.shapeBakes++;
    });
  }

  private writeShape(index: number, preset: Preset): GPUBuffer {
    const { shape, anvil, curves } = preset;
    const ellipse = anvilEllipse(preset);
    const plume = plumeOutline(preset);
    const target = (this.shapes[index] ??= this.context.structBuffer('Shape', GPUBufferUsage.STORAGE));
    target.write({
      curves: curveOrder.flatMap((name) => [...curveTable(curves[name])]),
      resolution: shape.resolution,
      envelope_width: shape.envelopeWidth,
      envelope_falloff: shape.envelopeFalloff,
      anvil_strength: hasAnvil(preset) ? anvil.strength : 0,
      anvil_center: ellipse.center,
      anvil_axes: ellipse.axes,
      anvil_twist: radians(anvil.twistDegrees),
      plume_length: plume.length,
      plume_widening: plume.widening,
      full_speed: fullSteeringSpeed,
    });
    return target.buffer;
  }
}
