import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Locator } from 'playwright-core';
import { ffprobe } from '../../scripts/setup/readers.mjs';
import { eventually } from '../launch/eventually';
import { readPicture } from '../launch/read-picture';
import { runCommand } from '../launch/workbench.mjs';
import type { EditorWindow } from './editor-window';
import { difference, pictureOf } from './picture';

/** Works the prompts of `Export…`. */
export class Prompts {
  private readonly input: Locator;

  constructor(private readonly window: Pick<EditorWindow, 'page' | 'workspace'>) {
    this.input = window.page.locator('.quick-input-box input');
  }

  /** Narrows the list, since it draws only the rows that are in sight. */
  async find(label: string): Promise<Locator> {
    const { page } = this.window;
    const name = page.locator('.label-name').filter({ hasText: new RegExp(`^\\s*${label}$`) });
    const row = page.locator('.quick-input-list .monaco-list-row', { has: name }).first();
    await eventually(async () => {
      // In one step: between two pickers the focus passes through the editor, where keystrokes would land.
      await this.input.evaluate((input: HTMLInputElement, text) => {
        input.value = text;
        input.dispatchEvent(new Event('input', { bubbles: true }));
      }, label);
      await row.waitFor({ timeout: 1000 });
    });
    return row;
  }

  async pick(label: string): Promise<void> {
    await (await this.find(label)).click();
  }

  async type(text: string): Promise<void> {
    await this.window.page.locator('.quick-input-message', { hasText: "Press 'Enter'" }).waitFor();
    await this.input.fill(text);
    await this.input.press('Enter');
  }

  async set(label: string, text: string): Promise<void> {
    await this.pick(label);
    if (label === 'Size' || label === 'Resolution') await this.pick('Other…');
    await (label === 'Quality' ? this.pick(text) : this.type(text));
  }

  /** Goes on from the settings, and returns the name that the save dialog offered. */
  async saveAs(name: string): Promise<string> {
    await this.pick('Export');
    const offered = await eventually(
      async () => /^\/.*\/(.+\.\w+)$/.exec(await this.input.inputValue()) ?? assert.fail(),
    );
    await this.input.fill(path.join(this.window.workspace, name));
    const ok = this.window.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' });
    // The dialog ignores the button while it lists a folder.
    await eventually(async () => {
      if (await ok.isVisible()) await ok.click({ timeout: 2000 });
      await ok.waitFor({ state: 'hidden', timeout: 2000 });
    });
    return offered[1] ?? '';
  }
}

export async function dismiss({ page }: EditorWindow, text: string | RegExp): Promise<void> {
  const toast = page.locator('.notification-toast', { hasText: text });
  await toast.waitFor();
  // The button shows only under the pointer, and a toast may slide away from that.
  await eventually(async () => {
    await toast.hover();
    await toast.getByRole('button', { name: /^Clear Notification/ }).click({ timeout: 2000 });
  });
}

