import assert from 'node:assert/strict';
import { AutoQuality, ladder, type Rung } from '../../webview/preview/auto-quality';
import { pictureSize } from '../../webview/preview/picture-size';

/** Draws in motion for a while on a machine whose frame time on each rung is `costOf`. Returns the rungs used, in turn. */
function drive(auto: AutoQuality, seconds: number, costOf: (rung: number, frame: number) => number): number[] {
  const visited = [ladder.indexOf(auto.moving)];
  for (let now = 0, frame = 0; now < seconds * 1000; frame++) {
    const frameMs = costOf(ladder.indexOf(auto.moving), frame);
    now += Math.max(frameMs, 1000 / 60);
    auto.record(frameMs, now, 60);
    if (ladder.indexOf(auto.moving) !== visited.at(-1)) visited.push(ladder.indexOf(auto.moving));
  }
  return visited;
}

describe('auto quality', () => {
  it('starts small on a software adapter, and at 1080p high on a GPU', () => {
    assert.deepEqual(new AutoQuality(true).moving, { quality: 'low', pixels: 224 * 126 });
    assert.deepEqual(new AutoQuality(false).moving, { quality: 'high', pixels: 1920 * 1080 });
  });

  it('climbs to the top on a fast GPU', () => {
    assert.deepEqual(
      drive(new AutoQuality(false), 10, () => 2),
      [9, 10, 11],
    );
  });

  it('goes down in one step to the best rung that holds 30 frames a second', () => {
    assert.deepEqual(
      drive(new AutoQuality(false), 60, (rung) => 30 * 2 ** (rung - 5)),
      [9, 5],
    );
  });

  it('holds 10 frames a second on a software adapter', () => {
    assert.deepEqual(
      drive(new AutoQuality(true), 60, (rung) => 8 * 2 ** rung),
      [1, 2, 3],
    );
  });

  it('rests on the lowest rung when even that is too slow', () => {
    assert.deepEqual(
      drive(new AutoQuality(true), 60, () => 900),
      [1, 0],
    );
  });

  it('ignores a slow frame now and then, but not a run of them', () => {
    const hiccups = (every: number) => (_: number, frame: number) => (frame % 10 < every ? 300 : 25);
    assert.deepEqual(drive(new AutoQuality(false), 60, hiccups(1)), [9]);
    assert.ok(drive(new AutoQuality(false), 60, hiccups(3)).length > 1);
  });

  it('tries a rung that was too slow less and less often', () => {
    const tries = drive(new AutoQuality(false), 600, (rung) => (rung > 9 ? 45 : 10)).filter((rung) => rung === 10);
    // At 0, 10, 30, 70, 150 and 310 seconds.
    assert.equal(tries.length, 6);
  });

  it('draws a still picture higher up the ladder', () => {
    assert.deepEqual(new AutoQuality(true).still, { quality: 'low', pixels: 640 * 360 });
  });

  it('stays below what was being drawn when a device was lost, moving or still', () => {
    const failures: [Rung, Rung][] = [
      [
        { quality: 'high', pixels: 1920 * 1080 },
        { quality: 'high', pixels: 1280 * 720 },
      ],
      [
        { quality: 'low', pixels: 3840 * 2160 },
        { quality: 'low', pixels: 448 * 252 },
      ],
      [
        { quality: 'reference', pixels: 100 },
        { quality: 'low', pixels: 160 * 90 },
      ],
    ];
    for (const [failed, ceiling] of failures) {
      const auto = new AutoQuality(false, failed);
      drive(auto, 60, () => 1);
      assert.deepEqual([auto.moving, auto.still], [ceiling, ceiling]);
    }
  });
});

describe('picture size', () => {
  it('keeps the shape of its space, and is never scaled up', () => {
    assert.deepEqual(pictureSize({ width: 1600, height: 900 }, 160 * 90), { width: 160, height: 90 });
    assert.deepEqual(pictureSize({ width: 100, height: 50 }, 160 * 90), { width: 100, height: 50 });
  });

  it('stays between one pixel and the largest texture', () => {
    assert.deepEqual(pictureSize({ width: 40_000, height: 1 }), { width: 8192, height: 1 });
    assert.deepEqual(pictureSize({ width: 7680, height: 4320 }), { width: 3840, height: 2160 });
  });
});
