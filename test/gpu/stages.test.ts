import assert from 'node:assert/strict';
import { withPlainClamps } from '../../engine/renderer/gpu/plain-clamps';
import type { FrameRequest } from '../../engine/renderer/renderer';
import type { Camera } from '../../engine/runtime/camera';
import { buildingsNear } from '../../engine/runtime/farms';
import { skyAt } from '../../engine/runtime/sky';
import { add, scale } from '../../engine/runtime/vector';
import { linkedShaders } from '../../shaders/linked';
import { plainScene, type Json } from './fixtures';
import { gpuTest, inTurn, patched } from './harness';
import { requestFor } from './look';
import { assertBelow } from './measure';

describe('for an adapter that runs every branch', () => {
  /** A farm on the horizon, and the sun or the stars over it. */
  async function atFarm(setting: Json): Promise<FrameRequest> {
    const scene = await plainScene({}, { terrain: { farms: true }, clock: { hour: 17 }, ...setting });
    const [house] = buildingsNear(scene, [0, -30_000], 1);
    assert.ok(house);
    const [east, north] = skyAt(scene, 0).sun;
    const position = add(house.position, add(scale([east, north, 0], -80), [0, 0, 6]));
    const camera: Camera = { position, target: add(house.position, [0, 0, 15]), fovDegrees: 60 };
    return requestFor(scene, { camera, width: 64, height: 50 });
  }

  gpuTest(
    'the composite in stages draws the same picture, before its small kernels are ready and after',
    async ({ renderer }) => {
      const settings = [{}, { clock: { hour: 0 } }, { weather: [{ preset: 'builtin:storm' }] }];
      const hilly = { terrain: { farms: true, hills: 300, hillShare: 1 } };
      const requests = await Promise.all([...settings, hilly].map(atFarm));
      // A new size makes a new picture, in which a pixel that was left out would be clear.
      const afresh = async (request: FrameRequest): Promise<Uint8Array> => {
        await renderer.renderStill({ ...request, width: 8 });
        return renderer.renderStill(request);
      };
      for (const request of [requests[0] as FrameRequest, ...requests]) {
        const whole = await afresh(request);
        await patched(renderer.context, { runsEveryBranch: true }, async () => {
          // lavapipe picks one level of the map of fields for four invocations, whose pixels a list has shuffled.
          // The order differs from one drawing to the next, and a fault of ours would not.
          const staged = await inTurn([request, request, request], afresh);
          const isFilled = (picture: Uint8Array) => picture.every((value, at) => at % 4 !== 3 || value === 255);
          assert.ok(staged.every(isFilled), 'A pixel was left out.');
          const gaps = [...whole].map((value, at) =>
            Math.min(...staged.map((each) => Math.abs(value - (each[at] ?? NaN)))),
          );
          assertBelow(Math.max(...gaps), 40, 'The largest difference');
          assertBelow(gaps.filter((gap) => gap > 2).length / gaps.length, 0.1, 'The share that differs');
          await renderer.prepareEdits(request);
        });
      }
    },
  );

  gpuTest('every shader is valid with plain clamps', async ({ device }) => {
    const sources = Object.values(linkedShaders.passes).map(({ code }) => withPlainClamps(code));
    assert.ok(sources.some((code) => code.includes('fn plain_saturate_f32')));
    for (const code of sources) {
      const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
      assert.deepEqual(
        messages.filter(({ type }) => type === 'error'),
        [],
      );
    }
  });
});