/** Starts from a paused preview of `main.storm.json` on the opacity view, and leaves it so. */
export function describeExport(current: () => EditorWindow): void {
  describe('Export…', () => {
    let window: EditorWindow;
    let prompts: Prompts;
    const inFolder = (name = ''): string => path.join(window.workspace, 'out', name);
    before(() => {
      prompts = new Prompts((window = current()));
      mkdirSync(inFolder());
    });

    it("writes a video from the preview's camera and time, with every frame", async () => {
      const shown = await window.redrawn(async () => {
        await window.slider('Time').fill('12');
        await window.canvas.hover();
        await window.page.mouse.wheel(0, 1000);
      });
      await window.button('Export…').click();
      await prompts.pick('Video');
      const height = 2 * Math.round((32 * shown.height) / shown.width);
      const settings = { Length: '0.5', 'Frame rate': '14', Size: `64x${height}`, Quality: 'low' };
      for (const [label, text] of Object.entries(settings)) await prompts.set(label, text);
      assert.match(await (await prompts.find('Time')).innerText(), /Time\s*12$/);
      assert.equal(await prompts.saveAs('out/v.mp4'), 'main.mp4');
      await dismiss(window, 'Exported v.mp4 to out.');
      const { streams } = JSON.parse(
        ffprobe('-v', 'error', '-count_frames', '-show_streams', '-of', 'json', inFolder('v.mp4')),
      );
      const [{ nb_read_frames, r_frame_rate, width, duration }] = streams;
      assert.deepEqual([nb_read_frames, r_frame_rate, width, Number(duration)], ['7', '14/1', 64, 0.5]);
      const asShown = ['-frames', '1', '-s', `${shown.width}x${shown.height}`, '-c:v', 'png', '-f', 'image2pipe', '-'];
      const first = pictureOf(execFileSync('ffmpeg', ['-v', 'error', '-i', inFolder('v.mp4'), ...asShown]));
      const framed = await window.redrawn(() => window.button('Frame the storm').click());
      assert.ok(difference(first, shown) < 0.6 * difference(first, framed));
    });

    it('asks before it replaces frames, shows the time left, and leaves only whole ones when cancelled', async () => {
      const { page } = window;
      for (const name of ['f.0001.exr', 'f.9999.exr']) writeFileSync(inFolder(name), 'old');
      await runCommand(page, 'Stormwright: Export…');
      await prompts.pick('Picture');
      await prompts.pick('File type');
      await prompts.pick('.exr');
      for (const [label, text] of Object.entries({ Size: '24x40', Quality: 'low', Frames: '0-9999' }))
        await prompts.set(label, text);
      assert.equal(await prompts.saveAs('out/f.exr'), 'main.####.exr');
      const question = page.locator('.monaco-dialog-box');
      assert.match(await question.innerText(), /Replace 2 files in out\?.*f\.0001\.exr/s);
      await question.getByRole('button', { name: 'Replace' }).click();
      const toast = page.locator('.notification-toast', {
        hasText: /Exporting f\.####\.exr: .*([2-9]|\d\d) of 10000 frames, .* left/,
      });
      await toast.getByRole('button', { name: 'Cancel' }).click();
      await page.locator('.tab', { hasText: 'Exporting' }).waitFor({ state: 'detached' });
      await eventually(() => assert.doesNotMatch(readdirSync(inFolder()).join(), /partial/));
      const frames = readdirSync(inFolder()).filter((name) => /^f\.0\d+\.exr$/.test(name));
      const expected = [...frames.flatMap((name) => [name, `${name}.state.json`]), 'f.9999.exr', 'v.mp4'];
      assert.deepEqual(readdirSync(inFolder()).sort(), expected.sort());
      assert.equal(readFileSync(inFolder('f.9999.exr'), 'utf8'), 'old');
      const { height, values } = readPicture(inFolder('f.0001.exr'));
      assert.deepEqual([height, Math.min(...values), Math.max(...values)], [40, 0, 1]);
    });

    it('remembers the last choices', async () => {
      await window.button('Export…').click();
      await window.page.locator('.monaco-list-row.focused', { hasText: 'Picture' }).waitFor();
      await window.page.keyboard.press('Enter');
      assert.match(await (await prompts.find('Size')).innerText(), /24x40/);
      await window.page.keyboard.press('Escape');
      await window.redrawn(() => window.button('Back to the start').click());
    });
  });
}

/** With a preview open in a browser that has no adapter. */
export async function exportWithNoAdapter(window: EditorWindow): Promise<void> {
  const before = readdirSync(window.workspace);
  const prompts = new Prompts(window);
  await window.button('Export…').click();
  await prompts.pick('Panorama');
  await prompts.saveAs('sky.exr');
  await dismiss(window, /Exporting needs WebGPU.*--enable-unsafe-webgpu/);
  assert.deepEqual(readdirSync(window.workspace), before);
}
