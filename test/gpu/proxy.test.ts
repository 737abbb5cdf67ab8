import assert from 'node:assert/strict';
import { psnr } from '../../engine/bench/statistics';
import { qualities } from '../../engine/renderer/quality';
import { plainScene, shippedPreset } from './fixtures';
import { gpuTest, inTurn, patched } from './harness';
import { play } from './live';
import { aimed, fromAbove, fromGround, opacity, requestFor } from './look';
import { assertAbove, assertBelow, difference, mean } from './measure';

const shot = { width: 24, height: 24 };
const { low, high } = qualities;

describe("a storm's proxy", () => {
  gpuTest('finishes the rays that run out of steps', async () => {
    const seen = (budget: object) =>
      patched(low, budget, () => opacity(plainScene(shippedPreset), { ...fromGround, fovDegrees: 70 }, shot));
    const [whole, rough, cutShort] = await inTurn(
      [{}, { maxSteps: 1, roughSteps: 64 }, { maxSteps: 1, roughSteps: 1 }],
      seen,
    );
    assertBelow(difference(whole, rough), 0.02);
    assertAbove(difference(whole, cutShort), 0.1);
  });

  gpuTest('is baked again for a live frame that follows a still of another time', async ({ renderer }) => {
    const scene = await plainScene({}, { cues: [{ time: 0, action: 'dissolve' }] });
    const at = (time: number) => requestFor(scene, { ...shot, time, view: 'opacity' });
    const drawnAfter = async (time: number): Promise<Uint8Array> => {
      await renderer.renderStill(at(time));
      return play(renderer, [at(0)]);
    };
    const [afterLate, afterSame] = await inTurn([9.5, 0], drawnAfter);
    assert.deepEqual(afterLate, afterSame);
    assertBelow(psnr(await renderer.renderStill(at(9.5)), afterSame), 15, 'The likeness of the two times');
  });

  gpuTest('is baked again for a storm that comes back after the sun has moved', async ({ renderer }) => {
    const at = async (hour: number, more = {}) =>
      requestFor({ ...(await plainScene({}, { clock: { hour } })), ...more }, { ...shot, view: 'light' });
    const [morning, empty, evening] = [await at(8), await at(16.5, { storms: [] }), await at(16.5)];
    const direct = await play(renderer, [morning, evening]);
    assert.deepEqual(await play(renderer, [morning, empty, evening]), direct);
    assertBelow(psnr(await play(renderer, [morning]), direct), 25, 'The likeness of the two hours');
  });

  gpuTest('loses no sheet of cloud that is thinner than its cells', async () => {
    for (const layerBottom of [0.3, 0.306]) {
      const scene = plainScene({ curves: { layerBottom, layerTop: layerBottom + 0.012 }, density: { erosion: 0 } });
      const cover = async (quality: 'high' | 'reference') =>
        mean(await opacity(scene, fromAbove(), { width: 12, height: 12, quality }));
      const [seen, truth] = await inTurn(['high', 'reference'], cover);
      assertAbove(truth, 0.01, 'The cover');
      assertAbove(seen, 0.7 * truth, `The cover of a sheet at ${layerBottom}`);
    }
  });

  gpuTest('lets a still march its shadows, which brings them nearer to the reference', async ({ renderer }) => {
    const camera = aimed([-9000, -9000, 6000], [0, 0, 6000], 3000);
    const scene = await plainScene(shippedPreset, { clock: { hour: 15 } });
    const request = requestFor(scene, { camera, view: 'light', quality: 'high', width: 16, height: 16 });
    const truth = await renderer.renderStill({ ...request, quality: 'reference' });
    const marched = psnr(await renderer.renderStill(request), truth);
    const stored = psnr(await patched(high, { sunSteps: 0 }, () => renderer.renderStill(request)), truth);
    assertAbove(marched, stored + 2);
  });
});
