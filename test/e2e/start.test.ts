import assert from 'node:assert/strict';
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Browser } from 'playwright-core';
import { launchChromium } from '../../scripts/setup/chromium.mjs';
import { root } from '../../scripts/setup/commands.mjs';
import { linkedShaders } from '../../shaders/linked';
import { eventually } from '../launch/eventually';
import { EditorWindow } from './editor-window';
import { contrast } from './picture';

const rebuiltShaders = path.join(root, 'dist', 'shaders.json');

/** Does what `npm run watch` would if `code` had been added to every pass. */
function rebuildShadersWith(code: string): void {
  const passes = Object.entries(linkedShaders.passes).map(([name, pass]) => [
    name,
    { ...pass, code: pass.code + code },
  ]);
  writeFileSync(rebuiltShaders, JSON.stringify({ ...linkedShaders, passes: Object.fromEntries(passes) }));
}

describe('npm start', () => {
  let browser: Browser;
  let start: ChildProcessWithoutNullStreams;
  let address: string;
  let window: EditorWindow;

  before(async () => {
    browser = await launchChromium();
    start = spawn(process.execPath, ['scripts/start.mjs', '--browser'], { cwd: root });
    let output = '';
    for (const stream of [start.stdout, start.stderr]) stream.on('data', (text) => (output += text));
    address = await eventually(() => /http:\/\/localhost:\d+\//.exec(output)?.[0] ?? assert.fail(output));
    window = await EditorWindow.open(browser, address, root, 1);
  });

  after(async () => {
    start?.kill();
    await browser?.close();
    rmSync(rebuiltShaders, { force: true });
  });

  async function isDrawing(): Promise<void> {
    const { submits } = await window.gpuUse();
    await eventually(async () => assert.ok((await window.gpuUse()).submits > submits));
    await eventually(async () => assert.ok(contrast(await window.picture(0.65)) > 0.005));
  }

  it('prints an address that opens on a preset, with its storm playing to the right', async () => {
    await window.preview.getByText(/\d ms/).waitFor();
    assert.ok((await window.renderScale()) < 1, 'A software adapter starts small.');
    await isDrawing();
    const tabs = await window.page.locator('.editor-group-container .tab.active .label-name').allTextContents();
    assert.deepEqual(tabs, ['classic.storm.json', 'Preview classic.storm.json']);
  });

  it('takes rebuilt shaders, and keeps the old ones while the new do not compile', async () => {
    const banner = window.preview.getByRole('alert');
    rebuildShadersWith('\nconst broken = noSuchName;');
    assert.match(await banner.innerText(), /noSuchName/);
    await isDrawing();
    const { compiles } = await window.gpuUse();
    rebuildShadersWith('\nconst mended = 1;');
    await banner.waitFor({ state: 'detached' });
    assert.ok((await window.gpuUse()).compiles > compiles);
    await isDrawing();
  });

  it('stops serving when it is ended', async () => {
    assert.ok((await fetch(address)).ok);
    start.kill();
    await eventually(() => assert.rejects(fetch(address)));
  });
});
