import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Browser, FrameLocator, Locator, Page } from 'playwright-core';
import { eventually, patienceMs } from '../launch/eventually';
import { openFile, ourScripts, previewIn } from '../launch/workbench.mjs';
import { installGpuSpy } from './gpu-spy';
import { pictureOf, type Picture } from './picture';

/** A VS Code window with one preview in it. */
export class EditorWindow {
  readonly preview: FrameLocator;
  readonly canvas: Locator;
  /** What the preview has logged as an error, or broken its content security policy with. */
  readonly complaints: string[] = [];

  private constructor(
    readonly page: Page,
    readonly workspace: string,
  ) {
    this.preview = previewIn(page);
    this.canvas = this.preview.locator('canvas');
    page.setDefaultTimeout(patienceMs);
    page.on('console', (message) => {
      const isOurs = ourScripts.test(message.location().url) && message.type() === 'error';
      const isViolation = /Content Security Policy.*(nonce-|vscode-cdn|default-src 'none')/s.test(message.text());
      if (isOurs || isViolation) this.complaints.push(message.text());
    });
    page.on('pageerror', ({ stack = '' }) => ourScripts.test(stack) && this.complaints.push(stack));
  }

  /** By default the screen has few pixels, so that a picture at full resolution converges in a second or two. */
  static async open(browser: Browser, url: string, workspace: string, deviceScaleFactor = 0.25): Promise<EditorWindow> {
    const page = await browser.newPage({ viewport: { width: 1000, height: 440 }, deviceScaleFactor });
    await page.addInitScript(installGpuSpy);
    const window = new EditorWindow(page, workspace);
    await page.goto(url);
    return window;
  }

  button(name: string): Locator {
    return this.preview.locator(`vscode-button[aria-label="${name}"]`);
  }

  slider(name: string): Locator {
    return this.preview.getByRole('slider', { name, exact: true });
  }

  /** Writes as another program would. */
  write(name: string, asset: object | string): void {
    writeFileSync(path.join(this.workspace, name), typeof asset === 'string' ? asset : JSON.stringify(asset));
  }

  /** Opens a file in the left-hand group. */
  async open(name: string): Promise<void> {
    await this.page.locator('.editor-group-container').first().click();
    await openFile(this.page, name);
  }

  /** Replaces the text of the left-hand editor, and saves it. */
  async save(asset: object | string): Promise<void> {
    await this.page.locator('.editor-group-container .editor-instance').first().click();
    await this.page.keyboard.press('ControlOrMeta+A');
    await this.page.keyboard.press('Delete');
    await this.page.keyboard.insertText(typeof asset === 'string' ? asset : JSON.stringify(asset));
    await this.page.locator('.tab.dirty').waitFor();
    await this.page.keyboard.press('ControlOrMeta+S');
    await this.page.locator('.tab.dirty').waitFor({ state: 'detached' });
  }

  gpuUse(): Promise<{ submits: number; compiles: number; devices: number }> {
    return this.canvas.evaluate(() => ({ ...gpuSpy, devices: gpuSpy.devices.length }));
  }

  /** The width that is drawn, as a share of the width on screen. */
  renderScale(): Promise<number> {
    return this.canvas.evaluate((canvas: HTMLCanvasElement) => canvas.width / (canvas.clientWidth * devicePixelRatio));
  }

  /** The pixels on screen. With `top`, that share of the picture is cut off, where banners lie. */
  async picture(top = 0): Promise<Picture> {
    const { x, y, width, height } = (await this.canvas.boundingBox()) ?? assert.fail('The canvas is not on screen.');
    // The margin leaves out the focus ring.
    const clip = { x: x + 4, y: y + 4 + height * top, width: width - 8, height: height * (1 - top) - 8 };
    return pictureOf(await this.page.screenshot({ clip }));
  }

  /** Does something to a converged preview, and waits until it has drawn because of that and has converged again. */
  async redrawn(action: () => unknown): Promise<Picture> {
    await this.preview.getByText('converged').waitFor();
    const { submits } = await this.gpuUse();
    await action();
    await eventually(async () => assert.ok((await this.gpuUse()).submits > submits, 'Nothing was drawn.'));
    return this.converged();
  }

  async converged(): Promise<Picture> {
    await this.preview.getByText('converged').waitFor();
    return this.picture();
  }

  /** Waits until all that an edit could need has been compiled. */
  async compiledAhead(): Promise<void> {
    await this.button('Show controls and counters').click();
    await this.preview.locator('dt:text("Ready for any edit") + dd:text-is("yes")').waitFor();
    await this.button('Hide controls and counters').click();
  }

  /** The rows of the panel of controls and counters. */
  async details(): Promise<Record<string, string>> {
    await this.button('Show controls and counters').click();
    await this.preview.locator('dl').first().waitFor();
    const [names, values] = await Promise.all(['dt', 'dd'].map((tag) => this.preview.locator(tag).allTextContents()));
    await this.button('Hide controls and counters').click();
    return Object.fromEntries(names?.map((name, index) => [name, values?.[index] ?? '']) ?? []);
  }
}
