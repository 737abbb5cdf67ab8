import assert from 'node:assert/strict';
import { posix } from 'node:path';
import { copyOfPreset } from '../../schemas/edit/copy-preset';
import { loadAsset } from '../../schemas/load';
import { memoryFiles } from './memory-assets';

const files = {
  '/lib/root.storm.json': { extends: 'builtin:classic', seed: 1, flow: 'wind.storm-flow.json', anvil: { depth: 0.5 } },
  '/lib/wind.storm-flow.json': { cycleSeconds: 7 },
  '/lib/tall.storm-profile.json': { keys: [{ topFade: 0.5 }] },
  '/lib/deep/middle.storm.json': { extends: '..\\root.storm.json', seed: 2, anvil: { strength: 0.5 } },
  '/leaf.storm.json':
    '\uFEFF// Leaf\n{ "extends": "lib/deep/middle.storm.json", "profile": "./lib/tall.storm-profile.json", "anvil": { "depth": 0.25 } }',
  '/plain.storm.json': { extends: 'base.storm.json', seed: 3 },
  '/base.storm.json': { extends: 'builtin:classic', shape: { radius: 900 } },
};

async function copy(source: string, destination: string): Promise<string> {
  const referenceTo = (file: string) =>
    destination.startsWith('/') ? posix.relative(posix.dirname(destination), file) : undefined;
  const text = await copyOfPreset(source, destination, memoryFiles(files), referenceTo);
  const before = await loadAsset(source, memoryFiles(files));
  const after = await loadAsset(destination, memoryFiles({ ...files, [destination]: text }), { kind: 'preset' });
  assert.deepEqual(after.problems, []);
  assert.deepEqual(after.value, before.value);
  return text;
}

describe('a copy of a preset', () => {
  it('is the same storm from another folder, and keeps its comments', async () => {
    assert.match(
      await copy('/leaf.storm.json', '/lib/deep/new.storm.json'),
      /^\/\/ Leaf\n{ "extends": "middle.storm.json"/,
    );
  });

  it('leaves paths as they are written where they still lead to the same file', async () => {
    assert.equal(await copy('/leaf.storm.json', '/twin.storm.json'), files['/leaf.storm.json'].slice(1));
  });

  it('takes in what an ancestor gave when it replaces that ancestor, and so makes no cycle', async () => {
    assert.match(await copy('/leaf.storm.json', '/lib/root.storm.json'), /"extends": "builtin:classic"/);
    assert.match(await copy('/leaf.storm.json', '/lib/deep/middle.storm.json'), /"extends": "[./\\]+root.storm.json"/);
  });

  it('takes in its ancestors in an untitled file, and is refused if it needs any other file', async () => {
    assert.match(await copy('/plain.storm.json', 'untitled:1'), /"radius": ?900/);
    await assert.rejects(copy('/leaf.storm.json', 'untitled:1'), /No path leads from this file to ".*tall/);
  });
});
