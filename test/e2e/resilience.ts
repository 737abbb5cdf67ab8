import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../launch/eventually';
import { choose, openFile, runCommand } from '../launch/workbench.mjs';
import type { EditorWindow } from './editor-window';
import { difference, meanBrightness } from './picture';

/** VS Code in a browser has no command to restart its extension host, but starts another when one is killed. */
function extensionHostId(profile: string): number {
  const logs = readdirSync(profile, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('exthost.log'),
  );
  const latest = readFileSync(path.join(profile, logs.sort().at(-1) ?? ''), 'utf8');
  return Number(/Extension host with pid (\d+) started/.exec(latest)?.[1]);
}

export function describeResilience(current: () => EditorWindow, profile: () => string): void {
  describe('interruptions', () => {
    let window: EditorWindow;
    before(() => (window = current()));

    const loseDevice = (): Promise<void> => window.canvas.evaluate(() => gpuSpy.devices.at(-1)?.destroy());

    it('submits nothing while it is hidden, though it is playing', async () => {
      await window.button('Play').click();
      const frame = await (await window.canvas.elementHandle())?.ownerFrame();
      const submits = async (): Promise<number> => (await frame?.evaluate(() => gpuSpy.submits)) ?? NaN;
      const tab = window.page.getByRole('tab', { name: 'Preview main.storm.json' });
      await tab.click();
      await eventually(async () => assert.ok(await frame?.evaluate(() => document.hasFocus())));
      await openFile(window.page, 'notes.txt');
      await sleep(1000);
      const whenHidden = await submits();
      await sleep(2000);
      assert.equal(await submits(), whenHidden);
      await tab.click();
      await eventually(async () => assert.ok((await submits()) > whenHidden));
      await window.button('Pause').click();
    });

    it('comes back from a reload of the window with the same picture, paused, pinned and with its commands', async () => {
      await window.button('Pin to this file').click();
      await window.canvas.press('-');
      await window.preview.getByRole('button', { name: 'Dissolve' }).click();
      await window.preview.locator('[aria-valuetext*="dissolve, by hand"]').waitFor({ state: 'attached' });
      // A change of view starts the picture afresh, as the reload will.
      await window.redrawn(() => choose(window.page, 'View', 'Steps'));
      const before = await window.redrawn(() => choose(window.page, 'View', 'Opacity'));
      const time = await window.slider('Time').inputValue();
      await Promise.all([window.page.waitForEvent('load'), runCommand(window.page, 'Developer: Reload Window')]);
      const after = await window.converged();
      assert.ok(meanBrightness(after) > 0.02 && difference(before, after) < 0.005);
      assert.equal(await window.slider('Time').inputValue(), time);
      assert.match((await window.slider('Time').getAttribute('aria-valuetext')) ?? '', /dissolve, by hand/);
      await window.button('Unpin, and follow the active file').click();
    });

    it('recovers from a lost device at lower quality, and gives up after a second', async () => {
      // The picture must be larger than the least that `auto` draws.
      await window.redrawn(() => window.page.setViewportSize({ width: 1700, height: 700 }));
      const fullScale = await window.renderScale();
      await loseDevice();
      await window.preview.getByText('started again at a lower quality').waitFor();
      await window.button('Dismiss').click();
      assert.ok(meanBrightness(await window.converged()) > 0.02);
      assert.ok((await window.renderScale()) < fullScale);

      await loseDevice();
      await window.preview.getByText('The GPU device was lost again').waitFor();
      await sleep(1000);
      assert.equal((await window.gpuUse()).devices, 2);
      await window.preview.getByRole('button', { name: 'Try again' }).click();
      await eventually(async () => assert.equal((await window.gpuUse()).devices, 3));
    });

    it('says so when the extension host has restarted without it', async () => {
      process.kill(extensionHostId(profile()), 'SIGKILL');
      await window.preview.getByText('The extension is not answering').waitFor();
    });
  });
}
