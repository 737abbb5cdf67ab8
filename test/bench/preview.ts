/** Times the preview at its default settings in real VS Code, with SwiftShader for WebGPU. */
import assert from 'node:assert/strict';
import { builtins } from '../../schemas/builtins';
import { root } from '../../scripts/setup/commands.mjs';
import { EditorWindow } from '../e2e/editor-window';
import { startBrowserEditor } from '../launch/browser-editor.mjs';
import { openFile } from '../launch/workbench.mjs';

const orbitMs = 8000;
/** A mouse reports about this often. */
const moveEveryMs = 16;

/** Drags the camera round, and counts the pictures that reach the canvas. */
async function orbit({ page, canvas, preview }: EditorWindow): Promise<{ fps: number; size: string; drawing: string }> {
  const shown = await canvas.evaluateHandle((element: HTMLCanvasElement) => {
    const context = element.getContext('webgpu') as GPUCanvasContext;
    const times: number[] = [];
    context.getCurrentTexture = () => {
      times.push(performance.now());
      return GPUCanvasContext.prototype.getCurrentTexture.call(context);
    };
    return times;
  });
  const box = (await canvas.boundingBox()) ?? assert.fail('The canvas is not on screen.');
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  for (const began = performance.now(); performance.now() < began + orbitMs;) {
    await page.mouse.move(x + 0.2 * box.width * Math.sin((performance.now() - began) / 1500), y);
    await page.waitForTimeout(moveEveryMs);
  }
  const [times, size] = [await shown.jsonValue(), await preview.locator('.size').innerText()];
  const drawing = await preview.locator('.frame-time').innerText();
  await page.mouse.up();
  return { fps: (1000 * (times.length - 1)) / ((times.at(-1) ?? NaN) - (times[0] ?? NaN)), size, drawing };
}

export async function measurePreview() {
  const editor = await startBrowserEditor({ linked: [root], serverArgs: ['--disable-workspace-trust'] });
  try {
    const window = await EditorWindow.open(editor.browser, editor.url, editor.workspace, 1);
    const { page, preview } = window;
    await page.setViewportSize({ width: 1280, height: 720 });
    window.write('main.storm.json', builtins.preset.classic ?? '');
    await openFile(page, 'main.storm.json');
    await page.getByRole('button', { name: 'Open Preview to the Side' }).click();
    const opened = performance.now();
    await preview.locator('.frame-time').waitFor();
    const firstFrameMs = performance.now() - opened;
    const atOnce = await orbit(window);
    await window.compiledAhead();
    const later = await orbit(window);
    await window.button('Pause').click();
    const paused = performance.now();
    await preview.getByText('converged').waitFor();
    const still = { afterMs: performance.now() - paused, size: await preview.locator('.size').innerText() };
    return { firstFrameMs, atOnce, later, still };
  } finally {
    await editor.stop();
  }
}
