import { radians } from '../../runtime/math';
import type { Frame } from '../frame';
import { nowIf, type Context } from '../gpu/context';
import type { LazyKernel } from '../gpu/lazy-kernel';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import { qualities, type LightVolumeQuality } from '../quality';
import { Upkeep } from './upkeep';

/** A volume is refreshed in this many bands of rows, and a dispatch does at most `bandsAtOnce` of them. */
const bands = 64;
const bandsAtOnce = 8;
const bytesPerColumn = 256;

/** The shaders bind a light volume even when they do not read one. */
const unused: LightVolumeQuality = { side: 64, depth: 8, staleDegrees: Infinity };

/** Keeps each storm's optical depth toward the sun: all at once after an edit, and band by band as it moves. */
export class LightVolumePass {
  private readonly integrate: LazyKernel;
  private readonly volumes;
  private readonly upkeep = new Upkeep(bands, bandsAtOnce);

  constructor(private readonly context: Context) {
    this.integrate = context.lazyKernel('light_volume', 'integrate', ({ request, isLit }) =>
      qualities[request.quality].lightVolume ? nowIf(isLit) : 'never',
    );
    const { memory } = context;
    this.volumes = new Sized(memory, (side: number, depth: number, slots: number) => {
      const columns = (side * side * bandsAtOnce) / bands;
      return {
        light_volume: memory.image('light volume', 'r16float', [depth, side, side * slots], {
          kind: '3d',
          usage: GPUTextureUsage.COPY_DST,
        }),
        columns: memory.buffer(
          'light columns',
          columns * bytesPerColumn,
          GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC,
        ),
      };
    });
  }

  forget(): void {
    this.upkeep.forget();
  }

  encode(
    recorder: Recorder,
    { model, isLit, surroundings, storms }: Frame,
    quality: LightVolumeQuality | undefined,
  ): void {
    const { side, depth } = quality ?? unused;
    if (this.volumes.fit(side, depth, model.slots) || !quality) this.forget();
    this.context.shared.light_volume = this.volumes.current.light_volume;
    if (!quality) return;

    // The volume turns with the light, and the storm's far parts are much further out than its rings.
    const turnOfLight = 4 * surroundings.keyTurned;
    storms.forEach(({ model: { lightKey }, isShown, stirred }, index) => {
      if (!isShown || !isLit) return this.upkeep.forget(index);
      const staleness = Math.max(stirred, turnOfLight) / radians(quality.staleDegrees);
      for (const { first, count } of this.upkeep.due(index, lightKey, staleness, staleness === 0)) {
        this.refresh(recorder, index, (first * side) / bands, (count * side) / bands);
        this.context.work.lightVolumes += count / bands;
      }
    });
  }

  private refresh(recorder: Recorder, index: number, firstRow: number, rows: number): void {
    const { memory } = this.context;
    const { light_volume, columns } = this.volumes.current;
    const { width: depth, height: side } = light_volume.texture;
    const own = { storm_index: memory.index(index), first_row: memory.index(firstRow), columns };
    recorder.dispatch('light volume', this.integrate.get(), [side, rows], own);
    recorder.encoder.copyBufferToTexture(
      { buffer: columns, bytesPerRow: bytesPerColumn, rowsPerImage: side },
      { texture: light_volume.texture, origin: [0, 0, index * side + firstRow] },
      [depth, side, rows],
    );
  }
}
