import assert from 'node:assert/strict';
import { plainScene } from './fixtures';
import { gpuTest, inTurn } from './harness';
import { fromAbove, opacity } from './look';
import { annulus, assertBetween, assertNear, assertRising, mean } from './measure';
import { sheet } from './sheet';

describe('density', () => {
  gpuTest('amount is extinction per metre', async () => {
    const [none, thin, thicker] = await inTurn([0, 0.00005, 0.0001], async (amount) => {
      const picture = await opacity(plainScene({ density: { amount, erosion: 0 } }), fromAbove());
      return Math.abs(Math.log(1 - mean(picture, annulus(0, 1500))));
    });
    assert.equal(none, 0);
    // 10 km of full density at 0.0001 per metre has an optical depth of 1. The profiles take some off each end.
    assertBetween(thicker, 0.6, 1.05, 'The optical depth');
    assertNear(thicker / thin, 2, 0.1, 'The ratio of the depths');
  });

  gpuTest('gamma above 1 thins the cloud, and below 1 fills it out', async () => {
    assertRising(await inTurn([4, 1, 0.25], async (gamma) => mean(await sheet({ density: { gamma } }))), 1.05);
  });

  gpuTest('erosion takes cloud away', async () => {
    assertRising(await inTurn([1, 0.5, 0], async (erosion) => mean(await sheet({ density: { erosion } }))), 1.02);
  });
});
