import { boltChannels, segmentsPerBolt } from '../../runtime/bolt';
import { subtract } from '../../runtime/vector';
import type { Bolt } from '../flashes';
import type { Frame } from '../frame';
import type { FrameShape } from '../frame-shape';
import { nowIf, type Context } from '../gpu/context';
import type { LazyKernel } from '../gpu/lazy-kernel';
import type { Image } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import { boltsOf, boltUniforms, mostBolts, openPart } from '../lightning-uniforms';

/** `POINTS`, `STRANDS` and `CELL` in the flash shader match these. */
const pointsPerStrand = 9;
const strandsPerBolt = segmentsPerBolt / (pointsPerStrand - 1);
const glareCell = 4;
const bytesPerBolt = 16 * pointsPerStrand * strandsPerBolt;

/** Adds flashes, bolts and their bloom to a copy of the cloud layer. */
export class FlashPass {
  private readonly kernels;
  private readonly bolts;
  private readonly buffers;
  private readonly cells;
  /** Which bolt's points are in each slot. */
  private readonly slotKeys: string[] = [];

  constructor(private readonly context: Context) {
    const { memory } = context;
    const forBolts = (name: string): LazyKernel =>
      context.lazyKernel('flash', name, (frame) => nowIf(boltsOf(frame).length > 0));
    this.kernels = {
      project: forBolts('project'),
      glare: forBolts('glare'),
      apply: context.lazyKernel('flash', 'apply', ({ flashes }) => nowIf(flashes.length > 0)),
    };
    this.bolts = context.structBuffer('Bolts');
    this.buffers = {
      bolts: this.bolts.buffer,
      bolt_points: memory.buffer(
        'bolt points',
        mostBolts * bytesPerBolt,
        GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST,
      ),
      projected: context.structBuffer('Projected', GPUBufferUsage.STORAGE).buffer,
    };
    this.cells = new Sized(memory, (width: number, height: number) => ({
      wide_glare: memory.image('glare', 'rgba16float', [width, height]),
      near_strands: memory.image('near strands', 'rgba32uint', [width, height]),
    }));
  }

  encode(
    recorder: Recorder,
    frame: Frame,
    { size }: FrameShape,
    images: Record<'traces' | 'motion' | 'cloud_layer' | 'response' | 'layer_out', Image>,
  ): void {
    const { kernels } = this;
    const cells: [number, number] = [Math.ceil(size[0] / glareCell), Math.ceil(size[1] / glareCell)];
    this.cells.fit(...cells);
    const { wide_glare, near_strands } = this.cells.current;
    const own = { ...images, ...this.buffers, wide_glare, near_strands, glare_out: wide_glare, near_out: near_strands };

    const bolts = boltsOf(frame);
    const { camera, tile } = frame.request;
    this.bolts.write({ ...boltUniforms(bolts, camera.position), is_tile: Number(tile !== undefined) });
    if (bolts.length > 0) {
      bolts.forEach((bolt, slot) => this.uploadPoints(slot, bolt, openPart(bolt, frame.request.scene.layer)[2]));
      recorder.dispatch('lightning', kernels.project.get(), [bolts.length * strandsPerBolt, 1], own);
      recorder.dispatch('lightning', kernels.glare.get(), cells, own);
    }
    recorder.dispatch('lightning', kernels.apply.get(), size, own);
  }

  /** Cuts the channels into strands of equal length, each of which repeats the last point of the one before. */
  private uploadPoints(slot: number, { seed, root, ground }: Bolt, base: number): void {
    const top = subtract(root, ground);
    const key = [seed, top, base].join();
    if (this.slotKeys[slot] === key) return;
    this.slotKeys[slot] = key;
    const values = boltChannels(seed, top, base).flatMap(({ points, light: [start, end] }) =>
      points.flatMap((point, index) => {
        const entry = [...point, start + ((end - start) * index) / (points.length - 1)];
        const isJoint = index > 0 && index < points.length - 1 && index % (pointsPerStrand - 1) === 0;
        return isJoint ? [...entry, ...entry] : entry;
      }),
    );
    this.context.device.queue.writeBuffer(this.buffers.bolt_points, slot * bytesPerBolt, new Float32Array(values));
  }
}
