import assert from 'node:assert/strict';
import { eventually } from '../launch/eventually';
import { runCommand } from '../launch/workbench.mjs';
import { materialWith, overflowing } from '../unit/materials';
import type { EditorWindow } from './editor-window';
import { meanBrightness } from './picture';

/** Looks straight up at a sky that only a material can put cloud in. */
const sceneWith = (clouds: object): object => ({
  storms: [],
  weather: [{ preset: 'builtin:clear' }],
  cameras: [{ position: [0, 0, 100], target: [0, 1, 5000] }],
  clouds,
});

export function describeMaterials(current: () => EditorWindow): void {
  describe('a cloud material', () => {
    let window: EditorWindow;
    before(() => (window = current()));

    /** The view is `opacity`. Banners lie over the top of it. */
    const cover = async (): Promise<number> => meanBrightness(await window.picture(0.6));
    const covers = (share: number): Promise<void> =>
      eventually(async () => assert.ok(Math.abs((await cover()) - share) < 0.06, `${await cover()}`));
    const problemCounts = async (): Promise<string[]> =>
      (await window.page.locator('#status\\.problems').innerText()).match(/\d+/g) ?? [];
    const hasErrors = (count: number): Promise<void> =>
      eventually(async () => assert.equal(Number((await problemCounts())[0]), count));

    it('does not run in Restricted Mode, says so, and starts when the folder is trusted', async () => {
      window.write('sky.wgsl', materialWith(''));
      window.write('sky.storm-scene.json', sceneWith({ material: 'sky.wgsl' }));
      await window.open('sky.storm-scene.json');
      const warning = window.preview.getByText('runs only in a trusted workspace');
      await warning.waitFor();
      await window.page.locator('.squiggly-warning').waitFor();
      await window.converged();
      await covers(0);

      await runCommand(window.page, 'Workspaces: Manage Workspace Trust');
      await window.page.getByRole('button', { name: /^Trust(,|$)/ }).click();
      await window.page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).waitFor({ state: 'detached' });
      await window.page.getByRole('button', { name: 'Close Modal Editor' }).click();
      await warning.waitFor({ state: 'detached' });
      await covers(1);
    });

    it('keeps drawing through a fault that only the compiler finds, which is in Problems once', async () => {
      await hasErrors(0);
      await window.open('sky.wgsl');
      await window.save(overflowing);
      await window.preview.getByRole('button', { name: 'sky.wgsl:4' }).waitFor();
      await hasErrors(1);
      await covers(1);
    });

    it('is reloaded on save with no blank frame, and survives an endless loop and NaN', async () => {
      await window.save(
        materialWith('while at.detail { cloud.top += 1.0; }\ncloud.extinction = sqrt(-1.0 - at.time);'),
      );
      let least = 1;
      await eventually(async () => assert.ok((least = Math.min(least, await cover())) < 0.9));
      assert.ok(least > 0.44, `The cover fell to ${least}.`);
      await window.converged();
      await covers(0.5);
      await window.preview.getByText('This loop was stopped').waitFor();
      await hasErrors(1);
      window.write('sky.storm-scene.json', sceneWith({ material: 'sky.wgsl', mode: 'none' }));
      await hasErrors(0);
      assert.equal((await window.gpuUse()).devices, 1);
    });

    it('gives way to the deck when the key is removed', async () => {
      window.write('sky.storm-scene.json', sceneWith({}));
      await covers(0);
      await hasErrors(0);
      await window.open('main.storm.json');
      await window.page.getByRole('tab', { name: 'Preview main.storm.json' }).waitFor();
      await window.converged();
    });
  });
}
