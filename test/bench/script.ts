/** Times the script of a playing preview in real VS Code. */
import type { CDPSession, Frame } from 'playwright-core';
import { average } from '../gpu/measure';
import { VisualWindow } from '../launch/visual-window';
import { crowded, generatedFiles, sceneFile, type Changes } from './generated';

const frames = 600;
const scenes: Record<string, Changes> = { 'one storm': {}, [crowded.label]: crowded };

/** All but the work itself still goes to the GPU's process, so frames come as fast as they would on a real GPU. */
function dropSubmits(): void {
  if (!globalThis.GPUCanvasContext) return;
  const state = Object.assign(globalThis, { framesDrawn: 0, callbackTimes: [] as number[] });
  GPUQueue.prototype.submit = () => undefined;
  const { getCurrentTexture } = GPUCanvasContext.prototype;
  GPUCanvasContext.prototype.getCurrentTexture = function () {
    state.framesDrawn++;
    return getCurrentTexture.call(this);
  };
  // The second callback runs after the first and its microtasks, in which the controls are updated.
  const request = requestAnimationFrame.bind(globalThis);
  globalThis.requestAnimationFrame = (callback) => {
    let [start, drawn] = [0, 0];
    const handle = request((time) => {
      [start, drawn] = [performance.now(), state.framesDrawn];
      callback(time);
    });
    request(() => state.framesDrawn > drawn && start > 0 && state.callbackTimes.push(performance.now() - start));
    return handle;
  };
}

/** Milliseconds in each frame's callback, and of CPU time on the main thread, which the workbench shares. */
async function perFrame(session: CDPSession, preview: Frame, count: number) {
  const read = async () => {
    const drawn = Number(await preview.evaluate('framesDrawn'));
    const { metrics } = await session.send('Performance.getMetrics');
    const ms = (name: string): number => 1000 * (metrics.find((metric) => metric.name === name)?.value ?? NaN);
    return { drawn, script: ms('ScriptDuration'), layout: ms('LayoutDuration') + ms('RecalcStyleDuration') };
  };
  const start = await read();
  await preview.evaluate(async (last) => {
    while (Reflect.get(globalThis, 'framesDrawn') < last) await new Promise((resolve) => setTimeout(resolve, 500));
  }, start.drawn + count);
  const end = await read();
  const drawn = end.drawn - start.drawn;
  const times = await preview.evaluate((): number[] => Reflect.get(globalThis, 'callbackTimes').splice(0));
  // The page's clock ticks in tenths of a millisecond, which is too coarse for a median.
  const middle = times.sort((a, b) => a - b).slice(times.length / 4, (3 * times.length) / 4);
  return {
    callback: average(middle),
    script: (end.script - start.script) / drawn,
    layout: (end.layout - start.layout) / drawn,
  };
}

export async function measureScript() {
  const settings = { 'stormwright.preview.quality': 'high' };
  const window = await VisualWindow.start({ gpu: true, deviceScaleFactor: 0.25, settings });
  try {
    await window.page.addInitScript(dropSubmits);
    const session = await window.page.context().newCDPSession(window.page);
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    const results: Record<string, Awaited<ReturnType<typeof perFrame>>> = {};
    for (const [label, changes] of Object.entries(scenes)) {
      for (const [name, text] of Object.entries(generatedFiles(1, changes))) window.write(name, text);
      await window.inHost(async ({ commands, Uri, window }, file) => {
        await window.showTextDocument(Uri.file(file), { viewColumn: 1 });
        await commands.executeCommand('stormwright.openPreviewToSide');
      }, window.pathOf(sceneFile));
      const preview = await window.preview();
      await perFrame(session, preview, frames);
      results[`${label}, playing`] = await perFrame(session, preview, frames);
      await preview.locator('canvas').focus();
      await window.page.keyboard.down('a');
      results[`${label}, flying too`] = await perFrame(session, preview, frames);
      await window.page.keyboard.up('a');
    }
    return results;
  } finally {
    await window.stop();
  }
}
