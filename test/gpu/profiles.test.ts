import assert from 'node:assert/strict';
import { plainScene, shippedPreset, withAnvil, type Json } from './fixtures';
import { gpuTest, inTurn } from './harness';
import { fromSouth, opacity } from './look';
import { assertAbove, assertBelow, assertNear, assertRising, extent, mean, type Picture } from './measure';

const still: Json = { motion: { enabled: false } };

function sideView(keys: Json[], time = 0, changes: Json[] = []): Promise<Picture> {
  return opacity(plainScene([...changes, still, { profile: { keys } }]), fromSouth(), { time });
}

const nearAxis = ({ x }: { x: number }): boolean => Math.abs(x) < 2000;
const band = (altitude: number) => (pixel: { x: number; y: number }) =>
  nearAxis(pixel) && Math.abs(pixel.y - altitude) < 300;
const across = (height: number, brush: Json): Json => ({
  ...brush,
  points: [
    [0, height],
    [1, height],
  ],
});

describe('vertical profiles', () => {
  gpuTest('end the body at topCurve, the anvil at anvilCurve, and raise the base by bottomFade', async () => {
    // The layer runs from 1 to 11 km.
    assertNear(extent(await sideView([{ topCurve: 0.5, topFade: 0.02 }]), 'y', nearAxis)[1], 6000, 600, 'The top');
    const undersides = await inTurn([0.8, 0.4], async (anvilCurve) =>
      extent(await sideView([{ topCurve: 0, anvilCurve }], 0, [withAnvil]), 'y', nearAxis),
    );
    assertNear(undersides[1][0] - undersides[0][0], 4000, 900, 'The rise of the underside');
    const soft = { curves: { bottomSoftness: 1 } };
    const bases = await inTurn(
      [0.02, 0.6],
      async (bottomFade) => extent(await sideView([{ bottomFade }], 0, [soft]), 'y')[0],
    );
    assertRising(bases, 1.5);
  });

  gpuTest('show paint where it is put: an erased gap, and a slab above the curve', async () => {
    const strokes = [
      across(0.3, { mode: 'overwrite', value: 0, radius: 12 }),
      across(0.85, { mode: 'overwrite', radius: 8 }),
    ];
    const plain = await sideView([{ topCurve: 0.6 }]);
    const painted = await sideView([{ topCurve: 0.6, strokes }]);
    assert.deepEqual([mean(painted, band(4000)), mean(plain, band(9500))], [0, 0]);
    assertAbove(Math.min(mean(plain, band(4000)), mean(painted, band(9500))), 0.99);
  });

  gpuTest('leave nothing of the whole storm where they are empty, rain and structure included', async () => {
    const changes = [shippedPreset, { structure: { funnel: { strength: 1 } } }];
    assert.equal(mean(await sideView([{ topCurve: 0, anvilCurve: 0 }], 0, changes)), 0);
    const low = await sideView([{ topCurve: 0.3, anvilCurve: 0 }], 0, changes);
    assertAbove(mean(low), 0.03, 'The low cloud');
    assert.equal(
      mean(low, ({ y }) => y > 6000),
      0,
    );
  });

  gpuTest('play from key to key, through the mix of the two', async () => {
    const [low, high] = [
      { topCurve: 0.3, topFade: 0.02 },
      { topCurve: 0.9, topFade: 0.02 },
    ];
    const keys = [
      { time: 0, ...low },
      { time: 10, ...high },
    ];
    const [start, middle, end] = await inTurn([0, 5, 10], (time) => sideView(keys, time));
    assertBelow(Math.abs(mean(start) - mean(await sideView([low]))), 0.003);
    assertBelow(Math.abs(mean(end) - mean(await sideView([high]))), 0.003);
    const half = { mode: 'overwrite', value: 0.5, radius: 38 };
    assertNear(
      mean(middle),
      mean(await sideView([{ ...high, strokes: [across(0.6, half)] }])),
      0.01,
      'The cover halfway',
    );
    assertAbove(mean(middle), 1.5 * mean(start));
    assertAbove(mean(end), mean(middle) + 0.01);
  });
});
