import assert from 'node:assert/strict';
import { psnr } from '../../engine/bench/statistics';
import { MarchPass } from '../../engine/renderer/passes/march-pass';
import { plainScene } from './fixtures';
import { gpuTest, patched, watching } from './harness';
import { play } from './live';
import { fromGround, requestFor } from './look';
import { assertAbove, assertBelow } from './measure';

describe('the storm and the deck in one dispatch', () => {
  gpuTest('draw what they draw apart', async ({ device, renderer }) => {
    const under = async (coverage: number) =>
      requestFor(await plainScene([], { clouds: {}, weather: [{ preset: { clouds: { coverage } } }] }), {
        camera: fromGround,
        width: 32,
        height: 24,
      });
    const [cloudy, clear] = [await under(0.4), await under(0)];
    await renderer.prepareEdits(cloudy);
    const drawn = async (): Promise<{ picture: Uint8Array; passes: string[] }> => {
      await play(renderer, [clear]);
      const passes: string[] = [];
      const note = ({ label }: GPUComputePipeline): number => passes.push(label);
      const anyPass = device.createCommandEncoder().beginComputePass();
      return { picture: await watching(anyPass, 'setPipeline', note, () => play(renderer, [cloudy])), passes };
    };
    const together = await drawn();
    const apart = await patched(MarchPass.prototype, { takesDeck: () => false }, drawn);
    assert.deepEqual(
      [together, apart].map(({ passes }) =>
        ['march_with_deck.march', 'deck.march'].map((name) => passes.includes(name)),
      ),
      [
        [true, false],
        [false, true],
      ],
    );
    assertAbove(psnr(together.picture, apart.picture), 50);
    assertBelow(psnr(together.picture, await play(renderer, [clear])), 35, 'The likeness of a sky with no deck');
  });
});
