import assert from 'node:assert/strict';
import { percentile, psnr } from '../../engine/bench/statistics';
import { assertClose } from './close-to';

describe('percentile', () => {
  it('takes the nearest rank in numeric order, and leaves the list alone', () => {
    const values = [100, 9, 20, 3, 50];
    assert.deepEqual(
      [0, 0.2, 0.21, 0.5, 0.99, 1].map((share) => percentile(values, share)),
      [3, 3, 9, 20, 100, 100],
    );
    assert.deepEqual(values, [100, 9, 20, 3, 50]);
  });

  it('is NaN of nothing', () => assert.equal(percentile([], 0.5), NaN));
});

describe('psnr', () => {
  const black = Uint8Array.of(0, 0, 0, 255, 0, 0, 0, 255);

  it('is 20 log₁₀(255 / RMS error) over red, green and blue', () => {
    assertClose(psnr(black, new Uint8Array(8).fill(255)), 0);
    assertClose(psnr(black, Uint8Array.of(1, 1, 1, 255, 1, 1, 1, 255)), 48.1308, 1e-4);
    // One of six values is out by 255: 10 log₁₀ 6.
    assertClose(psnr(Uint8Array.of(0, 0, 0, 255, 0, 255, 0, 255), black), 7.7815, 1e-4);
  });

  it('is 100 for the same colours, whatever the alpha', () => assertClose(psnr(black, new Uint8Array(8)), 100));
});
