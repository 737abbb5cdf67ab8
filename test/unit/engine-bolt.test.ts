import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { boltBrightness, boltChannels, boltSeconds, segmentsPerBolt } from '../../engine/runtime/bolt';
import type { Vec3 } from '../../schemas/field';

const seeds = fc.integer({ min: 0, max: 2 ** 32 - 1 });
const options = { seed: 41, numRuns: 40 };

describe('a bolt', () => {
  it('joins its root to its foot, and every branch starts on an earlier channel', async () => {
    const roots = fc.tuple(
      fc.integer({ min: -900, max: 900 }),
      fc.integer({ min: -900, max: 900 }),
      fc.integer({ min: 0, max: 9000 }),
    );
    const property = fc.property(seeds, roots, (seed, root: Vec3) => {
      const channels = boltChannels(seed, root, 1300);
      assert.deepEqual([channels[0]?.points[0], channels[0]?.points.at(-1)], [root, [0, 0, 0]]);
      assert.equal(
        channels.reduce((sum, { points }) => sum + points.length - 1, 0),
        segmentsPerBolt,
      );
      channels.slice(1).forEach(({ points, light }, index) => {
        assert.ok(channels.slice(0, index + 1).some((parent) => parent.points.includes(points[0] ?? root)));
        assert.ok(light[0] < 1 && light[1] > 0);
      });
      assert.ok(channels.every(({ points }) => points.every((point) => point.every(Number.isFinite) && point[2] >= 0)));
    });
    await fc.assert(property, options);
  });

  it('is brightest at the strike, flickers, loses its branches first and dies', async () => {
    const property = fc.property(seeds, (seed) => {
      const levels = Array.from({ length: 70 }, (_, step) => boltBrightness(seed, step / 100));
      assert.deepEqual(levels[0], { main: 1, branches: 1 });
      assert.ok(
        levels.some(({ main }, step) => main > (levels[step - 1]?.main ?? 1) + 0.05),
        'A return stroke follows.',
      );
      assert.ok(levels.slice(30).every(({ main, branches }) => branches < main));
      assert.deepEqual([boltBrightness(seed, -0.001).main, boltBrightness(seed, boltSeconds).main], [0, 0]);
    });
    await fc.assert(property, options);
  });
});
