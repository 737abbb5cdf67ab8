import type { Frame } from '../frame';
import type { FrameShape } from '../frame-shape';
import { nowIf, type Context, type Need } from '../gpu/context';
import type { LazyKernel } from '../gpu/lazy-kernel';
import type { Image } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import { qualities } from '../quality';
import { Builds, type BuildName } from './builds';

/** For each ray of a frame: its trace and its motion as two layers, and the first of them alone. */
export type Marched = Record<'layers' | 'traces', Image>;

/** Marches one pixel of each block through each storm, all storms at once, and merges what they found. */
export class MarchPass {
  private readonly builds: Builds;
  private readonly merge: LazyKernel;
  private readonly withDeck: LazyKernel;
  private readonly outputs;

  constructor(context: Context) {
    const { memory } = context;
    this.builds = new Builds(context, 'march', 'march', ['oneStorm']);
    this.merge = context.lazyKernel('merge', 'merge', ({ storms }) => nowIf(storms.length > 1));
    const need = ({ request }: Frame): Need =>
      context.runsEveryBranch || !qualities[request.quality].lightVolume ? 'never' : 'later';
    this.withDeck = context.lazyKernel('march_with_deck', 'march', need, { ONE_STORM: 1 });
    this.outputs = new Sized(memory, (width: number, height: number, slots: number) => {
      const image = (label: string, storms: number): Image =>
        memory.image(label, 'rgba32uint', [width, height, 2 * storms], { kind: '2d-array' });
      const storm_traces = image('storm traces', slots);
      const layers = slots > 1 ? image('traces', 1) : storm_traces;
      const { texture } = layers;
      return { storm_traces, layers, traces: { texture, view: texture.createView({ dimension: '2d' }) } };
    });
  }

  /** Whether it can march the built-in deck too. No frame waits for the kernel that does. */
  takesDeck({ request, surroundings }: Frame, build: BuildName): boolean {
    return build === 'oneStorm' && this.withDeck.isReady && surroundings.hasDeck && !request.scene.clouds.material;
  }

  /** It fills `deck` as the deck pass would. */
  encode(
    recorder: Recorder,
    { blocks, slabRows, quality }: FrameShape,
    build: BuildName,
    slots: number,
    deck?: Image,
  ): Marched {
    this.outputs.fit(...blocks, slots);
    const { storm_traces, layers, traces } = this.outputs.current;
    const own = { traces_out: storm_traces, ...(deck && { layer_out: deck }) };
    const kernel = deck ? this.withDeck.get() : this.builds.get(build);
    recorder.dispatchInSlabs('march', kernel, [...blocks, deck ? 2 : slots], slabRows / quality.stride, own);
    if (slots > 1) recorder.dispatch('march', this.merge.get(), blocks, { storm_traces, traces_out: layers });
    return { layers, traces };
  }
}
