/** Times the script of a playing preview in real VS Code. */
import { writeFileSync } from 'node:fs';
import type { CDPSession, Frame } from 'playwright-core';
import { VisualWindow } from '../launch/visual-window';
import { crowded, generatedFiles, sceneFile, type Changes } from './generated';

const frames = 600;
const scenes: Record<string, Changes> = { 'one storm': {}, [crowded.label]: crowded };

/** All but the work itself still goes to the GPU's process, so frames come as fast as they would on a real GPU. */
function dropSubmits(): void {
  if (!globalThis.GPUCanvasContext) return;
  const state = Object.assign(globalThis, { framesDrawn: 0 });
  GPUQueue.prototype.submit = () => undefined;
  const { getCurrentTexture } = GPUCanvasContext.prototype;
  GPUCanvasContext.prototype.getCurrentTexture = function () {
    state.framesDrawn++;
    return getCurrentTexture.call(this);
  };
}

/** Milliseconds of the main thread's CPU time for each frame. The workbench shares that thread, and counts too. */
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
  return { script: (end.script - start.script) / drawn, layout: (end.layout - start.layout) / drawn };
}

export async function measureScript() {
  const settings = { 'stormwright.preview.quality': 'high' };
  const window = await VisualWindow.start({ gpu: true, deviceScaleFactor: 0.25, settings });
  try {
    await window.page.addInitScript(dropSubmits);
    const session = await window.page.context().newCDPSession(window.page);
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    const results: Record<string, { script: number; layout: number }> = {};
    for (const [label, changes] of Object.entries(scenes)) {
      for (const [name, text] of Object.entries(generatedFiles(1, changes))) window.write(name, text);
      await window.inHost(async ({ commands, Uri, window }, file) => {
        await window.showTextDocument(Uri.file(file), { viewColumn: 1 });
        await commands.executeCommand('stormwright.openPreviewToSide');
      }, window.pathOf(sceneFile));
      const preview = await window.preview();
      await perFrame(session, preview, frames);
      if (process.env.PROF) { await session.send('Profiler.enable'); await session.send('Profiler.setSamplingInterval',{interval:200}); await session.send('Profiler.start'); await perFrame(session, preview, frames); writeFileSync(`out/x/${label[0]}.cpuprofile`, JSON.stringify((await session.send('Profiler.stop')).profile)); }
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
