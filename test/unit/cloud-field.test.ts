import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { chunkSide, recordOf } from '../../engine/runtime/field/chunk';
import { CloudField, cloudFieldOf } from '../../engine/runtime/field/cloud-field';
import { reachOf, record, riseOf } from '../../engine/runtime/field/shape';
import { contentAfter } from '../../schemas/edit/acting';
import { valueAt, type Step } from '../../schemas/edit/intent';
import { editedText } from '../../schemas/edit/json-text';
import { loadContent } from '../../schemas/edit/load-content';
import { hashWords } from '../../schemas/fingerprint';
import { diff, patched } from '../../schemas/patch';
import type { Scene } from '../../schemas/scene';
import { cloudInstance } from '../../schemas/scene/cloud-field';
import { valuesOf, withinRange } from './asset-arbitraries';
import { codesIn, load, loadScene, memoryFiles, onlyProblem, sceneFile } from './memory-assets';
import { defined } from './defined';

const path = ['clouds', 'instances'];
const cloudIn = (scene: unknown, index: number) => valueAt(scene, [...path, index]);
const listing = (count: number): string => `{ "clouds": { "instances": [${'{"size": 900},\n'.repeat(count)}] } }`;

async function cloudsOf(clouds: object): Promise<Scene['clouds']> {
  const { scene, problems } = await loadScene({ clouds });
  assert.ok(scene, JSON.stringify(problems));
  return scene.clouds;
}

async function scattered(field: object) {
  const whole = new CloudField(await cloudsOf({ field }));
  return Array.from({ length: whole.count }, (_, index) => whole.cloud(index));
}

describe('placed clouds', () => {
  it('load alike however they are typed, with defaults for what is left out', async () => {
    const plain = await loadScene({ clouds: { instances: [{ position: [1, 2, 3], type: 'fractus' }, {}] } });
    const typed = await loadScene(
      '\uFEFF{ "clouds": { "instances": [\r\n { "type": "fractus", /* } */ "position": [1, 2.0, 3e0,], }, // {\r\n {},] } }',
    );
    assert.deepEqual(typed.scene, plain.scene);
    assert.deepEqual(cloudIn(plain.scene, 0), { position: [1, 2, 3], size: 1500, type: 'fractus', seed: 0 });
    assert.equal(cloudIn(plain.scene, 2), undefined);
  });

  it('report each fault at its own cloud', async () => {
    const withFault = (cloud: string) => loadScene(`{ "clouds": { "instances": [{},\n${cloud}] } }`);
    const faults = [
      ['{ "type": "cumulos" }', 'wrong-type', /instances\.1\.type.*Did you mean "cumulus"/],
      ['{ "sise": 5 }', 'unknown-key', /Did you mean "size"/],
      ['{ "position": [0, 0] }', 'wrong-type', /list of 3 numbers/],
      ['{ "size": 900, "size": 800 }', 'duplicate-key', /"size"/],
      ['{ "size": 1e999 }', 'not-finite', /size/],
      ['{ "size": 5 }', 'clamped', /acts as 50/],
      ['{ "seed": 1.5 }', 'clamped', /acts as 2/],
      ['[0, 0, 1500]', 'wrong-type', /an object/],
    ] as const;
    for (const [cloud, code, message] of faults)
      assert.equal(onlyProblem(await withFault(cloud), code, message).line, 2);
  });

  it('number up to 100,000, with the scattered ones', async () => {
    assert.equal((await loadScene(listing(100_000))).scene?.clouds.instances?.length, 100_000);
    assert.equal(onlyProblem(await loadScene(listing(100_001)), 'limit', /limit of 100000/).line, 100_001);
    onlyProblem(await loadScene({ clouds: { field: { count: 100_001 } } }), 'limit', /limit is 100000/);
    onlyProblem(
      await loadScene({ clouds: { field: { count: 100_000 }, instances: [{}] } }),
      'too-many-clouds',
      /between them/,
    );
  });

  it('can be set from outside, whole or one value at a time', async () => {
    const set = (...overrides: [string, unknown][]) =>
      load({ [sceneFile]: {} }, { overrides: overrides.map(([path, value]) => ({ path, value })) });
    const { scene } = await set(['clouds.instances', [{}, { size: 700 }]], ['clouds.instances.1.position.2', 900]);
    assert.deepEqual(cloudIn(scene, 1), { position: [0, 0, 900], size: 700, type: 'cumulus', seed: 0 });
    assert.deepEqual(codesIn(await set(['clouds.instances.0.size', 900])), ['unknown-key']);
  });

  it('show in the editor, before the text has changed, as they load after it has', async () => {
    const cloud = valuesOf(cloudInstance, withinRange) as fc.Arbitrary<Record<string, number>>;
    const index = fc.nat(2);
    const step = fc.oneof<fc.Arbitrary<Step>[]>(
      fc.record({ op: fc.constant('insert'), path: fc.constant(path), value: cloud, index }),
      fc.record({ op: fc.constant('move'), path: fc.constant(path), from: index, to: index }),
      fc.record({ op: fc.constant('copy'), path: fc.constant(path), from: index }),
      index.map((at) => ({ op: 'remove', path: [...path, at] })),
      fc.tuple(index, fc.nat(20_000)).map(([at, value]) => ({ op: 'set', path: [...path, at, 'size'], value })),
    );
    const contentOf = async (text: string) =>
      defined((await loadContent('scene', sceneFile, memoryFiles({ [sceneFile]: text }), String)).content);
    const clouds = fc.array(cloud, { minLength: 6, maxLength: 8 });
    const property = fc.property(clouds, fc.array(step, { maxLength: 3 }), async (instances, steps) => {
      const text = JSON.stringify({ clouds: { instances } });
      const [before, after] = [await contentOf(text), await contentOf(editedText(text, steps))];
      assert.deepEqual(contentAfter('scene', before, steps).value, after.value);
      assert.deepEqual(patched(before.value, diff(before.value, after.value)), after.value);
    });
    await fc.assert(property, { seed: 5, numRuns: 60 });
  });
});

