import assert from 'node:assert/strict';
import { psnr } from '../../engine/bench/statistics';
import type { FrameRequest } from '../../engine/renderer/renderer';
import { plainScene, stormsScene, withAnvil } from './fixtures';
import { gpuTest, inTurn } from './harness';
import { converge, play } from './live';
import { fromAbove, requestFor } from './look';
import { assertAbove, assertBelow } from './measure';
import { sheetCamera, sheetScene } from './sheet';
import { withoutFollowing } from './without-following';

describe('reconstruction', () => {
  const shot = { camera: sheetCamera, view: 'opacity', quality: 'medium', width: 96, height: 96 } as const;
  const still = { motion: { enabled: false } };
  const motions: Record<string, () => Promise<(step: number) => FrameRequest>> = {
    async 'the camera'() {
      const start = requestFor(await sheetScene(still), shot);
      return (step) => ({
        ...start,
        camera: { ...sheetCamera, position: [130 * step, 0, 100_000], target: [130 * step, 0, 2000] },
      });
    },
    async 'the rings'() {
      const start = requestFor(await sheetScene(), shot);
      return (step) => ({ ...start, time: 1.5 * step });
    },
    async 'clockwise rings in a wind'() {
      const start = requestFor(await sheetScene({ shape: { clockwise: true, windDegrees: 200 } }), shot);
      return (step) => ({ ...start, time: 1.5 * step });
    },
    async 'a travelling storm'() {
      const scene = await sheetScene(still);
      const start = requestFor({ ...scene, storms: scene.storms.map((s) => ({ ...s, velocity: [100, 80] })) }, shot);
      return (step) => ({ ...start, time: step });
    },
  };
  for (const [title, motion] of Object.entries(motions)) {
    gpuTest(`follows ${title}, and would be worse if it did not`, async (gpu) => {
      const requestAt = await motion();
      const run = Array.from({ length: 28 }, (_, step) => requestAt(step));
      const truth = await gpu.renderer.renderStill(requestAt(run.length - 1));
      const score = async (requests: FrameRequest[]): Promise<number> => {
        gpu.renderer.draw({ ...requestAt(0), view: 'steps' });
        return psnr(await play(gpu.renderer, requests), truth);
      };
      const followed = await score(run);
      assertAbove(followed, (await withoutFollowing(gpu, () => score(run))) + 3, 'Against history left in place, PSNR');
      assertAbove(followed, (await score(run.slice(-1))) + 2, 'Against no history, PSNR');
    });
  }

  gpuTest('the first frame after an edit holds nothing of what was there before', async ({ renderer }) => {
    const edited = requestFor(await plainScene({ shape: { radius: 2500 } }, { clock: { hour: 9 } }));
    const earlier = await Promise.all([
      plainScene(withAnvil),
      stormsScene([]),
      plainScene({ shape: { radius: 2500 } }),
    ]);
    const pictures = await inTurn(earlier, async (scene) => {
      converge(renderer, requestFor(scene));
      return { before: await renderer.readPixels(), after: await play(renderer, [edited]) };
    });
    for (const { before, after } of pictures) {
      assertBelow(psnr(before, after), 40, 'PSNR across the edit');
      assert.equal(psnr(after, pictures[0].after), 100);
    }
  });

  gpuTest('a jump of the camera or the time holds nothing of what was there before', async ({ renderer }) => {
    const request = requestFor(await plainScene(), { view: 'opacity' });
    const fresh = await play(renderer, [{ ...request, view: 'steps' }, request]);
    for (const earlier of [{ camera: fromAbove() }, { time: 90 }]) {
      assertBelow(psnr(await play(renderer, [{ ...request, ...earlier }]), fresh), 45);
      assert.equal(psnr(await play(renderer, [request]), fresh), 100);
    }
  });
});
