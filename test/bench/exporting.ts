/** Times `Export…` in real VS Code, and watches the memory of the extension host. */
import { statSync } from 'node:fs';
import { Prompts } from '../e2e/export';
import { VisualWindow } from '../launch/visual-window';
import { runCommand } from '../launch/workbench.mjs';
import { generatedFiles, sceneFile } from './generated';

const video = (seconds: number) => ({ 'Frame rate': '4', Length: `${seconds}`, Size: '96x54', Quality: 'low' });
const exports: [format: string, name: string, settings: Record<string, string>][] = [
  ['Picture', 'small.png', { Size: '160x90', Quality: 'low' }],
  ['Picture', 'large.png', { Size: '640x360', Quality: 'low' }],
  ['Video', '4 frames.mp4', video(1)],
  ['Video', '32 frames.mp4', video(8)],
  ['OpenVDB volume', '64.vdb', { Resolution: '64' }],
  ['OpenVDB volume', '256.vdb', { Resolution: '256' }],
];

export async function measureExports() {
  const window = await VisualWindow.start({ gpu: true, deviceScaleFactor: 0.5 });
  try {
    const { page } = window;
    page.setDefaultTimeout(300_000);
    const prompts = new Prompts({ page, workspace: window.pathOf('') });
    for (const [name, text] of Object.entries(generatedFiles(1))) window.write(name, text);
    await window.inHost(({ Uri, window }, file) => window.showTextDocument(Uri.file(file)), window.pathOf(sceneFile));
    const results = [];
    for (const [format, name, settings] of exports) {
      await runCommand(page, 'Stormwright: Export…');
      await prompts.pick(format);
      for (const [label, text] of Object.entries(settings)) await prompts.set(label, text);
      await prompts.saveAs(name);
      const began = performance.now();
      await page.locator('.notification-toast', { hasText: `Exported ${name}` }).waitFor();
      const ms = performance.now() - began;
      const peakBytes = await window.inHost(() => 1024 * process.resourceUsage().maxRSS);
      results.push({ name, ms, bytes: statSync(window.pathOf(name)).size, peakBytes });
      await window.command('notifications.clearAll');
    }
    return results;
  } finally {
    await window.stop();
  }
}
