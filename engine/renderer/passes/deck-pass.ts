import type { FrameShape } from '../frame-shape';
import type { Context } from '../gpu/context';
import type { Image } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import { Builds, type BuildName } from './builds';

/** Marches and lights the deck. */
export class DeckPass {
  readonly builds: Builds;
  private readonly outputs;

  constructor(context: Context) {
    const { memory } = context;
    this.builds = new Builds(context, 'deck', 'march', ['directLight']);
    this.outputs = new Sized(memory, (width: number, height: number) => ({
      layer: memory.image('deck layer', 'rgba32uint', [width, height, 2], { kind: '2d-array' }),
    }));
  }

  /** Returns the shaders' `CloudLayer` for each block. */
  encode(recorder: Recorder, { blocks, slabRows, quality }: FrameShape, build: BuildName): Image {
    this.outputs.fit(...blocks);
    const { layer } = this.outputs.current;
    const own = { layer_out: layer };
    recorder.dispatchInSlabs('deck', this.builds.get(build), blocks, slabRows / quality.stride, own);
    return layer;
  }
}