describe('a scattered field', () => {
  it('is the same, bit for bit, on every machine', async () => {
    const hashOf = async (seed: number): Promise<number> => {
      const clouds = await scattered({ count: 2000, seed, extent: 60_000 });
      const numbers = clouds.flatMap(({ position, size, seed, type }) => [...position, size, seed, type.length]);
      const words = new Uint32Array(Float64Array.from(numbers).buffer);
      return hashWords(words, 0, words.length, 0);
    };
    assert.equal(await hashOf(7), 5872787543116450);
    assert.notEqual(await hashOf(8), await hashOf(7));
  });

  it('fills its square with many small clouds and a few large ones', async () => {
    const clouds = await scattered({ count: 5000, extent: 120_000, center: [500_000, -9000], size: 800 });
    assert.equal(clouds.length, 5000);
    const reach = Math.max(...clouds.flatMap(({ position: [x, y] }) => [x - 500_000, y + 9000].map(Math.abs)));
    assert.ok(reach > 59_000 && reach <= 60_000);
    const sizes = clouds.map(({ size }) => size).sort((a, b) => a - b);
    assert.ok(
      defined(sizes[2500]) > 600 && defined(sizes[2500]) < 900 && defined(sizes.at(-1)) > 2400,
      `${sizes[2500]} ${sizes.at(-1)}`,
    );
    assert.equal(new Set(clouds.map(({ type }) => type)).size, 4);
    assert.ok((await scattered({ count: 5000, towers: 0 })).every(({ type }) => type !== 'congestus'));
  });

  it('gathers into groups as `clustering` rises', async () => {
    /** The variance of the counts in squares over their mean, which is 1 for an even chance. */
    const dispersion = async (clustering: number): Promise<number> => {
      const counts = new Array<number>(900).fill(0);
      for (const { position } of await scattered({ count: 4500, extent: 120_000, clustering })) {
        const square = Math.floor(position[0] / 4000 + 15) * 30 + Math.floor(position[1] / 4000 + 15);
        counts[square] = defined(counts[square]) + 1;
      }
      return counts.reduce((sum, count) => sum + (count - 5) ** 2, 0) / 4500;
    };
    const [even, usual, grouped] = [await dispersion(0), await dispersion(0.6), await dispersion(1)];
    assert.ok(Math.abs(even - 1) < 0.15 && usual > 1.5 && grouped > 1.2 * usual, `${even} ${usual} ${grouped}`);
  });

  it('is worked out once for scenes that differ in something else', async () => {
    const fieldOf = async (seed: number) => cloudFieldOf({ clouds: await cloudsOf({ field: { count: 9, seed } }) });
    assert.equal(await fieldOf(3), await fieldOf(3));
    assert.notEqual(await fieldOf(3), await fieldOf(4));
  });
});

