import assert from 'node:assert/strict';
import type { Strike } from '../../engine/runtime/storm-state';
import { thunderDelay, thunderSamples } from '../../engine/runtime/thunder';
import { ThunderFronts } from '../../engine/runtime/thunder-fronts';
import { Timeline } from '../../engine/runtime/timeline';
import type { Vec3 } from '../../schemas/field';
import { assertClose } from './close-to';
import { sceneWith } from './runtime-scenes';

const rate = 22_050;
const energyOf = (samples: Float32Array): number => samples.reduce((sum, sample) => sum + sample ** 2, 0);
const peakOf = (samples: Float32Array): number => samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);

/** The root mean square frequency, from the energy of the sound and of its slope. */
function hertzOf(samples: Float32Array): number {
  const slopes = samples.subarray(1).map((sample, index) => sample - (samples[index] ?? 0));
  return (Math.sqrt(energyOf(slopes) / energyOf(samples)) * rate) / (2 * Math.PI);
}

describe('thunder', () => {
  it('takes a second for each 343 m to the nearest point of the bolt', () => {
    const strike: Strike = { seed: 0, root: [0, 0, 2000], ground: [0, 0, 0] };
    const listeners: Vec3[] = [
      [3430, 0, 500],
      [0, 0, 2686],
      [0, 1029, -1372],
    ];
    assertClose(
      listeners.map((listener) => thunderDelay(strike, listener)),
      [10, 2, 5],
    );
    assertClose(thunderDelay({ ...strike, root: [0, 0, 0] }, [343, 0, 0]), 1);
  });

  it('is the same for one seed, and unlike that of another', () => {
    const [one, other] = [thunderSamples(1, 2000, rate), thunderSamples(2, 2000, rate)];
    assert.deepEqual(thunderSamples(1, 2000, rate), one);
    const likeness = one.reduce((sum, sample, index) => sum + sample * (other[index] ?? 0), 0) / energyOf(one);
    assert.ok(Math.abs(likeness) < 0.1);
  });

  it('gets duller, softer and longer with distance, never clips or clicks, and dies away', () => {
    for (const seed of [3, 4, 0xffff_ffff]) {
      const sounds = [0, 1000, 5000, 20_000].map((distance) => thunderSamples(seed, distance, rate));
      for (const measure of [hertzOf, peakOf, (samples: Float32Array) => -samples.length]) {
        assert.ok(sounds.map(measure).every((value, index, all) => value < (all[index - 1] ?? Infinity)));
      }
      const [near = NaN, , , far = NaN] = sounds.map(hertzOf);
      assert.ok(near > 1000 && far > 80 && far < 300, `${near} Hz and ${far} Hz`);
      for (const samples of sounds) {
        assert.ok(peakOf(samples) <= 1 && peakOf(samples) > 0.3);
        assert.ok(Math.abs(samples[0] ?? NaN) < 0.01 && Math.abs(samples.at(-1) ?? NaN) < 0.001);
        assert.ok(energyOf(samples.subarray(0, 2 * rate)) > 10 * energyOf(samples.subarray(-rate)));
      }
    }
  });

  it('reaches a listener once, wherever that then is, also from a strike before listening began', async () => {
    // Upright bolts on the axis at 3.4 s, 8.4 s, 13.4 s and so on.
    const lightning = { duration: 2, repeatDelay: [3, 3], strikeProbability: 1, strikeRadius: [0, 0], strikeTilt: 0 };
    const timeline = Timeline.of(await sceneWith({ preset: { lightning } }));
    const listener: Vec3 = [3430, 0, 2];
    const fronts = new ThunderFronts(timeline, 15, listener);
    assertClose(fronts.secondsToNext(listener) ?? NaN, 3.4);
    assert.deepEqual(
      [18.3, 18.5, 18.6, 23.5].map((time) => fronts.advanceTo(time, listener).length),
      [0, 1, 0, 1],
    );
    assert.equal(fronts.advanceTo(24.5, [343, 0, 2]).length, 2);
  });
});
