import assert from 'node:assert/strict';
import { posix } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import * as fc from 'fast-check';
import { editedText } from '../../schemas/edit/json-text';
import { applyTextEdits } from '../../schemas/edit/text-edit';
import { AssetIndex } from '../../schemas/workspace/asset-index';
import { editsForMoves } from '../../schemas/workspace/moves';
import { referencesIn } from '../../schemas/workspace/references';
import type { Files } from './memory-assets';
import { indexOf, isAt, memoryTree, move, remove, wholeTree } from './memory-tree';

const codesOf = (index: AssetIndex): string[] => index.problems.all().map(({ file, code }) => `${file} ${code}`);

// Few names, so that references often meet their files, cycles and twins in another letter case.
const folders = ['/w', '/w/a', '/w/A', '/w/a/é', '/w/b', '/w/drafts', '/w/node_modules', '/v', '/out'];
const names = ['x.storm.json', 'X.storm.json', 'y.storm.json', 'p.storm-profile.json', 's.storm-scene.json'];
const roots = [
  { folder: '/w', excludes: ['**/drafts'] },
  { folder: '/w/a', excludes: [] },
  { folder: '/v', excludes: ['y.*'] },
];
const anyFolder = fc.constantFrom(...folders);
const anyFile = fc.tuple(anyFolder, fc.constantFrom(...names)).map((parts) => parts.join('/'));

/** A file and a text for it, which may refer to other files and may have a fault of its own. */
const anyWriting = fc.tuple(anyFile, anyFolder, anyFolder, fc.nat(7)).map(([file, near, far, turn]) => {
  const to = (folder: string, name: string): string => posix.relative(posix.dirname(file), `${folder}/${name}`);
  const presets = [
    {},
    { anvil: { strength: 0 }, profile: to(near, 'p.storm-profile.json') },
    { extends: to(near, 'x.storm.json'), curves: { layerBottom: 0.6 } },
    { extends: to(far, 'y.storm.json'), curves: { layerTop: 0.5 } },
    { extends: 'y.storm.json' },
    { extends: 'x.storm.json', seed: -1 },
    { sed: 1 },
    '{ "extends": "x.storm.json" ,, }',
  ];
  const profile = { keys: [{ anvilCurve: turn / 4 }] };
  const scene = { storms: [{ preset: to(near, 'x.storm.json') }, { preset: to(far, 'y.storm.json') }] };
  return { file, content: file.includes('profile') ? profile : file.includes('scene') ? scene : presets[turn] };
});
const anyFiles = fc
  .array(anyWriting, { minLength: 10, maxLength: 40 })
  .map((writings): Files => Object.fromEntries(writings.map(({ file, content }) => [file, content])));
const anyMove = fc
  .oneof(fc.tuple(anyFile, anyFile), fc.tuple(anyFolder, anyFolder))
  .filter(([from, to]) => !isAt(from, to) && !isAt(to, from));

