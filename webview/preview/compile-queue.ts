/** Compiles what the frame on show needs, and only once that has been drawn, all that an edit could come to need. */
import { signal } from '@preact/signals';
import { MaterialError } from '../../engine/renderer/material-error';
import type { FrameRequest, Renderer } from '../../engine/renderer/renderer';

export interface CompileEvents {
  onPrepared(): void;
  onError(error: unknown): void;
}

/** Between them these decide which kernels an edit could need. */
const keyOf = ({ quality, view }: FrameRequest): string => `${quality} ${view}`;

export class CompileQueue {
  /** Whether an edit might still have to wait for a compile. */
  readonly isBehind = signal(true);
  private readonly complete = new Set<string>();
  private isWaiting = false;
  private hasBegun = false;
  private isStopped = false;
  private ahead?: FrameRequest;

  /** `atOnce` limits the compiles that run beside the frames. */
  constructor(
    private readonly renderer: Pick<Renderer, 'lacking' | 'prepare'>,
    private readonly atOnce: number,
    private readonly events: CompileEvents,
  ) {}

  /** If not, `onPrepared` follows. */
  isPrepared(request: FrameRequest): boolean {
    if (this.complete.has(keyOf(request))) return true;
    // The first frame waits for its material too. Later ones have the last to stand in for it.
    if (this.hasBegun && this.renderer.lacking(request, 'now').length === 0) return true;
    if (!this.isWaiting) this.waitFor(request).catch(this.events.onError);
    return false;
  }

  /** For a frame that has been drawn. */
  lookAhead(request: FrameRequest): void {
    if (this.complete.has(keyOf(request))) return;
    const isRunning = this.ahead !== undefined;
    this.ahead = request;
    if (!isRunning) this.compileAhead().catch(this.events.onError);
  }

  stop(): void {
    this.isStopped = true;
  }

  private async waitFor(request: FrameRequest): Promise<void> {
    this.isWaiting = true;
    await this.renderer.prepare(request).catch((error: unknown) => {
      if (!(error instanceof MaterialError)) throw error;
    });
    this.isWaiting = false;
    this.hasBegun = true;
    this.events.onPrepared();
  }

  private async compileAhead(): Promise<void> {
    this.isBehind.value = true;
    for (let request = this.ahead; request && !this.isStopped; request = this.ahead) {
      const kernels = this.renderer.lacking(request, 'later').slice(0, this.atOnce);
      if (kernels.length === 0) {
        this.complete.add(keyOf(request));
        break;
      }
      await Promise.all(kernels.map((kernel) => kernel.prepare()));
    }
    this.ahead = undefined;
    this.isBehind.value = false;
  }
}
