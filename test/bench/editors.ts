/** Times the visual editors in real VS Code, with no GPU, and the text edits behind them. */
import type { Frame } from 'playwright-core';
import { percentile } from '../../engine/bench/statistics';
import { builtins } from '../../schemas/builtins';
import { JsonText } from '../../schemas/edit/json-text';
import { eventually } from '../launch/eventually';
import { VisualWindow, type Spot } from '../launch/visual-window';
import { strokeFile } from './stroke-files.mjs';

const files = {
  'storm.json': builtins.preset.classic ?? '',
  'storm-profile.json': '{}',
  'storm-flow.json': '{}',
  'storm-noise.json': builtins.noise.shape ?? '',
  'storm-scene.json': '{ "cameras": [{}] }',
  'storm-weather.json': '{}',
};
const openings = 7;

/** From the start of the webview's document to the end of the first frame that has its controls. */
function usableAfter(editor: Frame): Promise<number> {
  return eventually(() =>
    editor.evaluate(() => (performance.getEntriesByName('usable')[0] as PerformanceEntry).startTime),
  );
}

/** For each move: its listeners, and the rendering and drawing that they set off before the next task. */
async function moveTimes(window: VisualWindow, editor: Frame, selector: string, spots: Spot[]): Promise<number[]> {
  const times = await editor.evaluateHandle(() => {
    const samples: number[] = [];
    let start = 0;
    addEventListener('pointermove', () => (start = performance.now()), true);
    // This is added after the drag's own listener, and so runs after it and after its microtasks.
    const finish = () => samples.push(performance.now() - start);
    addEventListener('pointerdown', () => addEventListener('pointermove', finish), { once: true });
    return samples;
  });
  await window.drag(editor.locator(selector), Array.from({ length: 12 }, () => spots).flat());
  return times.jsonValue();
}

export async function measureEditors() {
  const window = await VisualWindow.start({ width: 1400, height: 860 });
  try {
    const usable: Record<string, number[]> = {};
    for (const [ending, text] of Object.entries(files)) {
      usable[ending] = [];
      for (let count = 0; count < openings; count++) {
        usable[ending].push(await usableAfter(await window.open(`${count}.${ending}`, text)));
      }
    }
    const editor = await window.open('drag.storm.json', '{ "curves": { "bodyCoverage": [[0.5, 0.5], [1, 0]] } }');
    await editor.getByText('No WebGPU adapter').waitFor();
    const moves = {
      slider: await moveTimes(window, editor, '[data-path="anvil.depth"] .track', [
        [0.9, 0.5],
        [0.1, 0.5],
      ]),
      'curve key': await moveTimes(window, editor, '.curve-plot .paper', [
        [0.5, 0.5],
        [0.1, 0.1],
      ]),
    };
    await window.textBecomes('drag.storm.json', /\[0\.1\d*, 0\.[89]/);
    const storms = Array.from({ length: 8 }, (_, index) => ({ position: [30_000 * index, 0] }));
    const cues = Array.from({ length: 100 }, (_, time) => ({ time, action: 'playLightning' }));
    const scene = await window.open('drag.storm-scene.json', JSON.stringify({ storms, cues, terrain: { hills: 300 } }));
    await scene.getByText('No WebGPU adapter').waitFor();
    const onMap = await moveTimes(window, scene, '.pin[aria-label="storm-4"] .reach', [
      [0.5, 0.5],
      [6, 3],
    ]);
    return { usable, moves: { ...moves, 'storm on the map, of 8, with 100 cues': onMap } };
  } finally {
    await window.stop();
  }
}

export function measureTextEdits(count: number) {
  const stroke = { op: 'insert', path: ['keys', 0, 'strokes'], value: { points: [[0, 0]] } } as const;
  const text = strokeFile('profile', count);
  let file: JsonText | undefined;
  const times = Array.from({ length: 11 }, () => {
    const start = performance.now();
    file = (file ?? JsonText.parse(text)).edit(stroke).result;
    return performance.now() - start;
  });
  return { megabytes: text.length / 1e6, first: times[0], later: percentile(times.slice(1), 0.5) };
}

export { percentile };
