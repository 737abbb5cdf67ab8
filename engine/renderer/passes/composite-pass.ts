import { Latest } from '../../runtime/latest';
import type { Frame } from '../frame';
import type { FrameShape } from '../frame-shape';
import type { Context } from '../gpu/context';
import type { Image } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import type { BuildName } from './builds';
import { CompositeStages } from './composite-stages';
import { SceneryBuilds } from './scenery-builds';

const formats = { display: 'rgba8unorm', linear: 'rgba32float', half_float: 'rgba16float' } as const;

/** `display` is tone-mapped sRGB in bytes. The others are exposed light, in floats of 32 bits and of 16. */
export type Encoding = keyof typeof formats;

/** Puts the cloud layer over the sky and the land, in one encoding. */
export class CompositePass {
  private readonly builds;
  private readonly direct;
  private readonly stages?: CompositeStages;
  private readonly output;
  private readonly screen = new Latest<Image>();

  constructor(
    context: Context,
    private readonly encoding: Encoding,
  ) {
    const { memory } = context;
    const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.COPY_SRC;
    if (encoding === 'display') this.stages = new CompositeStages(context);
    const isWhole = (frame: Frame): boolean => frame.encoding === encoding && !this.stages?.canDraw(frame);
    const isReference = ({ request }: Frame): boolean => request.quality === 'reference';
    this.builds = new SceneryBuilds(context, 'composite', encoding, (frame) => isWhole(frame) && !isReference(frame));
    this.direct = context.lazyKernel(
      'composite',
      encoding,
      (frame) => (isWhole(frame) && isReference(frame) ? 'now' : 'never'),
      { DIRECT_LIGHT: 1 },
    );
    this.output = new Sized(memory, (width: number, height: number) => ({
      picture: memory.image('picture', formats[encoding], [width, height], { usage }),
    }));
  }

  get picture(): GPUTexture {
    return this.output.current.picture.texture;
  }

  /** Into `screen` if it is given, and otherwise into a picture of its own. */
  encode(
    recorder: Recorder,
    frame: Frame,
    { size, slabRows }: FrameShape,
    build: BuildName,
    inputs: { cloud_layer: Image; motion: Image; drops: GPUBuffer },
    screen?: GPUTexture,
  ): void {
    if (!screen) this.output.fit(...size);
    const picture = screen
      ? this.screen.of([screen], () => ({ texture: screen, view: screen.createView() }))
      : this.output.current.picture;
    const own = { ...inputs, [`${this.encoding}_out`]: picture };
    if (this.stages?.canDraw(frame)) return this.stages.encode(recorder, frame, own);
    const kernel = build === 'directLight' ? this.direct.get() : this.builds.get(frame);
    recorder.dispatchInSlabs('composite', kernel, size, slabRows, own);
  }
}
