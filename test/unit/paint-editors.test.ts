import assert from 'node:assert/strict';
import { signal } from '@preact/signals';
import * as fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { editedText } from '../../schemas/edit/json-text';
import { withIntent } from '../../schemas/paint/draft';
import type { Point } from '../../schemas/paint/strokes';
import { defaultProfile, profileKey, type Profile } from '../../schemas/profile';
import { StrokePath } from '../../webview/editors/paint/stroke-path';
import { addKey, deleteKey, freeTimeNear } from '../../webview/editors/profile/key-edits';
import { Transport } from '../../webview/editors/profile/transport';
import { loadProfile, presetIn } from './memory-assets';

const profileAt = (...times: number[]): Profile => ({
  ...defaultProfile,
  keys: times.map((time) => ({ ...profileKey.default, time })),
});

describe('the path of a stroke', () => {
  function pathThrough(samples: Point[], radius = 0.06): StrokePath {
    const path = new StrokePath(radius, 0.002);
    samples.forEach((sample) => path.add(sample));
    return path;
  }
  const along = (count: number, pointAt: (t: number) => Point): Point[] =>
    Array.from({ length: count + 1 }, (_, index) => pointAt(index / count));
  const corner = along(100, (t) => [0.1 + Math.min(t, 0.5), 0.2 + Math.max(t - 0.5, 0)]);

  it('keeps the ends of a straight drag, and the corner of a bent one', () => {
    assert.deepEqual(pathThrough(along(200, (t) => [t, t / 3])).points(), [
      [0, 0],
      [1, 0.333],
    ]);
    assert.deepEqual(pathThrough(corner).points(), [
      [0.1, 0.2],
      [0.6, 0.2],
      [0.6, 0.7],
    ]);
    assert.deepEqual(pathThrough(corner).points(true), [
      [0.1, 0.2],
      [0.6, 0.7],
    ]);
  });

  it('keeps a change of pressure, and the hardest press of a dab', () => {
    const [first, peak, last] = pathThrough(along(50, (t) => [t, 0, 1 - Math.abs(1.6 * t - 0.8)])).points();
    assert.deepEqual(
      [first, last],
      [
        [0, 0, 0.2],
        [1, 0, 0.2],
      ],
    );
    assert.ok((peak?.[2] ?? 1) > 0.95);
    assert.deepEqual(pathThrough([0.1, 0.7, 0.2].map((pressure) => [0.5, 0.5, pressure])).points(), [[0.5, 0.5, 0.7]]);
  });

  it('does not end with a twitch', () => {
    assert.deepEqual(
      pathThrough([
        [0, 0],
        [0.5, 0],
        [0.499, 0.006],
      ]).points(),
      [
        [0, 0],
        [0.499, 0.006],
      ],
    );
  });

  it('stays near every sample of a curve, with far fewer points', async () => {
    const property = fc.property(fc.integer({ min: 5, max: 45 }), fc.integer({ min: 2, max: 30 }), (size, width) => {
      const circle = along(600, (t) => [0.5 + (size / 100) * Math.cos(6 * t), 0.5 + (size / 100) * Math.sin(6 * t)]);
      const points = pathThrough(circle, width / 100).points();
      assert.ok(points.length < 45);
      points.slice(1, -1).forEach(([x, y], index) => {
        const [beforeX = 0, beforeY = 0] = points[index] ?? [];
        const sag = size / 100 - Math.hypot((x + beforeX) / 2 - 0.5, (y + beforeY) / 2 - 0.5);
        assert.ok(sag < 0.003 + 0.0005 * width);
      });
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it('always loads without a problem, however long and wild it is', async () => {
    const points = pathThrough(along(9000, (t) => [4 * Math.sin(7919 * t), 4 * Math.cos(6007 * t)])).points();
    assert.ok(points.length > 500);
    assert.deepEqual((await loadProfile({ keys: [{ strokes: [{ radius: 1, points }] }] })).problems, []);
  });
});

describe('the keys of a profile', () => {
  it('get a free time: where asked, halfway to the next, or after the last', () => {
    const profile = profileAt(0, 30, 10);
    assert.deepEqual(
      [4.321, 0, 10, 30].map((time) => freeTimeNear(profile, time)),
      [4.32, 5, 20, 40],
    );
    assert.equal(freeTimeNear(profileAt(3000, 3600), 3600), 3300);
  });

  it('are copied whole and deleted, and the others keep their times even if those are not written', async () => {
    const key = fc.record(
      { time: fc.nat(50), topFade: fc.constantFrom(0.2, 0.3), strokes: fc.constant([{ points: [[0, 1]] }]) },
      { requiredKeys: [] },
    );
    const asset = fc.record({ keys: fc.array(key, { minLength: 1, maxLength: 4 }) }, { requiredKeys: [] });
    const loaded = async (text: string) => presetIn(await loadProfile(text)).profile;
    const property = fc.property(asset, fc.nat(), fc.nat(60), async (written, choice, time) => {
      const text = JSON.stringify(written, undefined, 2);
      const before = await loaded(text);
      const from = choice % before.keys.length;
      const { steps, index } = addKey(before, parse(text), from, time);
      const grown = editedText(text, steps);
      const after = await loaded(grown);
      assert.deepEqual(after.keys, before.keys.toSpliced(index, 0, { ...(before.keys[from] ?? assert.fail()), time }));
      assert.deepEqual(withIntent('profile', before, steps), after);
      const shrunk = await loaded(editedText(grown, deleteKey(after, parse(grown), from)));
      assert.deepEqual(shrunk.keys, after.keys.toSpliced(from, 1));
    });
    await fc.assert(property, { seed: 2, numRuns: 100 });
  });
});

describe('the transport of the profile editor', () => {
  function transportOf(...times: number[]) {
    const profile = signal(profileAt(...times));
    const transport = new Transport(profile, signal(1));
    const state = () => {
      const { transport: mode, time, from, to, blend } = transport.state.value;
      return [mode, time, from, to, blend];
    };
    return { profile, transport, state };
  }

  it('plays from the selected key, holds a blend, and stops back on that key', () => {
    const { transport, state } = transportOf(0, 10, 30);
    assert.deepEqual(state(), ['stopped', 10, 1, 1, 0]);
    transport.run('playProfile');
    transport.advance(5);
    assert.deepEqual(state(), ['forward', 15, 1, 2, 0.25]);
    transport.run('reverseProfile');
    transport.advance(7);
    transport.run('pauseProfile');
    transport.advance(7);
    assert.deepEqual(state(), ['paused', 8, 0, 1, 0.8]);
    transport.run('stopProfile');
    assert.deepEqual(state(), ['stopped', 10, 1, 1, 0]);
  });

  it('follows the file while it plays', () => {
    const { profile, transport, state } = transportOf(0, 10, 30);
    transport.run('playProfile');
    profile.value = { ...profileAt(0, 20), loop: true };
    transport.advance(15);
    assert.deepEqual(state(), ['forward', 5, 0, 1, 0.25]);
    profile.value = profileAt(3);
    assert.deepEqual([state(), transport.state.value.cannotPlay], [['stopped', 3, 0, 0, 0], 'it has only one key']);
  });
});
