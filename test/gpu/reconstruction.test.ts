import assert from 'node:assert/strict';
import { psnr } from '../../engine/bench/statistics';
import { qualities } from '../../engine/renderer/quality';
import type { FrameRequest } from '../../engine/renderer/renderer';
import type { Vec3 } from '../../schemas/field';
import { plainScene, shippedPreset, stormsScene, withAnvil } from './fixtures';
import { gpuTest, patched, inTurn, type Session } from './harness';
import { converge, play } from './live';
import { aimed, fromAbove, requestFor } from './look';
import { assertAbove, assertBelow } from './measure';
import { withFirstStatement, withRenderer } from './shader-edits';
import { sheetCamera, sheetScene } from './sheet';
import { withoutFollowing } from './without-following';

/** PSNR at the end of a run against the converged picture: as drawn, with the history left in place, and with none. */
async function scoresOf(
  gpu: Session,
  requestAt: (step: number) => FrameRequest,
): Promise<Record<'followed' | 'held' | 'fresh', number>> {
  const run = Array.from({ length: 28 }, (_, step) => requestAt(step));
  const truth = await gpu.renderer.renderStill(requestAt(run.length - 1));
  // A frame of another view clears the history.
  const score = async (requests: FrameRequest[]): Promise<number> =>
    psnr(await play(gpu.renderer, [{ ...requestAt(0), view: 'steps' }, ...requests]), truth);
  return {
    followed: await score(run),
    held: await withoutFollowing(gpu, () => score(run)),
    fresh: await score(run.slice(-1)),
  };
}

describe('reconstruction', () => {
  const shot = { camera: sheetCamera, view: 'opacity', quality: 'high', width: 96, height: 96 } as const;
  const still = { motion: { enabled: false } };
  const motions: Record<string, () => Promise<(step: number) => FrameRequest>> = {
    async 'the camera'() {
      const start = requestFor(await sheetScene(still), shot);
      return (step) => ({
        ...start,
        camera: {
          ...sheetCamera,
          position: sheetCamera.position.with(0, 32 * step) as Vec3,
          target: sheetCamera.target.with(0, 32 * step) as Vec3,
        },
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
      const start = requestFor({ ...scene, storms: scene.storms.map((s) => ({ ...s, velocity: [25, 20] })) }, shot);
      return (step) => ({ ...start, time: step });
    },
  };
  gpuTest('follows each motion, and would be worse if it did not', async (gpu) => {
    // The lobes of the outline stand still by design, and would make up most of so thin a sheet.
    const unlobed = withFirstStatement('lobes_at', 'if true { return vec4f(0.0); }');
    // Rays through so thin a sheet would run out of a moving frame's steps, which no history can make up for.
    const everyStep = { moving: {} };
    await withRenderer(gpu.device, unlobed, async (renderer) => {
      for (const [title, motion] of Object.entries(motions)) {
        const { followed, held, fresh } = await patched(qualities.high, everyStep, async () =>
          scoresOf({ ...gpu, renderer }, await motion()),
        );
        assertAbove(followed, held + 3, `Following ${title} against history left in place, PSNR`);
        assertAbove(followed, fresh + 2, `Following ${title} against no history, PSNR`);
      }
    });
  });

  gpuTest('following the rings sharpens the default storm too', async (gpu) => {
    const scene = await plainScene(shippedPreset, { layer: {}, clock: {} });
    const start = requestFor(scene, { ...shot, view: 'final', camera: aimed([0, -16_000, 100], [0, 0, 4000], 4500) });
    const { followed, held } = await scoresOf(gpu, (step) => ({ ...start, time: step / 10 }));
    assertAbove(followed, held + 0.5, 'Against history left in place, PSNR');
  });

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
