import assert from 'node:assert/strict';
import { mock } from 'node:test';
import { signal } from '@preact/signals';
import * as fc from 'fast-check';
import { contentAfter } from '../../schemas/edit/acting';
import type { Intent } from '../../schemas/edit/intent';
import { editedText } from '../../schemas/edit/json-text';
import { loadContent } from '../../schemas/edit/load-content';
import { visualKinds, type EditId, type EditorContent, type EditorSnapshot } from '../../schemas/editor-protocol';
import type { FromEditor, VisualKind } from '../../schemas/editor-protocol';
import { assetKinds } from '../../schemas/kinds';
import { diff } from '../../schemas/patch';
import type { Preset } from '../../schemas/preset';
import { isError } from '../../schemas/problem';
import type { Scene } from '../../schemas/scene';
import { duplicateItem, moveItem } from '../../webview/editors/form/list-edits';
import { listOf, removeStorm } from '../../webview/editors/scene/scene-edits';
import { addRing, removeRing } from '../../webview/editors/preset/ring-edits';
import { EditorDocument, patienceMs } from '../../webview/editors/shell/editor-document';
import { anyFinite, valuesOf, withinRange, withPartReplaced } from './asset-arbitraries';
import { memoryFiles, type Files } from './memory-assets';

async function snapshotOf(
  text: string,
  others: Files = {},
  settled?: EditId,
  kind: VisualKind = 'preset',
): Promise<EditorSnapshot> {
  const file = `/a${assetKinds[kind].suffix}`;
  const loaded = await loadContent(kind, file, memoryFiles({ [file]: text, ...others }), (name) => name);
  return { kind, name: file, isDirty: false, isVisible: true, settled, ...loaded };
}

/** A document, with a host that does its part only when it is told to. */
async function open(text: string, others: Files = {}) {
  const outbox: FromEditor[] = [];
  const file = new EditorDocument<Preset>(
    await snapshotOf(text, others),
    (message) => outbox.push(message),
    signal(false),
  );
  const edits = () => outbox.filter((message) => message.type === 'edit');
  let taken = 0;
  async function takeOne() {
    const { id, intent } = edits()[taken++] ?? assert.fail('No edit was sent.');
    text = editedText(text, intent);
    const snapshot = await snapshotOf(text, others, id);
    file.receive({ type: 'snapshot', revision: 1, snapshot });
    return { text, snapshot };
  }
  return { file, outbox, edits, takeOne };
}

function withHeldTimers(): void {
  beforeEach(() => mock.timers.enable({ apis: ['setTimeout'] }));
  afterEach(() => mock.timers.reset());
}

const setSeed = (value: number): Intent => ({ op: 'set', path: ['seed'], value });

