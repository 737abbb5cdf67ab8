/** What one move of a brush costs on its way to a preview: from the editor's intent to the webview's new scene. */
import assert from 'node:assert/strict';
import { deserialize, serialize } from 'node:v8';
import { percentile } from '../../engine/bench/statistics';
import { PreviewStage } from '../../extension/preview/preview-stage';
import { staged } from '../../extension/preview/staging';
import type { Intent } from '../../schemas/edit/intent';
import { diff, patched } from '../../schemas/patch';
import { load } from '../unit/memory-assets';
import { strokeFile } from './stroke-files.mjs';

const file = '/a.storm-flow.json';
const moves = 600;

export async function measureDrafts(count: number): Promise<{ moveMs: number; bytes: number }> {
  const { scene, origins } = await load({ [file]: strokeFile('flow', count) });
  const stage = new PreviewStage(() => undefined);
  const show = (intent?: Intent): void =>
    stage.show({
      asset: { uri: file, name: file },
      ...staged(scene ?? assert.fail(), origins, { intentOf: () => intent, playheads: new Map() }),
    });
  show();
  let inWebview = structuredClone(stage.loaded);
  const samples = Array.from({ length: moves }, (_, move) => {
    const points = Array.from({ length: 1 + (move % 60) }, (_, index) => [index / 60, 0.5]);
    const [start, before] = [performance.now(), stage.loaded];
    show({ op: 'insert', path: ['layers', 'lower', 'strokes'], value: { points } });
    const message = serialize(diff(before, stage.loaded));
    inWebview = patched(inWebview, deserialize(message));
    return { ms: performance.now() - start, bytes: message.length };
  });
  assert.equal(inWebview?.scene.storms[0]?.preset.flow.layers.lower.strokes.count, count + 1);
  const median = (key: 'ms' | 'bytes'): number =>
    percentile(
      samples.map((sample) => sample[key]),
      0.5,
    );
  return { moveMs: median('ms'), bytes: median('bytes') };
}
