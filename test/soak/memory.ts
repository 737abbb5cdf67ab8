/** The memory of each part of VS Code, after its garbage has been collected. */
import { execFileSync } from 'node:child_process';
import type { Browser } from 'playwright-core';
import type { VisualWindow } from '../launch/visual-window';

const mebibyte = 2 ** 20;

/** How much each may grow over a phase, once it has warmed up. Counts may not grow at all. */
export const allowances = {
  'GPU MiB': 0.1,
  'GPU objects': 0,
  'GPU devices': 0,
  'GPU process MiB': 96,
  'page heap MiB': 4,
  pages: 0,
  'host heap MiB': 2,
  'host process MiB': 48,
};

export type Memory = Record<keyof typeof allowances, number>;

/** In a browser the workbench and its webviews share a heap, so the page's is the sum of them. */
export async function measureMemory(window: VisualWindow): Promise<Memory> {
  const { page } = window;
  const tab = await page.context().newCDPSession(page);
  // One collection frees the wrappers of a closed page, and later ones what those held.
  for (let round = 0; round < 3; round++) await tab.send('HeapProfiler.collectGarbage');
  const [{ usedSize }, { documents }] = [
    await tab.send('Runtime.getHeapUsage'),
    await tab.send('Memory.getDOMCounters'),
  ];
  await tab.detach();

  const browser = await (page.context().browser() as Browser).newBrowserCDPSession();
  const gpuProcess = (await browser.send('SystemInfo.getProcessInfo')).processInfo.find(({ type }) => type === 'GPU');
  await browser.detach();

  const sizesIn = () => [...(globalThis.gpuLedger?.devices.values() ?? [])].map((held) => [...held.values()]);
  const devices = (await Promise.all(page.frames().map((frame) => frame.evaluate(sizesIn)))).flat();
  const host = await window.inHost(() => {
    process.getBuiltinModule('v8').setFlagsFromString('--expose-gc');
    process.getBuiltinModule('vm').runInNewContext('gc')();
    return process.memoryUsage();
  });
  return {
    'GPU MiB': devices.flat().reduce((sum, bytes) => sum + bytes, 0) / mebibyte,
    'GPU objects': devices.flat().length,
    'GPU devices': devices.length,
    'GPU process MiB': Number(execFileSync('ps', ['-o', 'rss=', '-p', String(gpuProcess?.id)])) / 1024,
    'page heap MiB': usedSize / mebibyte,
    pages: documents,
    'host heap MiB': (host.heapUsed + host.arrayBuffers) / mebibyte,
    'host process MiB': host.rss / mebibyte,
  };
}
