import assert from 'node:assert/strict';
import { mock } from 'node:test';
import type { FrameRequest } from '../../engine/renderer/renderer';
import { AutoQuality } from '../../webview/preview/auto-quality';
import { FrameLoop } from '../../webview/preview/frame-loop';
import { PreviewModel } from '../../webview/preview/preview-model';
import { snapshotOf } from './preview-snapshots';

const framesToConverge = 4;

/** A loop on a simulated clock, a 60 Hz display, and a GPU that takes `frameMs` over each frame in turn. */
class Simulation {
  readonly model = new PreviewModel();
  readonly loop: FrameLoop;
  readonly painted: FrameRequest[] = [];
  readonly batches: number[] = [];
  animationFrames: (() => void)[] = [];
  mostInFlight = 0;
  private now = 0;
  private queue: { doneAt: number; finish: () => void }[] = [];

  constructor(frameMs: number, snapshot = snapshotOf()) {
    mock.method(performance, 'now', () => this.now);
    globalThis.requestAnimationFrame = (callback) => this.animationFrames.push(() => callback(this.now));
    this.model.resize({ width: 1600, height: 900 });
    this.model.receive(snapshot);
    const isConverged = (request: FrameRequest): boolean =>
      this.painted.slice(-framesToConverge).filter((last) => JSON.stringify(last) === JSON.stringify(request))
        .length === framesToConverge;
    const paint = (request: FrameRequest, samples: number): Promise<void> =>
      new Promise((finish) => {
        this.painted.push(request);
        this.batches.push(samples);
        this.queue.push({ doneAt: (this.queue.at(-1)?.doneAt ?? this.now) + samples * frameMs, finish });
        this.mostInFlight = Math.max(this.mostInFlight, this.queue.length);
      });
    const painter = { isPrepared: () => true, isConverged, paint };
    this.loop = new FrameLoop(this.model, painter, new AutoQuality(true), () => undefined);
  }

  /** Returns how many frames were submitted meanwhile. */
  async run(milliseconds: number): Promise<number> {
    const before = this.painted.length;
    for (const end = this.now + milliseconds; this.now < end; this.now++) {
      while (this.queue[0] && this.queue[0].doneAt <= this.now) this.queue.shift()?.finish();
      await Promise.resolve();
      if ((this.now * 60) % 1000 < 60) for (const callback of this.animationFrames.splice(0)) callback();
    }
    return this.painted.length - before;
  }
}

describe('frame loop', () => {
  afterEach(() => mock.restoreAll());

  it('draws at the rate that maxFps allows, while time runs at its own', async () => {
    for (const maxFps of [60, 24, 5]) {
      const simulation = new Simulation(3, { ...snapshotOf(), settings: { quality: 'low', maxFps } });
      const frames = await simulation.run(4000);
      assert.ok(Math.abs(frames - 4 * maxFps) <= 1, `${frames} frames at ${maxFps} a second`);
      assert.ok(Math.abs(simulation.model.time.value - 4) <= 0.25);
    }
  });

  it('refines a paused picture once, and then sleeps', async () => {
    const simulation = new Simulation(80);
    simulation.model.togglePlay();
    await simulation.run(3000);
    assert.deepEqual(
      simulation.painted.map(({ width }) => width),
      [224, 224, 224, 224, 640, 640, 640, 640],
    );
    assert.equal(simulation.loop.meter.report.value?.phase, 'converged');
    assert.equal(simulation.animationFrames.length, 0);
    simulation.model.view.value = 'rings';
    assert.equal(await simulation.run(3000), 2 * framesToConverge);
  });

  it('shows a picture at rest less often than it samples it, and one in motion after each sample', async () => {
    const simulation = new Simulation(110, { ...snapshotOf(), settings: { quality: 'low', maxFps: 60 } });
    await simulation.run(1000);
    assert.deepEqual([...new Set(simulation.batches.splice(0))], [1]);
    simulation.model.togglePlay();
    await simulation.run(3000);
    assert.ok(simulation.batches[0] === 1 && simulation.batches.at(-1) === 2, String(simulation.batches));
  });

  it('neither draws nor lets time run while hidden', async () => {
    const snapshot = snapshotOf();
    const simulation = new Simulation(3, snapshot);
    await simulation.run(1000);
    const time = simulation.model.time.value;
    simulation.model.receive({ ...snapshot, visible: false });
    assert.equal(await simulation.run(1500), 0);
    simulation.model.receive(snapshot);
    assert.ok((await simulation.run(100)) > 0);
    assert.ok(simulation.model.time.value - time < 0.11);
  });

  it('gives a slow GPU one frame at a time, and a second only for an edit, at once', async () => {
    const simulation = new Simulation(500);
    await simulation.run(2200);
    assert.equal(simulation.mostInFlight, 1);
    simulation.model.receive(snapshotOf({ storms: [] }));
    assert.equal(await simulation.run(1), 1);
    simulation.model.receive(snapshotOf({ clock: { hour: 3 } }));
    await simulation.run(2000);
    assert.equal(simulation.mostInFlight, 2);
    assert.equal(simulation.painted.at(-1)?.scene.clock.hour, 3);
  });
});
