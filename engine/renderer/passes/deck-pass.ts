import type { Frame } from '../frame';
import type { FrameShape } from '../frame-shape';
import { nowIf, type Context } from '../gpu/context';
import type { Image } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import type { Materials } from '../materials';
import type { BuildName } from './builds';

/** Marches and lights the cloud material. */
export class DeckPass {
  private readonly clear;
  private readonly outputs;
  private isClear = false;

  constructor(
    context: Context,
    private readonly materials: Materials,
  ) {
    const { memory } = context;
    this.clear = context.lazyKernel('deck_clear', 'clear', ({ surroundings }) => nowIf(!surroundings.hasDeck));
    this.outputs = new Sized(memory, (width: number, height: number) => ({
      layer: memory.image('deck layer', 'rgba32uint', [width, height, 2], { kind: '2d-array' }),
    }));
  }

  /** The layer that `encode` would fill, for another pass to fill. */
  lend({ blocks }: FrameShape): Image {
    this.outputs.fit(...blocks);
    this.isClear = false;
    return this.outputs.current.layer;
  }

  /** Returns the shaders' `CloudLayer` for each block. */
  encode(recorder: Recorder, frame: Frame, { blocks, slabRows, quality }: FrameShape, build: BuildName): Image {
    const { hasDeck } = frame.surroundings;
    const isNew = this.outputs.fit(...blocks);
    const { layer } = this.outputs.current;
    const { march, stoppedLoop } = this.materials.kernels;
    const own = { layer_out: layer, stopped_loop: stoppedLoop };
    if (hasDeck) recorder.dispatchInSlabs('deck', march.get(build), blocks, slabRows / quality.stride, own);
    else if (isNew || !this.isClear) recorder.dispatch('deck', this.clear.get(), blocks, own);
    this.isClear = !hasDeck;
    return layer;
  }
}
