import assert from 'node:assert/strict';
import { timelineOf } from '../../engine/runtime/timeline';
import type { ClockReport } from '../../schemas/protocol';
import { ClockReporter } from '../../webview/preview/clock-reporter';
import { PreviewModel } from '../../webview/preview/preview-model';
import { TimelineModel } from '../../webview/preview/timeline-model';
import { assertClose } from './close-to';
import { snapshotOf } from './preview-snapshots';
import { sceneWith, type Setup } from './runtime-scenes';

const quiet = { lightning: { enabled: false } };
/** Flashes at 3 s, 8 s, 13 s and so on, and strikes 0.4 s later. */
const regular = { lightning: { duration: 2, repeatDelay: [3, 3], strikeProbability: 1 } };

async function modelWith(setup: Setup): Promise<PreviewModel> {
  const model = new PreviewModel();
  model.receive(snapshotOf(await sceneWith(setup)));
  return model;
}

const timelineWith = async (setup: Setup): Promise<TimelineModel> => new TimelineModel(await modelWith(setup));
const stopsOf = ({ lanes }: TimelineModel, lane = 0): string[] =>
  lanes.value[lane]?.stops.map(({ time, text }) => `${time} ${text}`) ?? [];

describe("the preview's timeline", () => {
  it('gives each storm its cues and the span of its life', async () => {
    const storms = [{ id: 'a' }, { id: 'b', state: 'hidden' }];
    const timeline = await timelineWith({
      preset: quiet,
      storms,
      cues: [
        [2, 'create', { storm: 'b' }],
        [20, 'hide'],
      ],
    });
    assert.deepEqual(stopsOf(timeline), ['20 hide']);
    assert.deepEqual(stopsOf(timeline, 1), ['2 create', '20 hide', '15 Formed']);
    const corners = new Set(timeline.lanes.value[1]?.weights.map(String));
    assert.deepEqual([...corners], ['0,0', '2,0', '8.5,0.5', '15,1', '20,1', '20,0', '60,0']);
  });

  it('marks where the profile passes its keys, through loops and reversals', async () => {
    const profile = { loop: true, keys: [{ time: 20 }, { time: 5 }] };
    const timeline = await timelineWith({
      preset: quiet,
      profile,
      cues: [
        [30, 'reverseProfile'],
        [56, 'pauseProfile'],
      ],
    });
    assert.deepEqual(
      stopsOf(timeline).slice(2),
      [
        [5, 2],
        [20, 1],
        [25, 2],
        [35, 2],
        [40, 1],
        [55, 2],
      ].map(([time, key]) => `${time} Profile key ${key}`),
    );
  });

  it('steps from mark to mark, and draws a pointer to the strike rather than its flash', async () => {
    const model = await modelWith({ preset: regular });
    const timeline = new TimelineModel(model);
    const visited = ([1, 1, 1, -1] as const).map(
      (direction) => (model.seek(timeline.stopBeyond(direction)), model.time.value),
    );
    assertClose(visited, [3, 3.4, 8, 3.4]);
    assert.deepEqual(
      [8.1, 6].map((time) => timeline.stopsNear(time, 0.6)[0]?.text),
      ['Strike', undefined],
    );
  });

  it('reaches to the last cue, grows with time, and turns the page once it is zoomed', async () => {
    const model = await modelWith({ cues: [[115, 'dissolve']] });
    const timeline = new TimelineModel(model);
    assert.deepEqual(timeline.stretch.value, { start: 0, length: 240 });
    model.seek(300);
    assert.deepEqual(timeline.stretch.value, { start: 0, length: 480 });
    timeline.zoom(1 / 48, 300);
    model.playOn(10);
    assert.deepEqual(timeline.stretch.value, { start: 309, length: 10 });
    timeline.showWhole();
    assert.deepEqual(timeline.stretch.value, { start: 0, length: 480 });
  });

  it('has a bounded number of marks for a month of the densest storm', async () => {
    const lightning = { duration: 0.05, repeatDelay: [0, 0], strikeProbability: 1 };
    const profile = { loop: true, keys: [{ time: 0 }, { time: 0.001 }] };
    const { length } = stopsOf(
      await timelineWith({ preset: { lightning }, profile, cues: [[2_592_000, 'pauseMotion']] }),
    );
    assert.ok(length > 1000 && length < 2000, `${length} marks`);
  });

  it('draws no flash with reduced motion until it is asked to, but still marks them', async () => {
    const model = await modelWith({ preset: regular, cues: [[6, 'playLightning']] });
    const flashes = (): boolean[] =>
      [3.1, 6, 11.1].map(
        (time) => timelineOf(model.scene.value ?? assert.fail()).stateAt(time)[0]?.lightning.flash !== undefined,
      );
    model.prefersReducedMotion.value = true;
    assert.deepEqual(flashes(), [false, false, false]);
    assert.ok(stopsOf(new TimelineModel(model)).includes('3 Flash'));
    model.isFlashAsked.value = true;
    assert.deepEqual(flashes(), [true, true, true]);
  });

  it('reports jumps, events and pauses to the host at once, and plain play now and then', async () => {
    const model = await modelWith({ preset: regular });
    const reports: ClockReport[] = [];
    new ClockReporter(model, (report) => reports.push(report));
    model.seek(2.8125);
    for (let frame = 0; frame < 4; frame++) model.playOn(0.0625);
    model.togglePlay();
    assert.deepEqual(
      reports.map(({ time, isJump, isPlaying }) => [time, isJump, isPlaying]),
      [
        [0, true, true],
        [2.8125, true, true],
        [2.9375, false, true],
        [3, false, true],
        [3.0625, false, false],
      ],
    );
  });
});
