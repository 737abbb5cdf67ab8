import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { loadScene } from '../../cli/load-scene';
import type { Scene } from '../../schemas/scene';

describe('loading a scene for a command', () => {
  let stderr = '';

  async function loadText(text: string, ...sets: string[]): Promise<Scene> {
    const folder = mkdtempSync(path.join(tmpdir(), 'stormwright-set-'));
    const file = path.join(folder, 'a.storm-scene.json');
    writeFileSync(file, text);
    const { write } = process.stderr;
    stderr = '';
    process.stderr.write = (chunk) => Boolean((stderr += chunk));
    try {
      return await loadScene(file, sets);
    } finally {
      process.stderr.write = write;
      rmSync(folder, { recursive: true });
    }
  }

  it('applies each --set and prints warnings', async () => {
    const scene = await loadText('{}', 'storms.0.id="a=b"', 'clock.hour=30');
    assert.deepEqual([scene.storms[0]?.id, scene.clock.hour], ['a=b', 24]);
    assert.match(stderr, /^--set clock.hour: warning: .*acts as 24/);
  });

  it('ends with 1 for a fault in the asset', async () => {
    await assert.rejects(loadText('{"clock": 1}', 'clock.hour=9'), { exitCode: 1 });
    assert.match(stderr, /a.storm-scene.json:1:11: error/);
  });

  it('ends with 2 for a fault in a --set', async () => {
    await assert.rejects(loadText('{}', 'clock.huor=9'), { exitCode: 2 });
    assert.match(stderr, /^--set clock.huor: error: .*"hour"/);
    await assert.rejects(loadText('{}', 'clock.hour'), { exitCode: 2, message: /key.path=JSON/ });
    await assert.rejects(loadText('{}', 'exposure.mode=fixed'), { exitCode: 2, message: /double quotes/ });
  });
});
