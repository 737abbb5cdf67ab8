/** A scene with a preset in it, its preview, and edits that can be told apart when they are drawn. */
import assert from 'node:assert/strict';
import type { Locator } from 'playwright-core';
import type { StormwrightApi } from '../../extension/api';
import type { Picture } from '../e2e/picture';
import { eventually } from '../launch/eventually';
import type { VisualWindow } from '../launch/visual-window';
import { previewIn } from '../launch/workbench.mjs';

const [presetName, sceneName] = ['soak.storm.json', 'soak.storm-scene.json'];
/** Few pixels cost little to draw. */
export const usualSize = [32, 24] as const;
/** What is edited comes round again after this many edits, so memory is the same at each multiple. */
export const editCycle = 100;

const markOf = (edit: number): number => edit / 1e5;

export class SoakedPreview {
  readonly canvas: Locator;
  edits = 0;
  /** The number of the latest edit of each file, which is written into it. */
  private readonly latest = { preset: 0, scene: 0 };

  /** The preset's text is open on the left throughout. */
  static async start(window: VisualWindow): Promise<SoakedPreview> {
    const preview = new SoakedPreview(window);
    window.write(presetName, preview.presetText());
    window.write(sceneName, preview.sceneText());
    await window.inHost(
      async (api, file) => void (await api.window.showTextDocument(api.Uri.file(file))),
      window.pathOf(presetName),
    );
    await preview.open();
    return preview;
  }

  private constructor(readonly window: VisualWindow) {
    this.canvas = previewIn(window.page).locator('canvas');
  }

  /** With `isDrawn` false, only as far as the start of its compiles. */
  async open(isDrawn = true): Promise<void> {
    const { window } = this;
    await window.page.evaluate(
      (holds) => Object.assign(soakWindow, { holdsCompiles: holds, heldCompiles: 0 }),
      !isDrawn,
    );
    await window.inHost(async ({ commands, extensions, Uri }, file) => {
      await commands.executeCommand('stormwright.openPreviewToSide', Uri.file(file));
      const runtime = await extensions
        .getExtension<StormwrightApi>('stormwright.stormwright')
        ?.exports.previewRuntime();
      runtime?.pause();
      runtime?.seek(0);
    }, window.pathOf(sceneName));
    await this.resize(...usualSize);
    if (!isDrawn) await window.page.waitForFunction(() => soakWindow.heldCompiles > 0);
  }

  async close(): Promise<void> {
    await this.window.inHost(({ window: { tabGroups }, TabInputWebview }) =>
      tabGroups.close(
        tabGroups.all.flatMap(({ tabs }) => tabs.filter(({ input }) => input instanceof TabInputWebview)),
      ),
    );
    await this.window.page.locator('iframe.webview').waitFor({ state: 'detached' });
  }

  /** VS Code lets no editor be this small, so the canvas is sized within it. */
  async resize(width: number, height: number): Promise<void> {
    await this.canvas.evaluate((canvas, size) => Object.assign(canvas.style, size), {
      width: `${width}px`,
      height: `${height}px`,
    });
  }

  /** Saves the preset in VS Code, now and then broken first. One time in four it writes the scene as another program. */
  async edit(): Promise<void> {
    if (++this.edits % 4 === 2) {
      this.latest.scene = this.edits;
      return this.window.write(sceneName, this.sceneText());
    }
    if (this.edits % 20 === 7) {
      await this.save('{ "shape": ');
      await previewIn(this.window.page).getByText(`${presetName}:1`).first().waitFor({ state: 'attached' });
    }
    this.latest.preset = this.edits;
    await this.save(this.presetText());
  }

  /** Waits until the latest edit has been submitted to the GPU. */
  drawn(): Promise<void> {
    return eventually(async () => {
      const shown = await this.window.inHost(({ extensions }) => {
        const [{ loaded, drawn } = {}] =
          extensions.getExtension<StormwrightApi>('stormwright.stormwright')?.exports.previews() ?? [];
        const marks = [loaded?.scene.storms[0]?.preset.lighting.brimIntensity, loaded?.scene.exposure.bias];
        return drawn?.revision === loaded?.revision ? marks : [];
      });
      assert.deepEqual(shown, [this.latest.preset, this.latest.scene].map(markOf), `Edit ${this.edits} was lost.`);
    }, 300);
  }

  async converged(): Promise<Picture> {
    await this.drawn();
    await previewIn(this.window.page).getByText('converged').waitFor({ state: 'attached' });
    return this.window.picture(this.canvas);
  }

  async loseDevice(): Promise<void> {
    await this.canvas.evaluate(() => gpuLedger.devices.forEach((_, device) => device.destroy()));
  }

  private save(text: string): Promise<void> {
    return this.window.inHost(
      async ({ Range, workspace, WorkspaceEdit }, { file, content }) => {
        const document = await workspace.openTextDocument(file);
        const edit = new WorkspaceEdit();
        edit.replace(document.uri, new Range(0, 0, 1e9, 0), content);
        if (!(await workspace.applyEdit(edit))) throw new Error('VS Code refused the edit.');
        if (!(await document.save())) throw new Error('The text was not saved.');
      },
      { file: this.window.pathOf(presetName), content: text },
    );
  }

  /** Most edits bake nothing. Every tenth bakes the shape, and some need textures of another size. */
  private presetText(): string {
    const round = Math.floor(this.latest.preset / 10);
    const shape = { resolution: round % 5 === 3 ? 256 : 128 };
    return JSON.stringify({
      seed: round,
      shape,
      lighting: { brimIntensity: markOf(this.latest.preset) },
      lightning: { enabled: false },
    });
  }

  private sceneText(): string {
    const storms = Array.from({ length: this.latest.scene % editCycle === 26 ? 2 : 1 }, (_, at) => ({
      preset: presetName,
      position: [30_000 * at, 0],
    }));
    return JSON.stringify({ storms, exposure: { bias: markOf(this.latest.scene) } });
  }
}
