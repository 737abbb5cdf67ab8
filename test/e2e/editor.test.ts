// A window takes long to start, so these share one. Each builds on the one before, and the first failure ends them.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import type { Browser } from 'playwright-core';
import { launchChromium } from '../../scripts/setup/chromium.mjs';
import { startBrowserEditor } from '../launch/browser-editor.mjs';
import { eventually } from '../launch/eventually';
import { vsixFile } from '../launch/needs.mjs';
import { openFile } from '../launch/workbench.mjs';
import { describeControls } from './controls';
import { EditorWindow } from './editor-window';
import { describeEditing } from './editing';
import { describeExport, exportWithNoAdapter } from './export';
import { describeVolumeExport } from './export-volume';
import { fixtures, settings } from './fixtures';
import { describeMaterials } from './materials';
import { contrast, difference } from './picture';
import { describeResilience } from './resilience';
import { describeRuntime } from './runtime';

describe('the packaged extension', function () {
  this.bail(true);
  let editor: Awaited<ReturnType<typeof startBrowserEditor>>;
  let window: EditorWindow;

  before(async () => {
    editor = await startBrowserEditor({ vsix: vsixFile, settings });
    window = await EditorWindow.open(editor.browser, editor.url, editor.workspace);
    for (const [name, asset] of Object.entries(fixtures)) window.write(name, asset);
  });
  after(() => editor?.stop());

  afterEach(async function () {
    if (this.currentTest?.state !== 'failed' || window.page.isClosed()) return;
    await window.page.screenshot({ path: `out/test/failed/${this.currentTest.title.replace(/\W+/g, '-')}.png` });
  });

  it('is under 3 MiB, and holds no native code, sources or pictures but its icon', () => {
    assert.ok(statSync(vsixFile).size < 3 * 2 ** 20);
    const { extensions } = editor.profile;
    const installed = path.join(
      extensions,
      readdirSync(extensions).find((name) => name.startsWith('stormwright')) ?? '',
    );
    const { icon } = JSON.parse(readFileSync(path.join(installed, 'package.json'), 'utf8'));
    const files = readdirSync(installed, { recursive: true, encoding: 'utf8' });
    const endings = files.filter((file) => file !== path.normalize(icon)).map((file) => path.extname(file));
    assert.deepEqual([...new Set(endings)].sort(), ['', '.css', '.js', '.json', '.md', '.svg', '.ttf', '.txt']);
    assert.match(readFileSync(path.join(installed, 'dist', 'THIRD-PARTY-NOTICES.txt'), 'utf8'), /^preact \d/m);
  });

  it('opens a turning storm with Ctrl+K V, in Restricted Mode, and names the adapter', async () => {
    const { page, preview } = window;
    await page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).waitFor();
    await openFile(page, 'main.storm.json');
    await page.getByRole('button', { name: 'Open Preview to the Side' }).waitFor();
    await page.keyboard.press('ControlOrMeta+K');
    await page.keyboard.press('V');
    await preview.getByText(/\d ms/).waitFor();
    assert.match(await preview.locator('footer').innerText(), /Software.*swiftshader/is);
    const first = await eventually(async () => {
      const picture = await window.picture();
      assert.ok(contrast(picture) > 0.03);
      return picture;
    });
    await eventually(async () => assert.ok(difference(first, await window.picture()) > 0.001));
    await eventually(async () => assert.ok(Number(await window.slider('Time').inputValue()) > 1));
    assert.equal(await page.locator('.tab.dirty').count(), 0);
  });

  describeControls(() => window);
  describeExport(() => window);
  describeVolumeExport(() => window);
  describeEditing(() => window);
  describeRuntime(() => window);
  describeMaterials(() => window);
  describeResilience(
    () => window,
    () => editor.profile.folder,
  );

  describe('at the end', () => {
    it('has logged no error and never broken its content security policy, which blocks inline script', async () => {
      assert.deepEqual(window.complaints, []);
      await window.canvas.evaluate(() => {
        document.head.append(Object.assign(document.createElement('script'), { text: 'document.title = "ran"' }));
      });
      await eventually(() => assert.equal(window.complaints.length, 1));
      assert.notEqual(await window.canvas.evaluate(() => document.title), 'ran');
    });
  });

  describe('with no adapter', () => {
    let browser: Browser;
    const openPreviewOf = async (name: string): Promise<void> => {
      await window.open(name);
      await window.page.getByRole('button', { name: 'Open Preview to the Side' }).click();
    };

    before(async () => {
      await window.page.close();
      browser = await launchChromium({ args: [] });
      window = await EditorWindow.open(browser, editor.url, editor.workspace);
    });
    after(() => browser?.close());

    it('says which flags to use, and still reports errors', async () => {
      await openPreviewOf('other.storm.json');
      const advice = await window.preview.getByRole('alert').innerText();
      assert.match(advice, /code --enable-unsafe-webgpu --enable-features=Vulkan[^]*argv\.json/);
      await window.save('{ "shap": {} }');
      await window.preview.getByRole('button', { name: 'other.storm.json:1' }).waitFor();
      await window.page.locator('.squiggly-warning, .squiggly-error').first().waitFor();
    });

    it('refuses to export a file with an error, and says what an export lacks', async () => {
      await window.button('Export…').click();
      await window.page.locator('.notification-toast', { hasText: /other\.storm\.json:1: Unknown key/ }).waitFor();
      await window.save('{}');
      await window.preview.getByRole('button', { name: 'other.storm.json:1' }).waitFor({ state: 'detached' });
      await exportWithNoAdapter(window);
    });

    it('opens a second preview beside a pinned one', async () => {
      await window.button('Pin to this file').click();
      await window.button('Unpin, and follow the active file').waitFor();
      await openPreviewOf('main.storm.json');
      const tabs = window.page.locator('.tab .label-name', { hasText: 'Preview' });
      await eventually(async () =>
        assert.deepEqual(await tabs.allTextContents(), ['[Preview] other.storm.json', 'Preview main.storm.json']),
      );
    });
  });
});
