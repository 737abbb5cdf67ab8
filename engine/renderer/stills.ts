/**
 * Converged pictures. A still marches every pixel in each sample, where a live frame marches one in a block, so it
 * fills a large GPU and has nothing to reconstruct. A large one is drawn in tiles, and handed over a band at a time.
 */
import { frameAfter } from './frame';
import type { FrameRequest } from './frame-request';
import { boltsOf } from './lightning-uniforms';
import { Pace } from './pace';
import type { Encoding } from './passes/composite-pass';
import { qualities, type Quality } from './quality';
import { bandsOf, joinTiles } from './tiles';

export interface StillOptions {
  signal?: AbortSignal;
  /** With the share that is drawn, 0–1. */
  onProgress?(share: number): void;
  /** About the most pixels to draw at once. The default takes about 250 MiB with one storm. */
  tilePixels?: number;
}

/** What a still needs of the renderer. */
export interface Easel {
  /** Compiles what is lacking, and drops all that earlier frames left half refreshed. */
  begin(request: FrameRequest, encoding: Encoding): Promise<void>;
  /** Submits a sample, counted from 1. The last one is given the encoding, and leaves no history. */
  sample(request: FrameRequest, quality: Quality, count: number, last?: Encoding): void;
  read(encoding: Encoding): Promise<Uint8Array<ArrayBuffer>>;
}

/** The longest side of the picture in which a tiled still finds how much of each bolt is hidden. */
const surveySide = 640;

export class Stills {
  private readonly pace: Pace;
  private turns: Promise<void> = Promise.resolve();

  constructor(
    queue: GPUQueue,
    private readonly easel: Easel,
  ) {
    this.pace = new Pace(queue);
  }

  /** Stills take turns. The next begins to draw while the last band of this one is read. */
  async *bands(
    request: FrameRequest,
    encoding: Encoding,
    { signal, onProgress, tilePixels }: StillOptions,
  ): AsyncGenerator<Uint8Array<ArrayBuffer>> {
    const bands = bandsOf(request, tilePixels);
    const tileCount = bands.reduce((sum, { tiles }) => sum + tiles.length, 0);
    let tilesDone = 0;
    const report = (share: number): void => onProgress?.((tilesDone + share) / tileCount);
    let reading: Promise<Uint8Array<ArrayBuffer>> | undefined;
    const endTurn = await this.turn();
    try {
      signal?.throwIfAborted();
      await this.easel.begin(request, encoding);
      if (bands[0]?.tiles[0]?.tile) await this.survey(request, encoding, signal);
      for (const band of bands) {
        const drawn = [];
        for (const tile of band.tiles) {
          await this.converge(tile, encoding, signal, report);
          drawn.push(heeded(this.easel.read(encoding)));
          tilesDone++;
        }
        const previous = reading;
        reading = heeded(Promise.all(drawn).then((tiles) => joinTiles(band, tiles)));
        if (previous) yield await previous;
      }
    } finally {
      endTurn();
    }
    if (reading) yield await reading;
  }

  async whole(request: FrameRequest, encoding: Encoding, options: StillOptions): Promise<Uint8Array<ArrayBuffer>> {
    const bands = [];
    for await (const band of this.bands(request, encoding, options)) bands.push(band);
    return bands.length > 1
      ? new Uint8Array(await new Blob(bands).arrayBuffer())
      : (bands[0] as Uint8Array<ArrayBuffer>);
  }

  private async turn(): Promise<() => void> {
    const before = this.turns;
    let end = (): void => undefined;
    this.turns = new Promise((resolve) => (end = resolve));
    await before;
    return end;
  }

  /** A bolt blooms into tiles that cannot see it. The flash pass keeps what it finds here for them. */
  private async survey(request: FrameRequest, encoding: Encoding, signal?: AbortSignal): Promise<void> {
    if (boltsOf(frameAfter(undefined, request)).length === 0) return;
    const scale = Math.min(surveySide / Math.max(request.width, request.height), 1);
    const [width, height] = [Math.ceil(request.width * scale), Math.ceil(request.height * scale)];
    await this.converge({ ...request, width, height }, encoding, signal);
  }

  private async converge(
    request: FrameRequest,
    encoding: Encoding,
    signal?: AbortSignal,
    report?: (share: number) => void,
  ): Promise<void> {
    const { pace, easel } = this;
    const live = qualities[request.quality];
    const pixels = request.width * request.height;
    for (let done = 0; done < live.samples;) {
      signal?.throwIfAborted();
      const quality = { ...live, ...live.still, stride: 1, pixelsPerSubmit: pace.raysPerSubmit(live) } as const;
      const [first, count] = [done, Math.min(pace.samplesPerBatch(live, pixels), live.samples - done)];
      await pace.run(live, count * pixels, () => {
        while (done < first + count)
          easel.sample(request, quality, ++done, done === live.samples ? encoding : undefined);
      });
      report?.(first / live.samples);
    }
  }
}

/** For a promise that is awaited only later, if at all. */
function heeded<Result>(promise: Promise<Result>): Promise<Result> {
  promise.catch(() => undefined);
  return promise;
}
