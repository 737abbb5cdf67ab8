// The tests of each window build on one another, and the first failure ends them.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';
import type { Locator, Page } from 'playwright-core';
import { root } from '../../scripts/setup/commands.mjs';
import { startBrowserEditor } from '../launch/browser-editor.mjs';
import { eventually, patienceMs } from '../launch/eventually';
import { vsixFile } from '../launch/needs.mjs';
import { previewIn, runCommand, untilFolderIsOpen } from '../launch/workbench.mjs';
import { Prompts } from './export';

function write(file: string, content: string | Uint8Array): void {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, content);
}

/** The folder of the extension, holding only what is packaged. */
function unpacked(): string {
  const folder = path.join(root, 'out', 'test', 'unpacked');
  rmSync(folder, { recursive: true, force: true });
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(vsixFile)))) write(path.join(folder, name), bytes);
  return path.join(folder, 'extension');
}

describe('the workspace features, as shipped', function () {
  this.bail(true);
  let editor: Awaited<ReturnType<typeof startBrowserEditor>>;
  let page: Page;
  const fetched: string[] = [];
  const inWorkspace = (name: string): string => path.join(editor.workspace, name);
  const row = (text: string | RegExp): Locator => page.locator('.sidebar .monaco-list-row', { hasText: text }).first();
  const showStorms = (): Promise<void> => page.locator('.activitybar [aria-label^="Storms"]').first().click();
  const showsCodes = (codes: string[]): Promise<void> =>
    eventually(async () =>
      assert.deepEqual((await page.locator('.markers-panel .marker-code').allInnerTexts()).sort(), codes),
    );

  async function openWindow(url: string): Promise<void> {
    await page?.close();
    page = await editor.browser.newPage({ viewport: { width: 1100, height: 700 }, deviceScaleFactor: 0.5 });
    page.setDefaultTimeout(patienceMs);
    page.context().on('request', (request) => fetched.push(decodeURIComponent(request.url())));
    await page.goto(url);
  }

  async function answer(text: string): Promise<void> {
    await page.locator('.quick-input-message', { hasText: 'The name of the file' }).waitFor();
    await page.locator('.quick-input-box input').fill(text);
    await page.keyboard.press('Enter');
  }

  before(async () => {
    editor = await startBrowserEditor({
      settings: { 'security.workspace.trust.startupPrompt': 'never' },
      linked: [unpacked(), path.join(root, 'test', 'e2e', 'memory-files')],
    });
  });
  after(() => editor?.stop());
  afterEach(async function () {
    if (this.currentTest?.state !== 'failed') return;
    await page.screenshot({ path: `out/test/failed/${this.currentTest.title.replace(/\W+/g, '-')}.png` });
  });

  describe('in Restricted Mode', () => {
    before(async () => {
      write(inWorkspace('base.storm.json'), '{ "anvil": { "coverage": 1.4 } }');
      write(inWorkspace('scenes/<b>.storm-scene.json'), '{ "storms": [{ "preset": "../base.storm.json" }] }');
      await openWindow(editor.url);
    });

    it('count a fault before any file is opened', async () => {
      await page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).waitFor();
      await page.locator('.statusbar-item [aria-label="Warnings: 1"]').click();
      await showsCodes(['clamped']);
    });

    it("open a code's entry in the page of problems", async () => {
      await page.locator('.markers-panel a', { hasText: 'clamped' }).click();
      const heading = page.frameLocator('iframe.webview').frameLocator('#active-frame').locator('h2#clamped');
      await eventually(async () =>
        assert.ok(Math.abs(await heading.evaluate((h2) => h2.getBoundingClientRect().top)) < 100),
      );
      await page.locator('.tab .codicon-close').click();
    });

    it('list assets with their problems and users, and mend one', async () => {
      await showStorms();
      await row(/^base.*1 warning · used by 1/)
        .locator('.monaco-tl-twistie')
        .click();
      await row('Used by 1 asset').click();
      await eventually(async () =>
        assert.equal(await page.locator('.sidebar .label-name', { hasText: '<b>' }).count(), 2),
      );
      await row('acts as 1').click();
      await page.locator('.view-line', { hasText: /acts\sas\s1\s→\sanvil\sradius/ }).waitFor();
      // The grammar gives a number a colour of its own.
      await page.locator('.view-line span span:not(.mtk1)', { hasText: /^1\.4$/ }).click();
      await page.keyboard.press('ControlOrMeta+Period');
      await page.locator('.action-widget .monaco-list-row', { hasText: 'Change to 1' }).waitFor();
      await page.keyboard.press('Enter');
      await showsCodes([]);
      await row(/^base\s*used by 1$/).waitFor();
    });

    it('make a preset in the presets folder, and never write over one', async () => {
      await page.getByRole('button', { name: 'New…' }).click();
      await page.locator('.quick-input-list .monaco-list-row', { hasText: '*.storm.json' }).click();
      await answer('first');
      await row(/^first.*storms\/presets\//).waitFor();
      const file = inWorkspace('storms/presets/first.storm.json');
      assert.equal(JSON.parse(readFileSync(file, 'utf8')).version, 1);
      writeFileSync(file, '// Mine');
      await runCommand(page, 'Stormwright: New Preset…');
      await answer('first.storm.json');
      await page.getByText('A file of this name exists already.').first().waitFor();
      await page.keyboard.press('Escape');
      assert.equal(readFileSync(file, 'utf8'), '// Mine');
    });

    it('update a reference when its file is renamed in the Explorer', async () => {
      await page.locator('.activitybar [aria-label^="Explorer"]').first().click();
      await row('base.storm.json').click();
      await page.keyboard.press('F2');
      await page.locator('.explorer-item input').fill('house.storm.json');
      await page.keyboard.press('Enter');
      await page.locator('.monaco-dialog-box').getByRole('button', { name: 'OK' }).click();
      await eventually(() =>
        assert.match(readFileSync(inWorkspace('scenes/<b>.storm-scene.json'), 'utf8'), /\.\.\/house\.storm/),
      );
      assert.ok(existsSync(inWorkspace('house.storm.json')));
    });

    it('open the walkthrough, with its picture', async () => {
      // A narrow walkthrough hides its pictures.
      await page.setViewportSize({ width: 1500, height: 1000 });
      await runCommand(page, 'Stormwright: Get Started');
      await page.locator('.getting-started-step', { hasText: 'Make a storm' }).waitFor();
      await page.frameLocator('iframe.webview').frameLocator('#active-frame').getByText('first.storm.json').waitFor();
    });
  });

  describe('in a web worker, on two virtual folders', () => {
    before(async () => {
      const folders = [{ uri: 'memory:/shots' }, { uri: 'memory:/house' }];
      write(inWorkspace('virtual.code-workspace'), JSON.stringify({ folders }));
      const settings = path.join(editor.profile.folder, 'data', 'User', 'settings.json');
      const inWorker = { 'remote.extensionKind': { 'stormwright.stormwright': ['web'] } };
      write(settings, JSON.stringify({ ...JSON.parse(readFileSync(settings, 'utf8')), ...inWorker }));
      assert.ok(!fetched.some((url) => url.includes('dist/browser')));
      await openWindow(
        `${new URL(editor.url).origin}/?workspace=${encodeURIComponent(inWorkspace('virtual.code-workspace'))}`,
      );
      await untilFolderIsOpen(page, 'shots');
    });

    it('check both, with the browser bundle', async () => {
      await showStorms();
      await row(/^base\s*used by 1/).waitFor();
      await runCommand(page, 'Stormwright: Validate Workspace');
      await showsCodes(['invisible-storm', 'unknown-key']);
      assert.ok(fetched.some((url) => url.includes('dist/browser/extension.js')));
    });

    it('draw a curve, and recheck an asset when one in the other folder is edited', async () => {
      await row(/^base/).click();
      await page.locator('.view-line span span', { hasText: 'layerBottom' }).hover();
      await page.locator('.monaco-hover img').waitFor();
      await page.locator('.view-line').first().click();
      await page.keyboard.press('ControlOrMeta+A');
      await page.keyboard.press('Delete');
      await showsCodes(['unknown-key']);
    });

    it('export a video there, which the editor plays', async () => {
      const prompts = new Prompts({ page, workspace: '/house' });
      await runCommand(page, 'Stormwright: Export…');
      for (const label of ['Video', 'File type', '.webm', 'View', 'opacity']) await prompts.pick(label);
      for (const [label, text] of Object.entries({ Length: '0.5', 'Frame rate': '4', Size: '32x16', Quality: 'low' }))
        await prompts.set(label, text);
      await prompts.saveAs('v.webm');
      const done = page.locator('.notification-toast', { hasText: 'Exported v.webm' });
      await done.getByRole('button', { name: 'Open' }).click();
      const video = previewIn(page).locator('video');
      const shape = () => video.evaluate(({ videoWidth, duration }: HTMLVideoElement) => [videoWidth, duration]);
      await eventually(async () => assert.deepEqual(await shape(), [32, 0.5]));
    });

    it('make a new asset there, and drop a folder that leaves the workspace', async () => {
      await runCommand(page, 'Stormwright: New Scene…');
      await answer('wide');
      await row(/^wide.*house\//).waitFor();
      write(inWorkspace('virtual.code-workspace'), JSON.stringify({ folders: [{ uri: 'memory:/shots' }] }));
      await row('Flow maps').waitFor({ state: 'detached' });
      await showsCodes([]);
    });
  });
});
