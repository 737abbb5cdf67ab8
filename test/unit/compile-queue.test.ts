import assert from 'node:assert/strict';
import { setImmediate as turn } from 'node:timers/promises';
import type { Need } from '../../engine/renderer/gpu/context';
import type { Kernel } from '../../engine/renderer/gpu/kernel';
import { LazyKernel } from '../../engine/renderer/gpu/lazy-kernel';
import type { FrameRequest } from '../../engine/renderer/renderer';
import { CompileQueue } from '../../webview/preview/compile-queue';

/** A renderer with three kernels, of which a request runs the first `width`. Compiles end when they are told to. */
function simulation(atOnce: number) {
  const running: (() => void)[] = [];
  const soon = () => new Promise<Kernel>((resolve) => running.push(() => resolve({} as Kernel)));
  const kernels = [0, 1, 2].map(() => new LazyKernel({ soon, now: () => assert.fail('A frame was held up.') }));
  const lacking = ({ width }: FrameRequest, need: Need) =>
    kernels.filter(({ isReady }, index) => !isReady && index < width === (need === 'now'));
  const prepare = async (request: FrameRequest) =>
    void (await Promise.all(lacking(request, 'now').map((kernel) => kernel.prepare())));
  let wakes = 0;
  const queue = new CompileQueue({ lacking, prepare }, atOnce, { onPrepared: () => wakes++, onError: assert.ifError });
  /** Ends the compiles that are running, and says how many there were. */
  async function finish(): Promise<number> {
    await turn();
    const ended = running.splice(0).map((end) => end());
    await turn();
    return ended.length;
  }
  return { queue, finish, wakes: () => wakes };
}

const using = (width: number) => ({ width, quality: 'low', view: 'final' }) as FrameRequest;

describe('the queue of compiles', () => {
  it('holds the first frame for its own kernels alone, and compiles the rest in turn once it is drawn', async () => {
    const { queue, finish, wakes } = simulation(1);
    assert.equal(queue.isPrepared(using(1)), false);
    assert.deepEqual([await finish(), wakes(), queue.isPrepared(using(1)), await finish()], [1, 1, true, 0]);
    queue.lookAhead(using(1));
    assert.deepEqual([await finish(), queue.isBehind.value], [1, true]);
    assert.deepEqual([await finish(), queue.isBehind.value, queue.isPrepared(using(3))], [1, false, true]);
  });

  it('holds an edit that comes before its kernels, and then wakes the loop', async () => {
    const { queue, finish, wakes } = simulation(1);
    queue.isPrepared(using(1));
    await finish();
    assert.equal(queue.isPrepared(using(3)), false);
    assert.deepEqual([await finish(), wakes(), queue.isPrepared(using(3))], [2, 2, true]);
  });

  it('starts no compile once it is stopped', async () => {
    const { queue, finish } = simulation(1);
    queue.lookAhead(using(0));
    queue.stop();
    assert.deepEqual([await finish(), await finish()], [1, 0]);
  });
});
