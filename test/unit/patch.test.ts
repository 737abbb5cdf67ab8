import assert from 'node:assert/strict';
import { serialize } from 'node:v8';
import * as fc from 'fast-check';
import { flowStroke, flowStrokes } from '../../schemas/flow';
import { StrokePacker, withStroke, type Strokes } from '../../schemas/paint/strokes';
import { diff, patched } from '../../schemas/patch';

const brush = flowStrokes.brushOf(flowStroke.default);

function strokesOf(count: number): Strokes {
  const packer = new StrokePacker();
  for (let index = 0; index < count; index++) packer.add(brush, [[index / count, 0.5]]);
  return packer.strokes();
}

describe('patches', () => {
  it('turn any value into any other, and leave the first as it was', async () => {
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(0, 1, 'a', true, null),
        fc
          .array(fc.nat(1), { maxLength: 4 })
          .chain((list) => fc.constantFrom(new Float32Array(list), new Uint8Array(list))),
        fc.array(tie('value'), { maxLength: 3 }),
        fc.dictionary(fc.constantFrom('a', 'b', 'length'), tie('value'), { noNullPrototype: true }),
      ),
    }));
    const property = fc.property(value, value, (before, after) => {
      const copy = structuredClone(before);
      assert.deepEqual(patched(before, structuredClone(diff(before, after))), after);
      assert.deepEqual(before, copy);
      assert.equal(diff(before, copy), undefined);
    });
    await fc.assert(property, { seed: 1, numRuns: 3000 });
  });

  it('carry one stroke for one more stroke, even of a list that was read again, and share the rest', () => {
    for (const count of [10, 10_000]) {
      const before = { kept: { list: [1] }, strokes: strokesOf(count) };
      const after = {
        kept: { list: [1] },
        strokes: withStroke(strokesOf(count), brush, [
          [0, 0],
          [1, 1],
        ]),
      };
      const patch = diff(before, after);
      assert.ok(serialize(patch).length < 700);
      const result = patched(before, patch);
      assert.deepEqual(result, after);
      assert.equal(result.kept, before.kept);
      assert.equal(result.strokes.blocks[0] === before.strokes.blocks[0], count > 256);
    }
  });
});