describe("the field's grid", () => {
  it('lists a cloud in every cell that its lobes reach, within the band, on either side of a chunk', async () => {
    const property = fc.property(fc.array(valuesOf(cloudInstance, withinRange), { maxLength: 3 }), async (placed) => {
      const field = new CloudField(await cloudsOf({ instances: placed, field: { count: 150, extent: 12_000 } }));
      const recordAt = (index: number, x: number, y: number): Float32Array => {
        const [column, row] = [Math.floor(x / chunkSide), Math.floor(y / chunkSide)];
        const chunk = defined(field.chunk(column, row));
        const [across = 0, up = 0] = [x / chunkSide - column, y / chunkSide - row].map((share) =>
          Math.floor(share * chunk.cellsAcross),
        );
        const [first = 0, count = 0] = chunk.integers.subarray(4 * (up * chunk.cellsAcross + across));
        const records = Array.from({ length: count }, (_, at) => recordOf(chunk, first + at));
        const found = records.filter((at) => chunk.integers[at + record.index] === index);
        assert.equal(found.length, 1);
        return chunk.floats.subarray(found[0]);
      };
      for (let index = 0; index < field.count; index += index < placed.length ? 1 : 15) {
        const { position, size, type } = field.cloud(index);
        const [east, north] = position.map(Math.round) as [number, number, number];
        const values = recordAt(index, east, north);
        for (let lobe = 0; lobe < 12; lobe++) {
          const [x, y, z, radius] = [0, 4, 8, 12].map((at) =>
            defined(values[record.lobes + 16 * (lobe >> 2) + (lobe & 3) + at]),
          ) as [number, number, number, number];
          const [swollen, out] = [radius + defined(values[record.swell]), Math.hypot(x, y)];
          assert.ok(radius > 0 && out + swollen <= reachOf(size));
          assert.ok((z + swollen) / defined(values[record.squash]) <= 1.0001 * riseOf(size, type));
          recordAt(index, east + x * (1 + swollen / out), north + y * (1 + swollen / out));
        }
      }
    });
    await fc.assert(property, { seed: 2, numRuns: 25 });
  });

  it('packs again only the chunks that a moved cloud leaves or enters, and as a fresh start would', async () => {
    const withCloudAt = (position: number[]) =>
      cloudsOf({ field: { count: 200, extent: 30_000 }, instances: [{}, { position }, { position: [9000, 0, 900] }] });
    const before = new CloudField(await withCloudAt([40_000, 5000, 9000]));
    const [old, untouched] = [before.chunk(0, 0), before.chunk(-1, -1)];
    const clouds = await withCloudAt([5000, 5000, 1000]);
    const [after, fresh] = [new CloudField(clouds, before), new CloudField(clouds)];
    assert.deepEqual(
      [after.chunk(0, 0), after.band, after.footprints],
      [fresh.chunk(0, 0), fresh.band, fresh.footprints],
    );
    assert.deepEqual([before.hasChunk(2, 0), after.hasChunk(2, 0)], [true, false]);
    assert.ok(after.chunk(-1, -1) === untouched && before.chunk(0, 0) === old && after.chunk(0, 0) !== old);
  });

  it('packs a chunk over many turns, to the same bytes as in one', async () => {
    const clouds = await cloudsOf({ field: { count: 1200, extent: 30_000 } });
    const slowly = new CloudField(clouds);
    let turns = 0;
    while (!slowly.chunk(0, 0, 1)) turns++;
    assert.ok(turns > 10);
    assert.deepEqual(slowly.chunk(0, 0), new CloudField(clouds).chunk(0, 0));
    assert.equal(slowly.chunk(5, 5), undefined);
  });
});
