import { radians } from '../../runtime/math';
import type { Context } from '../gpu/context';
import type { Kernel } from '../gpu/kernel';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import { qualities, type LightVolumeQuality } from '../quality';
import type { SceneModel, StormModel } from '../scene-model';
import { Builds, type BuildName } from './builds';

/** A volume is refreshed in this many bands of rows, and a dispatch does at most `bandsAtOnce` of them. */
const bands = 64;
const bandsAtOnce = 8;
const bytesPerColumn = 256;
/** Cells of a column that one invocation probes. */
const probeRun = 8;

/** The shaders bind a light volume even when they do not read one. */
const unused: LightVolumeQuality = { side: 64, depth: 8, staleDegrees: Infinity };

/** How far one storm's volume has been brought up to date. */
interface Upkeep {
  key: string;
  time: number;
  nextBand: number;
  /** Bands that were last refreshed at some other time. */
  staleBands: number;
}

/** Keeps each storm's optical depth toward the sun: all at once after an edit, and band by band as its rings turn. */
export class LightVolumePass {
  static async create(context: Context): Promise<LightVolumePass> {
    const probe = new Builds(context, 'light_volume', 'probe', ['oneStorm']);
    const [integrate] = await Promise.all([context.kernel('light_volume', 'integrate'), probe.prepare(qualities.high)]);
    return new LightVolumePass(context, probe, integrate);
  }

  private readonly volumes;
  private upkeep: Upkeep[] = [];

  private constructor(
    private readonly context: Context,
    private readonly probe: Builds,
    private readonly integrate: Kernel,
  ) {
    const { memory } = context;
    this.volumes = new Sized(memory, (side: number, depth: number, slots: number) => {
      const columns = (side * side * bandsAtOnce) / bands;
      return {
        light_volume: memory.image('light volume', 'r16float', [depth, side, side * slots], {
          kind: '3d',
          usage: GPUTextureUsage.COPY_DST,
        }),
        probes: memory.buffer('light probes', columns * depth * 4, GPUBufferUsage.STORAGE),
        columns: memory.buffer(
          'light columns',
          columns * bytesPerColumn,
          GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC,
        ),
      };
    });
  }

  forget(): void {
    this.upkeep = [];
  }

  encode(
    recorder: Recorder,
    { storms, slots }: SceneModel,
    build: BuildName,
    time: number,
    quality: LightVolumeQuality | undefined,
  ): void {
    const { side, depth } = quality ?? unused;
    if (this.volumes.fit(side, depth, slots)) this.forget();
    this.context.shared.light_volume = this.volumes.current.light_volume;
    if (!quality) return;

    storms.forEach((storm, index) => {
      const { upkeep, due } = this.plan(storm, index, time, quality);
      for (let left = due; left > 0;) {
        const count = Math.min(left, bandsAtOnce, bands - upkeep.nextBand);
        this.refresh(recorder, build, index, (upkeep.nextBand * side) / bands, (count * side) / bands);
        upkeep.nextBand = (upkeep.nextBand + count) % bands;
        left -= count;
        // A whole volume is too much for one submit on a small GPU.
        if (count === bandsAtOnce) recorder.submit();
      }
      upkeep.staleBands -= due;
      this.context.work.lightVolumes += due / bands;
    });
  }

  private plan(
    storm: StormModel,
    index: number,
    time: number,
    quality: LightVolumeQuality,
  ): { upkeep: Upkeep; due: number } {
    const upkeep = this.upkeep[index];
    if (upkeep?.key !== storm.lightKey) {
      return {
        upkeep: (this.upkeep[index] = { key: storm.lightKey, time, nextBand: 0, staleBands: bands }),
        due: bands,
      };
    }
    const turned = Math.abs(time - upkeep.time) * storm.fastestRate;
    upkeep.time = time;
    if (turned === 0) return { upkeep, due: Math.min(upkeep.staleBands, bandsAtOnce) };
    upkeep.staleBands = bands;
    return { upkeep, due: Math.min(Math.ceil((bands * turned) / radians(quality.staleDegrees)), bands) };
  }

  private refresh(recorder: Recorder, build: BuildName, index: number, firstRow: number, rows: number): void {
    const { memory } = this.context;
    const { light_volume, probes, columns } = this.volumes.current;
    const { width: depth, height: side } = light_volume.texture;
    const own = { storm_index: memory.index(index), first_row: memory.index(firstRow), probes, columns };
    recorder.dispatch('light volume', this.probe.get(build), [depth / probeRun, side, rows], own);
    recorder.dispatch('light volume', this.integrate, [side, rows], own);
    recorder.encoder.copyBufferToTexture(
      { buffer: columns, bytesPerRow: bytesPerColumn, rowsPerImage: side },
      { texture: light_volume.texture, origin: [0, 0, index * side + firstRow] },
      [depth, side, rows],
    );
  }
}
