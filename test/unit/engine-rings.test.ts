import assert from 'node:assert/strict';
import { ringUniforms } from '../../engine/renderer/ring-uniforms';
import { ringCenters, ringRates } from '../../engine/runtime/rings';
import type { Preset } from '../../schemas/preset';
import { assertClose } from './close-to';
import { loadPreset, presetIn } from './memory-assets';

const degree = Math.PI / 180;
const rings = [{ end: 0.2, speed: 90 }, { end: 0.6, speed: 45 }, { speed: 0 }];

async function presetWith(motion: object, clockwise = false): Promise<Preset> {
  return presetIn(await loadPreset({ shape: { clockwise }, motion: { rings, ...motion } }));
}

describe('ring motion', () => {
  it('turns the innermost default ring once in 120 s', async () => {
    assertClose(120 * (ringRates(presetIn(await loadPreset({})))[0] ?? NaN), 2 * Math.PI);
  });

  it('has rates in radians a second, scaled by strength and timeScale, and negative when clockwise', async () => {
    assertClose(ringRates(await presetWith({})), [1.570796, 0.785398, 0]);
    assertClose(ringRates(await presetWith({ strength: 0.5, timeScale: 4 }, true)), [-3.141593, -1.570796, 0]);
    assertClose(ringRates(await presetWith({ enabled: false })), [0, 0, 0]);
  });

  it('centres each ring between its ends, the last of which is radiusScale', async () => {
    assertClose(ringCenters(await presetWith({ radiusScale: 1.4 })), [0.1, 0.4, 1]);
  });

  it('keeps the centres in order when radiusScale cuts off the last ring', async () => {
    assertClose(ringCenters(await presetWith({ radiusScale: 0.3 })), [0.1, 0.4, 0.6]);
  });

  it('multiplies the unwrapped phase for each band, ten hours in too', async () => {
    const preset = await presetWith({ carrierMultiplier: 1, erosionMultiplier: 1.1, curlMultiplier: 0.5 });
    // 5 s is 450°, which the bands make 450°, 495° and 225°. Ten hours add whole turns to each.
    for (const time of [5, 36_005]) {
      const [{ bands }] = ringUniforms(preset, time, 0).list as unknown as [{ bands: number[][] }];
      assertClose(
        bands.flatMap((band) => band.slice(0, 2)),
        [0, 1, -0.707107, 0.707107, -0.707107, -0.707107],
      );
    }
  });

  it('tells the reconstruction how far the carrier has turned since the last frame', async () => {
    const { list } = ringUniforms(await presetWith({ carrierMultiplier: 2 }), 100, 0.1);
    const advances = (list as unknown as { advance: number }[]).map(({ advance }) => advance);
    assertClose(advances.slice(0, 3), [18 * degree, 9 * degree, 0]);
  });

  it('has max(32, 2 / overlap) jitter cells in a body radius', async () => {
    for (const [boundaryOverlap, cells] of [
      [0.04, 50],
      [0.1, 32],
    ] as const) {
      const preset = await presetWith({ boundaryOverlap });
      assert.equal(Math.round(Number(ringUniforms(preset, 0, 0).jitter_cells) / (1 + preset.anvil.coverage)), cells);
    }
  });
});