describe('the index', () => {
  it('equals a fresh scan after any sequence of file operations', async () => {
    const operation = fc.oneof(
      {
        weight: 3,
        arbitrary: fc.record({ write: anyWriting, way: fc.constantFrom('atomic', 'noteEdited', 'noteTyped') }),
      },
      fc.record({ remove: fc.oneof(anyFile, anyFolder) }),
      fc.record({ move: anyMove }),
      fc.record({ hold: anyFile, isHeld: fc.boolean() }),
    );
    const pause = fc.constantFrom('none', 'finish', 'overlap', 'overlap', 'typed');
    const seen = new Set<string>();
    const property = fc.property(anyFiles, fc.array(fc.tuple(operation, pause, fc.nat(60))), async (start, steps) => {
      const files = { ...start };
      const index = await indexOf(memoryTree(files), roots, 3);
      const held = new Set<string>();
      const shown = new Map(index.problems.takeChanges().map((file) => [file, index.problems.of(file)]));
      /** As a watcher does, it names only the topmost folder that is new, and no file in a folder that goes. */
      const topmostNew = (path: string): string =>
        Object.keys(files).some((file) => isAt(file, posix.dirname(path))) || posix.dirname(path) === '/'
          ? path
          : topmostNew(posix.dirname(path));
      const topmostGone = topmostNew;

      for (const [step, after, ticks] of steps) {
        if ('write' in step) {
          const { file, content } = step.write;
          if (file in files && step.way !== 'atomic') index[step.way](file);
          else index.noteMoved(topmostNew(file));
          files[file] = content;
        } else if ('remove' in step) {
          remove(files, step.remove);
          index.noteMoved(topmostGone(step.remove));
        } else if ('move' in step) {
          const [from, to] = step.move;
          index.noteMoved(topmostNew(to));
          move(files, from, to);
          for (const path of [from, to]) index.noteMoved(topmostGone(path));
        } else {
          index.hold(step.hold, step.isHeld);
          held[step.isHeld ? 'add' : 'delete'](step.hold);
        }
        if (after === 'finish') await index.update();
        // The next operation then falls in the middle of a round.
        if (after === 'overlap') void index.update();
        if (after === 'typed') void index.updateTyped();
        for (let tick = 0; tick < ticks; tick++) await undefined;
      }
      await index.update();

      const fresh = await indexOf(memoryTree(files), roots);
      held.forEach((file) => fresh.hold(file));
      await fresh.update();
      const stateOf = (of: AssetIndex): unknown => ({
        assets: of.assets(),
        problems: of.problems.all(),
        summary: of.summary(),
        users: folders.flatMap((folder) => names.map((name) => of.usersOf(`${folder}/${name}`))),
      });
      assert.deepEqual(stateOf(index), stateOf(fresh));
      for (const file of index.problems.takeChanges()) shown.set(file, index.problems.of(file));
      assert.deepEqual(
        [...shown.keys()].sort().flatMap((file) => shown.get(file)),
        fresh.problems.all(),
      );
      for (const { code } of fresh.problems.all()) seen.add(code);
    });
    await fc.assert(property, { seed: 11, numRuns: Number(process.env.STORMWRIGHT_FUZZ_RUNS ?? 400) });
    for (const code of [
      'reference-case',
      'extends-cycle',
      'missing-reference',
      'invisible-storm',
      'unused-anvil-profile',
    ]) {
      assert.ok(seen.has(code), code);
    }
  });

  it('reads only the edited file again, and rechecks its users', async () => {
    const files: Files = {
      '/w/base.storm.json': {},
      '/w/child.storm.json': { extends: 'base.storm.json', curves: { layerTop: 0.5 } },
      '/w/other.storm.json': {},
    };
    const reads: string[] = [];
    const index = await indexOf(memoryTree(files, reads));
    assert.deepEqual([reads.splice(0).sort(), codesOf(index)], [Object.keys(files), []]);
    files['/w/base.storm.json'] = { curves: { layerBottom: 0.6 } };
    index.noteEdited('/w/base.storm.json');
    const { revision } = index;
    await index.update();
    assert.equal(index.revision - revision, 2);
    assert.deepEqual([reads, codesOf(index)], [['/w/base.storm.json'], ['/w/child.storm.json invisible-storm']]);
  });

  it('checks what is typed while a scan is held up', async () => {
    const files: Files = { '/w/a.storm.json': {}, '/w/b.storm.json': { sed: 1 } };
    const tree = memoryTree(files);
    let resume = (): void => {};
    const pause = new Promise<void>((resolve) => (resume = resolve));
    const index = new AssetIndex({ ...tree, entries: (folder) => pause.then(() => tree.entries(folder)) });
    index.scan(wholeTree);
    index.hold('/w/a.storm.json');
    const scan = index.update();
    await setImmediate();
    files['/w/a.storm.json'] = { seed: -1 };
    index.noteTyped('/w/a.storm.json');
    await index.updateTyped();
    assert.deepEqual(codesOf(index), ['/w/a.storm.json clamped']);
    resume();
    await scan;
    assert.deepEqual(codesOf(index), ['/w/a.storm.json clamped', '/w/b.storm.json unknown-key']);
  });

  it('takes a name with decomposed accents for the one that is written, and names a path in Latin-1', async () => {
    const onDisk = '/w/été.storm.json'.normalize('NFD');
    const files = {
      [onDisk]: { seed: -1 },
      '/w/a.storm.json': { extends: 'été.storm.json'.normalize('NFC') },
      '/w/b.storm.json': Buffer.from('{ "extends": "été.storm.json" }'.normalize('NFC'), 'latin1').toString(),
    };
    const index = await indexOf(memoryTree(files));
    assert.deepEqual(codesOf(index), ['/w/b.storm.json encoding', `${onDisk} clamped`]);
    assert.deepEqual(index.usersOf(onDisk), ['/w/a.storm.json']);
  });

  it('reports on an excluded file only while it is held or used', async () => {
    const files: Files = { '/w/old/a.storm.json': { sed: 1 }, '/w/b.storm.json': {} };
    const index = await indexOf(memoryTree(files), [{ folder: '/w', excludes: ['old/**'] }]);
    const fault = ['/w/old/a.storm.json unknown-key'];
    assert.deepEqual([index.assets(), codesOf(index)], [['/w/b.storm.json'], []]);
    for (const isHeld of [true, false]) {
      index.hold('/w/old/a.storm.json', isHeld);
      await index.update();
      assert.deepEqual(codesOf(index), isHeld ? fault : []);
    }
    files['/w/b.storm.json'] = { extends: 'old/a.storm.json' };
    index.noteEdited('/w/b.storm.json');
    await index.update();
    assert.deepEqual(codesOf(index), fault);
  });
});

