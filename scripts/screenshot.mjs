// Usage: node scripts/screenshot.mjs [--asset NAME] [--theme NAME] [--quality NAME] [--out FILE]
// Photographs real VS Code for the README: an example beside its preview, paused and converged.
import { cpSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { startBrowserEditor } from '../test/launch/browser-editor.mjs';
import { choose, openFile, previewIn, runCommand } from '../test/launch/workbench.mjs';
import { main, root, runNode } from './setup/commands.mjs';
import { ensureDependencies } from './setup/packages.mjs';

const size = { width: 1440, height: 810 };
const textWidth = 500;

async function photograph(page, { asset, quality, out }) {
  await openFile(page, asset);
  await runCommand(page, 'View: Close Primary Side Bar');
  await page.getByRole('button', { name: 'Open Preview to the Side' }).click();
  const preview = previewIn(page);
  await preview.getByRole('button', { name: 'Pause' }).click();
  await preview.getByRole('slider', { name: 'Time', exact: true }).fill('24');

  const text = await page.locator('.editor-group-container').first().boundingBox();
  await page.mouse.move(text.x + text.width, size.height / 2);
  await page.mouse.down();
  await page.mouse.move(text.x + textWidth, size.height / 2, { steps: 4 });
  await page.mouse.up();

  await choose(page, 'Quality', quality[0].toUpperCase() + quality.slice(1));
  await page.mouse.click(text.x + textWidth - 40, text.y + 70);
  await page.mouse.move(size.width / 4, 0);
  const status = preview.locator('footer');
  // In software this takes minutes.
  const progress = setInterval(async () => console.log((await status.innerText()).replaceAll(/\s+/g, ' ')), 20_000);
  await status.filter({ hasText: new RegExp(`${quality}.*converged`) }).waitFor({ timeout: 30 * 60_000 });
  clearInterval(progress);
  await page.screenshot({ path: out, ...(out.endsWith('.jpg') && { quality: 90 }) });
  console.log(`Wrote ${out}`);
}

await main(async () => {
  const { values } = parseArgs({
    options: {
      asset: { type: 'string', default: 'classic.storm.json' },
      theme: { type: 'string', default: 'Dark Modern' },
      quality: { type: 'string', default: 'high' },
      out: { type: 'string', default: path.join(root, 'docs', 'images', 'editor.jpg') },
    },
  });
  ensureDependencies();
  runNode('esbuild.mjs', 'extension', 'webviews');
  const editor = await startBrowserEditor({
    linked: [root],
    settings: {
      'workbench.colorTheme': values.theme,
      'editor.wordWrap': 'on',
      'editor.fontSize': 13,
      'editor.occurrencesHighlight': 'off',
    },
    serverArgs: ['--disable-workspace-trust'],
  });
  try {
    cpSync(path.join(root, 'examples'), editor.workspace, { recursive: true });
    const page = await editor.browser.newPage({ viewport: size, colorScheme: 'dark' });
    page.setDefaultTimeout(120_000);
    await page.goto(editor.url);
    await photograph(page, values);
  } finally {
    await editor.stop();
  }
});
