import assert from 'node:assert/strict';
import { Renderer } from '../../engine/renderer/renderer';
import { linkedShaders } from '../../shaders/linked';
import { plainScene } from './fixtures';
import { gpuTest, session } from './harness';
import { look, requestFor } from './look';
import { difference } from './measure';
import { withFirstStatement } from './shader-edits';

describe('faults', () => {
  gpuTest("a broken shader rejects with the compiler's message, and the old renderer draws on", async ({ device }) => {
    const before = await look(plainScene());
    const broken = withFirstStatement('march', 'let lost = no_such_name;');
    await assert.rejects(
      Renderer.create(device, broken, requestFor(await plainScene())),
      /:\d+:\d+ error: .*no_such_name/,
    );
    assert.equal(difference(await look(plainScene()), before), 0);
  });

  gpuTest('a library that lacks a pass rejects with its name', async ({ device }) => {
    const passes = Object.fromEntries(Object.entries(linkedShaders.passes).filter(([name]) => name !== 'march'));
    const first = requestFor(await plainScene());
    await assert.rejects(
      Renderer.create(device, { ...linkedShaders, passes }, first),
      /march shader has no entry point/,
    );
  });

  it('a validation error fails the work that caused it', async () => {
    const { device, checked } = await session();
    const invalid = async (): Promise<unknown> => device.createBuffer({ size: 4, usage: 0 });
    await assert.rejects(checked(invalid), /The GPU could not draw this: .*usage/is);
  });
});
