import assert from 'node:assert/strict';
import type { FrameRequest } from '../../engine/renderer/renderer';
import { plainScene } from './fixtures';
import { gpuTest, type Session } from './harness';
import { fromSouth, requestFor } from './look';
import { assertAbove, assertBelow, assertNear } from './measure';

const side = 48;

/** The converged picture, as a function from a pixel to its premultiplied RGBA. */
async function drawn({ renderer }: Session, changes: Partial<FrameRequest>) {
  const request = { ...requestFor(await plainScene(), { camera: fromSouth() }), ...changes };
  const floats = new Float32Array((await renderer.renderStill(request, 'linear')).buffer);
  return (x: number, y: number) => [...floats.subarray(4 * (y * side + x)).slice(0, 4)] as [number, ...number[]];
}

function depthOf({ device }: Session, metresAt: (x: number, y: number) => number): FrameRequest['depth'] {
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
  const texture = device.createTexture({ size: [side, side], format: 'r32float', usage });
  const metres = new Float32Array(side * side).map((_, at) => metresAt(at % side, Math.floor(at / side)));
  device.queue.writeTexture({ texture }, metres, { bytesPerRow: 4 * side }, [side, side]);
  return { texture, view: texture.createView() };
}

describe('a picture for a host', () => {
  gpuTest('without a backdrop is the same cloud over nothing', async (gpu) => {
    const [world, alone] = [await drawn(gpu, {}), await drawn(gpu, { backdrop: 'none' })];
    assert.deepEqual(alone(24, 24), world(24, 24));
    assert.deepEqual(alone(1, 1), [0, 0, 0, 0]);
    assert.equal(world(1, 1)[3], 1);
    assertAbove(world(1, 1)[0], 0.01);
  });

  gpuTest('with the sky alone behind it has no land', async (gpu) => {
    const [world, sky] = [await drawn(gpu, {}), await drawn(gpu, { backdrop: 'sky' })];
    assert.deepEqual(sky(1, 1), world(1, 1));
    assertAbove(sky(1, 47)[0], 1.1 * world(1, 47)[0]);
  });

  gpuTest("is cut to the pixel by the host's near things, and covers its far ones", async (gpu) => {
    const isNear = (x: number, y: number): boolean => x === 21 || (x > 25 && y > 22);
    const depth = depthOf(gpu, (x, y) => (isNear(x, y) ? 50 : y < 24 ? 90_000 : 0));
    const picture = await drawn(gpu, { backdrop: 'none', depth });
    for (let y = 20; y < 30; y++) {
      for (let x = 19; x < 29; x++) assertNear(picture(x, y)[3] ?? NaN, isNear(x, y) ? 0 : 1, 0.01, `${x}, ${y}`);
    }
  });

  gpuTest("hazes the host's things by their distance, and draws its own world around them", async (gpu) => {
    const picture = await drawn(gpu, { depth: depthOf(gpu, (x, y) => (y > 4 ? 0 : x < 24 ? 100 : 50_000)) });
    assertBelow(picture(2, 2)[3] ?? NaN, 0.01);
    assertNear(picture(45, 2)[3] ?? NaN, 0.4, 0.3);
    assert.equal(picture(2, 20)[3], 1);
  });
});