describe('moving files', () => {
  async function afterMove(files: Files, from: string, to: string, searched = wholeTree): Promise<Files> {
    const tree = memoryTree(files);
    const result = { ...files };
    for (const { file, text, edits } of await editsForMoves(tree, await indexOf(tree, searched), [{ from, to }])) {
      result[file] = applyTextEdits(text, edits);
    }
    move(result, from, to);
    return result;
  }

  it('leaves every sound reference leading to the same file', async () => {
    const everywhere = [{ folder: '/', excludes: [] }];
    const targetsOf = (files: Files, file: string): string[] => {
      const text = typeof files[file] === 'string' ? files[file] : JSON.stringify(files[file]);
      return referencesIn(file, text).map(({ path }) => posix.resolve(posix.dirname(file), path));
    };
    let rewritten = 0;
    const property = fc.property(anyFiles, anyMove, async (files, [from, to]) => {
      remove(files, '/w/node_modules');
      remove(files, to);
      fc.pre(posix.extname(from) === '' || from.split('.')[1] === to.split('.')[1]);
      const moved = (file: string): string => (isAt(file, from) ? to + file.slice(from.length) : file);
      const after = await afterMove(files, from, to, everywhere);
      for (const file of Object.keys(files)) {
        const now = targetsOf(after, moved(file));
        targetsOf(files, file).forEach((target, at) => target in files && assert.equal(now[at], moved(target)));
        if (after[moved(file)] !== files[file]) rewritten++;
      }
    });
    await fc.assert(property, { seed: 5, numRuns: 200 });
    assert.ok(rewritten > 30);
  });

  it('changes only the paths, in the style that they had, even in a broken file', async () => {
    const scene = (first: string, second: string): string =>
      `// a.storm.json\r\n{ "description": "a.storm.json", "storms": [{ "preset": ${first} } { "preset": ${second} },] }`;
    const after = await afterMove(
      {
        '/w/s.storm-scene.json': scene('"./x/a.storm.json"', '"x\\\\a.storm.json"'),
        '/w/x/a.storm.json': '{ "extends": "builtin:classic", "flow": "gone.storm-flow.json" }',
      },
      '/w/x/a.storm.json',
      '/w/新 "y"/b.storm.json',
    );
    assert.deepEqual(after, {
      '/w/s.storm-scene.json': scene('"./新 \\"y\\"/b.storm.json"', '"新 \\"y\\"\\\\b.storm.json"'),
      '/w/新 "y"/b.storm.json': '{ "extends": "builtin:classic", "flow": "gone.storm-flow.json" }',
    });
  });

  it("follows a flow layer's image", async () => {
    const flow = (image: string): string =>
      editedText('', { op: 'set', path: ['layers', 'upper', 'image'], value: image });
    const after = await afterMove(
      { '/w/f.storm-flow.json': flow('a.png'), '/w/a.png': '' },
      '/w/a.png',
      '/w/art/a.png',
    );
    assert.equal(after['/w/f.storm-flow.json'], flow('art/a.png'));
  });
});