describe("an editor's document", () => {
  withHeldTimers();

  it('shows at once exactly what the text will load as, for any preset, parent and edit', async () => {
    const presets = valuesOf(assetKinds.preset.body, anyFinite);
    const keys = fc.constantFrom(...Object.keys(assetKinds.preset.body.fields));
    const property = fc.property(presets, presets, presets, keys, async (parent, own, other, key) => {
      const text = JSON.stringify({ extends: 'parent.storm.json', ...(own as object) });
      const { file, takeOne } = await open(text, { '/parent.storm.json': parent });
      const value = Reflect.get(other as object, key);
      file.commit(value === undefined ? { op: 'remove', path: [key] } : { op: 'set', path: [key], value });
      const shown = file.value.value;
      assert.deepEqual(shown, (await takeOne()).snapshot.content?.value);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it('matches its own edits by number, so none shows twice or goes missing among changes from elsewhere', async () => {
    const { file, edits, takeOne } = await open('{ "lightning": { "strikeTimes": [] } }');
    const times = () => file.value.value.lightning.strikeTimes;
    for (const value of [0.1, 0.2]) file.commit({ op: 'insert', path: ['lightning', 'strikeTimes'], value });
    const elsewhere = await snapshotOf(
      '{ "seed": 9, "lightning": { "strikeTimes": [] } }',
      {},
      { page: 'other', number: 2 },
    );
    file.receive({ type: 'snapshot', revision: 1, snapshot: elsewhere });
    assert.deepEqual([file.value.value.seed, times()], [9, [0.1, 0.2]]);
    const { snapshot } = await takeOne();
    assert.deepEqual(times(), [0.1, 0.2]);
    file.receive({ type: 'snapshot', revision: 1, snapshot });
    assert.deepEqual(times(), [0.1, 0.2]);
    await takeOne();
    assert.deepEqual([times(), file.pending.value, edits().length], [[0.1, 0.2], [], 2]);
  });

  it('sends a gesture as drafts and one edit, or no edit if it is cancelled', async () => {
    const { file, outbox } = await open('{}');
    file.draft(setSeed(1));
    assert.equal(file.value.value.seed, 1);
    file.cancel();
    assert.equal(file.value.value.seed, 4);
    file.draft(setSeed(2));
    file.commit(setSeed(3));
    assert.deepEqual(
      outbox.map(({ type }) => type),
      ['draft', 'draft', 'draft', 'edit'],
    );
  });

  it('locks while an edit is not acknowledged, sends only that one again, and recovers', async () => {
    const { file, edits } = await open('{}');
    const acknowledge = (index: number) => file.receive({ type: 'acknowledged', id: edits()[index]?.id as EditId });
    file.commit(setSeed(1));
    file.commit(setSeed(2));
    acknowledge(0);
    mock.timers.tick(patienceMs);
    assert.equal(file.lock.value, 'silent');
    file.commit(setSeed(3));
    assert.deepEqual(edits().slice(2), edits().slice(1, 2));
    acknowledge(1);
    mock.timers.tick(10 * patienceMs);
    assert.deepEqual([file.lock.value, file.value.value.seed, edits().length], [undefined, 2, 3]);
  });

  it('takes patches in order, and asks for everything after a lost one', async () => {
    const { file, outbox } = await open('{ "seed": 1 }');
    const patch = diff(file.snapshot.value, await snapshotOf('{ "seed": 2 }'));
    const { shape } = file.value.value;
    file.receive({ type: 'patch', patch, revision: 2 });
    assert.deepEqual([file.value.value.seed, outbox], [1, [{ type: 'ready' }]]);
    file.receive({ type: 'patch', patch, revision: 1 });
    assert.equal(file.value.value.seed, 2);
    assert.equal(file.value.value.shape, shape);
  });

  it('says why an edit was refused, and goes back to the text', async () => {
    const { file, edits } = await open('{ "seed": 1 }');
    file.commit(setSeed(2));
    const id = edits()[0]?.id as EditId;
    file.receive({ type: 'refused', id, reason: 'No.' });
    file.receive({ type: 'snapshot', revision: 1, snapshot: await snapshotOf('{ "seed": 1 }', {}, id) });
    assert.deepEqual([file.refusal.value, file.value.value.seed], ['No.', 1]);
  });

  it('takes over an inherited or default list before it changes a part of it', async () => {
    const parent = { motion: { rings: [{ end: 0.5, speed: 9 }, {}] }, lighting: { glow: { center: [1, 1, 1] } } };
    const { file, takeOne } = await open('{ "extends": "p.storm.json" }', { '/p.storm.json': parent });
    const paths = [
      ['motion', 'rings', 1, 'skew'],
      ['lighting', 'glow', 'center', 2],
      ['lighting', 'glow', 'extent', 0],
    ];
    file.commit(paths.map((path) => ({ op: 'set', path, value: 0.5 })));
    assert.deepEqual(JSON.parse((await takeOne()).text), {
      extends: 'p.storm.json',
      motion: { rings: [{ end: 0.5, speed: 9 }, { skew: 0.5 }] },
      lighting: { glow: { center: [1, 1, 0.5], extent: [0.5, ...file.value.value.lighting.glow.extent.slice(1)] } },
    });
  });

  it('adds and removes rings without changing the others or raising a problem, whatever they left out', async () => {
    const property = fc.property(
      fc.integer({ min: 1, max: 6 }),
      fc.array(fc.nat(8), { maxLength: 8 }),
      async (count, moves) => {
        const { file, takeOne } = await open(JSON.stringify({ motion: { rings: Array(count).fill({}) } }));
        const looks = () => file.value.value.motion.rings.map(({ speed, skew }) => `${speed} ${skew}`);
        for (const move of moves) {
          const [{ rings }, before] = [file.value.value.motion, looks()];
          const isRemoval = rings.length === 6 || (move < rings.length && rings.length > 1);
          file.commit(isRemoval ? removeRing(rings, move % rings.length) : addRing(rings));
          assert.deepEqual((await takeOne()).snapshot.problems, []);
          if (isRemoval) assert.deepEqual(looks(), before.toSpliced(move % rings.length, 1));
          else assert.deepEqual([looks().length, new Set(looks())], [before.length + 1, new Set(before)]);
        }
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });
});

describe('what an editor is given', () => {
  it('places each problem at its value, also one in an ancestor', async () => {
    const text = '\uFEFF{\r\n"extends": "p.storm.json",\r\n"motion": { "rings": [{}, { "speed": -1 }] } }';
    const { problems } = await snapshotOf(text, { '/p.storm.json': { anvil: { depth: 3 } } });
    assert.deepEqual(
      problems.map(({ path }) => path?.join('.')),
      ['motion.rings.1.speed', 'anvil.depth'],
    );
  });

  it('leaves a value that a control can mend editable, and locks on any other error', async () => {
    const mendable = await snapshotOf('{ "seed": 7, "shape": { "radius": "big" }, "extends": "gone.storm.json" }');
    assert.deepEqual([mendable.lock, (mendable.content?.value as Preset).seed], [undefined, 7]);
    const faults = [
      '[]',
      '{ "shape": 1 }',
      '{ "sead": 1 }',
      '['.repeat(100),
      '{ "seed": NaN }',
      '{ "seed": 1, "seed": 2 }',
      '{ "version": "2" }',
      '{ "motion": { "rings": [1] } }',
      '{ "extends": "p.storm.json" }',
    ];
    for (const text of faults) assert.equal((await snapshotOf(text, { '/p.storm.json': '{' })).lock, 'broken', text);
  });

  it('is a lock or something that it can edit, whatever is wrong with a file of any kind', async () => {
    const junk = fc.constantFrom('', '', '', 'NaN', '1e999', '"', '}');
    for (const kind of visualKinds) {
      const outcomes = new Set();
      const faulty = fc.tuple(
        valuesOf(assetKinds[kind].body, anyFinite),
        fc.array(fc.nat(), { maxLength: 5 }),
        fc.jsonValue({ maxDepth: 2 }),
      );
      const property = fc.property(faulty, fc.nat(), junk, async ([value, route, part], offset, typed) => {
        const text = JSON.stringify(withPartReplaced(value, route, part));
        const at = offset % text.length;
        const { content, lock } = await snapshotOf(text.slice(0, at) + typed + text.slice(at), {}, undefined, kind);
        outcomes.add(
          lock ??
            contentAfter(kind, content as EditorContent, { op: 'set', path: ['description'], value: 'x' }).written
              .description,
        );
      });
      await fc.assert(property, { seed: 2, numRuns: 120 });
      assert.deepEqual(outcomes, new Set(['broken', 'x']), kind);
    }
  });

  it('counts the strokes of a file without carrying their text', async () => {
    const text = '{ "keys": [{ "time": 1, "strokes": [{ "points": [[0, 0]] }, { "points": [[1, 1]] }] }] }';
    const { content } = await snapshotOf(text, {}, undefined, 'profile');
    assert.equal(JSON.stringify(content?.written), '{"keys":[{"time":1,"strokes":[null,null]}]}');
  });
});

describe("a scene's editor", () => {
  withHeldTimers();

  it('shows at once what the text will load as, with each reference following its item', async () => {
    const others = { '/p.storm.json': { seed: 9 } };
    const load = (text: string) => snapshotOf(text, others, undefined, 'scene');
    const scenes = valuesOf(assetKinds.scene.body, withinRange);
    let compared = 0;
    const property = fc.property(scenes, async (scene) => {
      const storms = [{ preset: 'p.storm.json' }, {}, { id: 'c', preset: 'builtin:mothership' }];
      const text = JSON.stringify({ ...(scene as object), storms, cues: [{ storm: 'storm-2' }], terrain: undefined });
      const snapshot = await load(text);
      if (snapshot.problems.some(isError)) return;
      const file = new EditorDocument<Scene>(snapshot, () => undefined, signal(false));
      file.commit(moveItem(listOf(file.value.value, 'storms'), 2, 0));
      file.commit(duplicateItem(listOf(file.value.value, 'storms'), 1));
      file.commit(removeStorm(file.value.value, 2));
      const { content, problems } = await load(editedText(text, file.pending.value));
      assert.deepEqual(file.value.value, content?.value);
      assert.deepEqual(problems.filter(isError), []);
      assert.deepEqual(
        file.value.value.storms.map(({ id }) => id),
        ['c', 'storm-1', 'storm-4'],
      );
      compared++;
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
    assert.ok(compared > 5);
  });

  it('keeps an optional group when its last value is reset, and can mend a value that is out of range', async () => {
    const text = '{ "clock": { "place": { "latitude": 91 } } }';
    const snapshot = await snapshotOf(text, {}, undefined, 'scene');
    assert.deepEqual([snapshot.lock, snapshot.problems[0]?.path], [undefined, ['clock', 'place', 'latitude']]);
    const file = new EditorDocument<Scene>(snapshot, () => undefined, signal(false));
    file.commit({ op: 'remove', path: ['clock', 'place', 'latitude'], prune: true });
    assert.equal(editedText(text, file.pending.value), '{ "clock": { "place": {} } }');
  });
});
