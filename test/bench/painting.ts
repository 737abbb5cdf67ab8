/** Times the painting editors in a real VS Code with no GPU: how soon they can be used, and what a pointer move costs. */
import assert from 'node:assert/strict';
import type { Frame } from 'playwright-core';
import { percentile } from '../../engine/bench/statistics';
import { type } from '../e2e/visual/painting';
import { eventually } from '../launch/eventually';
import { VisualWindow, type Spot } from '../launch/visual-window';
import { strokeFile } from './stroke-files.mjs';

const openings = 5;
const loop = Array.from({ length: 40 }, (_, step): Spot => [
  0.5 + 0.35 * Math.cos(step / 4),
  0.5 + 0.35 * Math.sin(step / 6),
]);

/** From the start of the webview's page to after its first paint with the file in it. */
function usableAfter(editor: Frame): Promise<number> {
  return eventually(() =>
    editor.evaluate(() => {
      const [mark] = performance.getEntriesByName('usable');
      if (!mark) throw new Error('It is not usable yet.');
      return mark.startTime;
    }),
  );
}

/** From before the first listener of each move to after the last, and so after the rendering that they queue. */
async function timeMoves(editor: Frame, gesture: () => Promise<void>): Promise<number[]> {
  const times = await editor.evaluateHandle(() => {
    const times: number[] = [];
    let start = 0;
    const stop = ({ buttons }: PointerEvent): unknown => buttons && times.push(performance.now() - start);
    const begin = (): void => {
      removeEventListener('pointermove', stop);
      addEventListener('pointermove', stop);
      start = performance.now();
    };
    addEventListener('pointermove', begin, { capture: true });
    return times;
  });
  await gesture();
  return times.jsonValue();
}

export async function measurePainting(cases: { kind: string; count: number; resolution?: number; radius?: number }[]) {
  const window = await VisualWindow.start();
  try {
    const results = [];
    for (const [index, { kind, count, resolution, radius }] of cases.entries()) {
      const text = strokeFile(kind, count, { resolution });
      const usable = [];
      let name = '';
      for (let opening = 0; opening < openings; opening++) {
        name = `${index}-${opening}.storm-${kind}.json`;
        usable.push(await usableAfter(await window.open(name, text)));
      }
      const editor = await window.editor(name);
      if (radius) await type(editor, 'Brush radius', `${radius}`);
      const moves = await timeMoves(editor, () => window.drag(editor.getByRole('application'), loop));
      await eventually(async () => assert.ok((await window.document(name)).isDirty));
      results.push({
        usable: percentile(usable, 0.5),
        move: percentile(moves, 0.5),
        slowMove: percentile(moves, 0.95),
      });
    }
    return results;
  } finally {
    await window.stop();
  }
}
