import { radians } from '../../runtime/math';
import type { Frame } from '../frame';
import type { Context } from '../gpu/context';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import { qualities } from '../quality';
import { Builds, type BuildName } from './builds';
import { Upkeep } from './upkeep';

/** A proxy is refreshed in this many bands of rows, and a dispatch does at most `bandsAtOnce` of them. */
const bands = 8;
const bandsAtOnce = 2;
/** Cells of a column that one invocation bakes. */
const run = 8;

/** Keeps each storm's proxy: all at once after an edit, and band by band as it moves. */
export class ProxyPass {
  private readonly builds: Builds;
  private readonly volumes;
  private readonly upkeep = new Upkeep(bands, bandsAtOnce);

  constructor(private readonly context: Context) {
    const { memory } = context;
    this.builds = new Builds(context, 'proxy', 'bake', ['oneStorm']);
    this.volumes = new Sized(memory, (width: number, height: number, levels: number) => ({
      proxies: memory.image('proxies', 'rgba8unorm', [width, height, levels], { kind: '3d' }),
    }));
  }

  forget(): void {
    this.upkeep.forget();
  }

  encode(recorder: Recorder, { request, model, storms }: Frame, build: BuildName): void {
    const { memory, shared } = this.context;
    const { proxy } = qualities[request.quality];
    const [width, height, levels] = proxy.size;
    if (this.volumes.fit(width, height, levels * model.slots)) this.forget();
    const { proxies } = this.volumes.current;
    shared.proxies = proxies;

    storms.forEach(({ model: { lightKey }, isShown, stirred, reshaped }, index) => {
      if (!isShown) return this.upkeep.forget(index);
      // A growing tower outruns the rings.
      const staleness = Math.max(stirred, 2 * reshaped) / radians(proxy.staleDegrees);
      for (const { first, count } of this.upkeep.due(index, lightKey, staleness, staleness === 0)) {
        const own = { storm_index: memory.index(index), first_row: memory.index((first * height) / bands) };
        const size: [number, number, number] = [width, (count * height) / bands, levels / run];
        recorder.dispatch('proxy', this.builds.get(build), size, { ...own, proxy_out: proxies });
      }
    });
  }
}
