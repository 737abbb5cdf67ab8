import assert from 'node:assert/strict';
import type { FrameRequest, Renderer } from '../../engine/renderer/renderer';
import { qualities } from '../../engine/renderer/quality';
import { plainScene, shippedPreset, withAnvil } from './fixtures';
import { gpuTest, inTurn, patched } from './harness';
import { fromAbove, fromGround, fromSouth, requestFor } from './look';
import { assertAbove, assertBelow, assertNear, average } from './measure';
import { withFirstStatement, withRenderer } from './shader-edits';

async function channels(renderer: Renderer, request: FrameRequest): Promise<number[][]> {
  const bytes = await renderer.renderStill(request);
  return Array.from({ length: bytes.length / 4 }, (_, at) =>
    [...bytes.subarray(4 * at, 4 * at + 3)].map((v) => v / 255),
  );
}

const opacities = async (renderer: Renderer, request: FrameRequest): Promise<number[]> =>
  (await channels(renderer, { ...request, view: 'opacity' })).map(([value = NaN]) => value);

/** The steps view runs from black through blue, red and yellow to white. */
const heat = async (renderer: Renderer, request: FrameRequest): Promise<number> =>
  average((await channels(renderer, { ...request, view: 'steps' })).map(([r = 0, g = 0, b = 0]) => 2 * r + g + b));

describe('empty-space skipping', () => {
  gpuTest('loses no cloud, and saves steps', async ({ device, renderer }) => {
    const shot = { quality: 'high', width: 32, height: 32 } as const;
    const ragged = {
      curves: {
        bodyCoverage: [
          [0, 0],
          [0.5, 0.7],
        ],
        layerBottom: [
          [0, 0],
          [1, 0.3],
        ],
      },
    };
    const requests = [
      requestFor(await plainScene(shippedPreset), { ...shot, camera: { ...fromGround, fovDegrees: 70 } }),
      requestFor(await plainScene(shippedPreset), { ...shot, camera: fromAbove(25_000) }),
      requestFor(await plainScene([withAnvil, ragged]), { ...shot, camera: fromSouth(11_000) }),
    ];
    const full = 'if true { return 1.0; }';
    const unbounded = withFirstStatement('support_bound', full, withFirstStatement('puff_peak', full));
    await withRenderer(device, unbounded, async (plodder) => {
      for (const request of requests) {
        const skipped = await opacities(renderer, request);
        // With every cell of the bounds occupied and no long steps, every part of every ray is sampled.
        const { proxy } = qualities.reference;
        const everyStep = { coarseStep: 34, proxy, still: { ...qualities.high.still, maxSteps: 4096 } };
        const whole = await patched(qualities.high, everyStep, () => opacities(plodder, request));
        assertAbove(average(whole), 0.05, 'The cover');
        assertNear(average(skipped) / average(whole), 1, 0.02, 'The share of the cover that is kept');
        assert.deepEqual(
          whole.filter((value, at) => value - (skipped[at] ?? NaN) > 0.3),
          [],
        );
        const [withBounds, without] = await inTurn([renderer, plodder], (each) => heat(each, request));
        assertBelow(withBounds, 0.8 * without, 'The heat of the steps view');
      }
    });
  });
});
