import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { curveTable } from '../../schemas/curve';
import type { LoadResult } from '../../schemas/load';
import { presetFields } from '../../schemas/preset';
import { isError } from '../../schemas/problem';
import { sceneFields } from '../../schemas/scene';
import { anyFinite, valuesOf } from './asset-arbitraries';
import { load, loadPreset, loadScene, presetFile, presetIn } from './memory-assets';

const runs = { seed: 7, numRuns: 300 };
const presets = valuesOf(presetFields, anyFinite);
const scenes = valuesOf(sceneFields, anyFinite);

/** There is a scene exactly when there is no error, and it is plain JSON whose numbers fit in 32-bit floats. */
function assertSound({ scene, problems }: LoadResult): void {
  assert.equal(scene === undefined, problems.some(isError));
  const json = JSON.stringify({ scene: scene ?? null }, (key, value: unknown) => {
    if (typeof value === 'number') assert.ok(Number.isFinite(Math.fround(value)), `${key} is ${value}`);
    return value;
  });
  assert.deepEqual(JSON.parse(json), { scene: scene ?? null });
}

describe('any asset', () => {
  it('gives finite values, ascending rings and tables within 0–1, whatever its numbers', async () => {
    const property = fc.property(presets, scenes, async (preset, scene) => {
      assertSound(await loadScene(scene));
      const result = await loadPreset(preset);
      assertSound(result);
      const { motion, curves } = presetIn(result);
      motion.rings.slice(0, -1).forEach(({ end }, index) => {
        const width = end - (motion.rings[index - 1]?.end ?? 0);
        assert.ok(width > 0.009999 && end <= 0.99 && motion.boundaryOverlap < width);
      });
      for (const curve of Object.values(curves)) assert.ok(curveTable(curve).every((y) => y > -1e-9 && y <= 1));
    });
    await fc.assert(property, runs);
  });

  it('is unchanged by being sanitised again', async () => {
    const property = fc.property(presets, async (written) => {
      const preset = presetIn(await loadPreset(written));
      assert.deepEqual(
        presetIn(await loadPreset({ ...preset, profile: undefined, flow: undefined, noise: written.noise })),
        preset,
      );
    });
    await fc.assert(property, runs);
  });

  it('means the same when it is inherited or set by overrides', async () => {
    const property = fc.property(presets, async (written) => {
      const preset = presetIn(await loadPreset(written));
      assert.deepEqual(
        presetIn(await load({ [presetFile]: { extends: 'b.storm.json' }, '/b.storm.json': written })),
        preset,
      );
      const overrides = Object.entries(written as object).map(([path, value]) => ({ path, value }));
      assert.deepEqual(presetIn(await load({ [presetFile]: {} }, { overrides })), preset);
    });
    await fc.assert(property, runs);
  });

  it('survives damage to its text, with every problem inside the text', async () => {
    const scraps = fc.oneof(fc.constantFrom(...'{}[]",:\\/*-.e9\n\0', 'e999', ''), fc.json({ maxDepth: 2 }));
    const outcomes = new Set<boolean>();
    const property = fc.property(presets, fc.nat(), fc.nat(4), scraps, async (written, place, cut, scrap) => {
      const clean = JSON.stringify(written, undefined, 1);
      const text = clean.slice(0, place % clean.length) + scrap + clean.slice((place % clean.length) + cut);
      const result = await loadPreset(text);
      assertSound(result);
      outcomes.add(result.scene !== undefined);
      const lines = text.split('\n');
      for (const { endLine, endColumn } of result.problems)
        assert.ok(endColumn - 1 <= (lines[endLine - 1]?.length ?? -1));
    });
    await fc.assert(property, { ...runs, numRuns: 1000 });
    assert.equal(outcomes.size, 2);
  });
});
